"""Shorter ways to say an English sentence, by leaving out what it can do without."""

from collections.abc import Iterator

import regex

from feedtint.generate.headlines.wording import whole

_AUXILIARY, _PREPOSITION = whole("english", "auxiliaries"), whole("english", "prepositions")
_REPORTING = whole("english", "reporting")
_PAST = rf"(?:(?<![\w-])\p{{Ll}}{{2,}}ed(?![\w-])|(?=\p{{Ll}}){whole('english', 'pasts')})"
_NOT_BEFORE_VERB = "the|an?|its|of|in|for|most|more|having|being|and|of the|newly"
_VERB = regex.compile(
    rf"(?=\p{{Ll}}){_AUXILIARY}|(?<=\S )(?<!\b(?i:{_NOT_BEFORE_VERB}) ){_PAST}(?! by )"
    r"|['’]s (?=\w+(?:ing|ed) )"
    r"|(?<=\p{Lu}\w+ (?:now |\w+ly )?)\p{Ll}{2,}[^su\W]s"
    r"(?= (?:the|an?|its|to|that|new|\p{Lu}\w*|\d+) )"
    r"|\b(?:says?|plans|wants|offers|comes|seems|appears|continues|faces|needs|shows)\b"
)
_WHEN = (
    r"(?:(?:on|last|late|early|earlier) )*(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"(?: (?:morning|afternoon|evening|night))?|(?:earlier )?(?:today|yesterday|this week)"
)
_FILLERS = regex.compile(
    rf"(?=[ ,])(?<!{_PREPOSITION}|\b(?:until|till|since|next|this|every|and|or|the|an?"
    r"|starting|Black|Cyber|Super|Good))"
    rf"(?:, (?:{_WHEN})(?:,(?! an? | the )|(?=,))| (?:{_WHEN})(?=$|,? \p{{Ll}})"
    r"(?! (?:and|or|to) \w+day))"
    r"|(?<=^(?:\p{Lu}\w* ?){1,4}),(?= \w+ed [^,]*$)"
    r"| (?:officially|finally|recently)(?= \w+ed\b)|, \d\d,(?= \p{Ll})"
    r"|(?<=\p{Lu}\w*,?) (?:has )?announced (?:today )?(?:that )?it(?= (?:has|is|will) )"
    rf"|^(?:(?i:{_WHEN})|However|Meanwhile|Now|Well|Also|Recently|Finally|Naturally|Last week), "
)
_INSET = regex.compile(
    r", (?:which|who|whose|an?|the|one of|known|\w+ed (?:by|in|as|for)) "
    r"(?:[^,]|,\d){3,150},"
    rf"(?= (?:{_AUXILIARY}|{_PAST}|(?:\w+ly|now|also|just|says?|plans|wants|\w+s (?:an?|the))\b))"
    r"| ?[–—] ?[^–—]{3,150}[–—] ?(?= ?\p{Ll})"
)
_OPENER = (
    rf"(?:{_PREPOSITION}|(?i:following|despite|amid|while|when|although|according|ahead|just|if"
    r"|\w+ing (?:the|its|an?|to|on|at)|(?:\w+ ){1,3}(?:after|ago)))\b"
)
_PREAMBLE = regex.compile(
    rf"{_OPENER}(?:[^,]|,(?! ))*+(?:, \d{{4}})?,[\"”]? (?!\w+ing |\w+ed |and |or |wh[io])"
)
# In "According to Norvo, a phone maker, there was", this belongs to the preamble.
_GLOSS = regex.compile(r"(?:an?|the) [^,]{3,80}, (?=(?:there|it|he|she|they|the) )")
_CUT = regex.compile(
    rf"(?P<sure>;| [–—-]+ |—|,(?= (?:and|who|with|as|an?|the|so|\w+ing) )"
    rf"|,(?=[\"”]? (?:\S+ ){{1,7}}{_REPORTING}(?: [^,]*)?$)|,? (?={whole('english', 'asides')}))"
    rf"|(?P<fair> (?=(?:that|who) {_AUXILIARY}|that \w+s |when |before |as (?:it|the|they|he|she) "
    rf"|and (?:{_AUXILIARY}|{_PAST})))"
    rf"|(?P<rough>,? (?=(?:but|(?:al)?though) (?:{_AUXILIARY}|it|he|she|the|there|\p{{Lu}}))"
    rf"|,(?= (?:{_PREPOSITION}|{_PAST}))"
    r"| (?=(?:in|at|for|with|on|from|over|across|via|near|through|by \w+ing) ))"
)
_CUT_COSTS = {"sure": 0.03, "fair": 0.12, "rough": 0.25}
_DANGLING = regex.compile(
    rf"(?:{_PREPOSITION}|{_AUXILIARY}|{_REPORTING}|{_PAST}|\b(?:the|an?|and|or|but|that|which|who|its"
    r"|his|her|their|be|been|not|only|just|even|more|most|first|\w+ly|\w+ing|\w+able|due|ready|sure"
    r"|responsible|access|interest|support|plans?|deal|way|it|they|(?:to|will|can) \p{Ll}+"
    r"|(?<=\d |two |few |an? )(?:days?|weeks?|months?|years?|hours?)))$"
)
# "Is in return" and "have targets" still wait for the phrase that follows.
_THIN = regex.compile(rf"(?:{_AUXILIARY}|\b(?:in|as|on|an?)) \p{{Ll}}+$")
_IN_LIST = regex.compile(r", [^ ,]+(?: [^ ,]+){0,2}$(?<!said|says?|ed)")
_SUBORDINATE = regex.compile(
    r"\b(?:that|which|who|when|where|after|because|so|while|whether|how|what|why"
    r"|and (?:it|he|she|they))\b"
    r"|(?<=\b(?:said|says?|claim(?:s|ed)|warn(?:s|ed))) (?!that|to |on |in )"
)
_PROVISO = regex.compile(whole("english", "provisos"))
_RESTRICTED = regex.compile(r"\b(?:not|no|never|only|first|most|\w{3,}est)\b(?<!latest)|n['’]t\b")
_ARTICLE = regex.compile(
    r"^An? (?=\p{Ll}++[ -](?!of |[ai]s |wa?s ))"
    r"(?!few|little|lot|number|couple|third|quarter|day|week|month|year)"
)


def has_verb(text: str) -> bool:
    return bool(_VERB.search(text))


def versions(sentence: str) -> Iterator[tuple[str, float]]:
    for text, cost in _openings(_FILLERS.sub("", sentence)).items():
        yield _headed(text), cost
        for cut in _CUT.finditer(text):
            kept, rest = text[: cut.start()], text[cut.end() :]
            at_pause = cut[0].strip() != ""
            if cut.lastgroup != "sure" and not at_pause and _RESTRICTED.search(kept):
                continue  # "Will not sell it in India" does not say "will not sell it".
            ends_well = not (_IN_LIST if at_pause else _DANGLING).search(kept)
            if cut.lastgroup == "rough" and not at_pause and _THIN.search(kept):
                continue
            if ends_well and _is_whole(kept) and not _PROVISO.search(rest):
                yield _headed(kept), cost + _CUT_COSTS[cut.lastgroup or ""]


def _openings(sentence: str) -> dict[str, float]:
    """With and without what comes before the subject, and between that and its verb."""
    forms = {sentence: 0.0}
    if (preamble := _PREAMBLE.match(sentence)) and _is_spare(preamble):
        main = sentence[preamble.end() :]
        if (gloss := _GLOSS.match(main)) and not has_verb(gloss[0]):
            main = main[gloss.end() :]
        forms = {sentence: 0.15, _FILLERS.sub("", main): 0}
    for text, cost in list(forms.items()):
        inset = _INSET.search(text)
        subject = text[: inset.start()] if inset else ""
        if inset and ", " not in subject and not has_verb(subject) and _is_spare(inset):
            forms[text] += 0.1
            forms[_FILLERS.sub("", f"{subject} {text[inset.end() :].lstrip()}")] = cost
    return forms


def _is_spare(part: regex.Match[str]) -> bool:
    return has_verb(f"It {part.string[part.end() :].lstrip()}") and not _PROVISO.search(part[0])


def _is_whole(text: str) -> bool:
    """Whether its main clause and its last one each have a verb."""
    if regex.match(_OPENER, text):
        text = text.partition(", ")[2]
    main, *others = _SUBORDINATE.split(_INSET.sub("", text))
    return has_verb(main) and (not others or has_verb(f"It {others[-1].strip()}"))


def _headed(text: str) -> str:
    """Names such as iPhone keep their case."""
    text = _ARTICLE.sub("", capitalised(text))
    return capitalised(text)


def capitalised(text: str) -> str:
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
