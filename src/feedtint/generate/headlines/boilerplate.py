"""Tells bylines, datelines, credits, adverts and cookie notices from an article's own words."""

import regex

from feedtint.generate.headlines.wording import any_of, whole

_MONTH = rf"{any_of('english', 'months')}\b\.?"
_DAY = r"(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_DATE = (
    rf"(?:{_DAY},? )?(?:{_MONTH} \d\d?(?:st|nd|rd|th)?\b(?:,? \d{{4}})?"
    rf"|\d\d?(?:st|nd|rd|th)? (?:{_MONTH}(?:,? \d{{4}})?|\p{{Devanagari}}+,? \d{{4}})"
    r"|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|\d+ (?:minute|hour|day)s? ago)"
)
_CLOCK = r"(?:at )?\d\d?[:.]\d\d(?::\d\d)?(?i: ?[ap]\.?m\b\.?)?(?:[ |](?:[A-Z]{1,3}T|UTC)\b)?"
_GAP = r"[\s,.:|•·/–—-]*+"
_NAME = r"\p{Lu}[\p{L}'’.-]*+"
_PERSON = rf"(?!{_DAY}|{_MONTH}|New Year){_NAME} (?:\p{{Lu}}\. |(?:de|van|von|al) )?{_NAME}"
_ROLE = rf"(?:{whole('boilerplate', 'roles')})"
_BY = r"(?i:(?:(?:written|posted|reported|edited|published|curated|story|words) )?by\b:?|authors?:)"
_STAMP = (
    rf"(?:(?i:(?:last |first )?(?:updated|published|posted|modified)(?: on| at)?){_GAP})?"
    rf"(?:{_DATE}(?:{_GAP}{_CLOCK})?|{_CLOCK}(?:{_GAP}{_DATE})?)"
)
_BYLINE = (
    rf"{_BY} ?(?:{_PERSON}|{_ROLE})(?: {_NAME}(?=\s*(?:[,|•·–—]|$)))?"
    rf"(?:(?:,| and| &) {_PERSON}(?=,| and |\s*[|•·–—]|$)| and {_PERSON})*"
    rf"(?:{_GAP}(?:for |in )?{_ROLE})*"
)
_PLACE = (
    rf"(?:{_NAME}[ ,/]{{1,2}}){{0,4}}(?:{_DATE} ?)?"
    r"(?:\((?:[A-Z]{2,5}|Reuters|Xinhua|\w+ (?:News|Business|WIRE))\)|/PRNewswire[\w-]*/)"
    rf"|\p{{Lu}}{{4,}}(?: \p{{Lu}}+){{0,2}}(?:, {_NAME}(?: {_NAME})?)?(?:, {_DATE})? ?(?:[–—]|--?(?= ))"
    r"|(?i:new delhi|mumbai|bengaluru|chennai|kolkata|hyderabad|washington|london|beijing|kathmandu) ?[:–—]"
    r"|[^।,.]{1,25}, \S{1,6} (?:जनवरी|फरवरी|मार्च|अप्रैल|मई|जून|जुलाई|अगस्त|सितंबर|अक्टूबर|नवंबर|दिसंबर)(?= )"
    r"(?! (?:को|से|तक|के|की|का|में|\d{4}))(?: \(\w+\))?"
    r"|(?:\p{Devanagari}+,? ){0,2}[\p{Devanagari}--\p{P}]+(?:, [^।.]{1,40})?(?:।|(?<=दिल्ली|मुंबई|डेस्क) ?[:.])"
    r"(?<!(?:है|हैं|था|थी|थे|गया|गई|गए|गा|गी|गे)।)"
    r"|[^।]{1,40}\((?:भाषा|वार्ता|एजेंसी|आईएएनएस)\)"
    r"|[^，。]{0,24}?(?:\d+日[电電讯訊]|[报報网網社][讯訊])(?=[\s（(：:，])|[（(【][^（(【）)】]{0,30}[）)】](?= ?\p{Han})"
)
_PREFIX = regex.compile(
    rf"(?:(?:{_BYLINE}|{_STAMP}(?= ?[|•·–—]| [Bb]y |$)|(?=(?i:last|first|upd|pub|post|mod)){_STAMP}"
    rf"|(?<=.){_STAMP}|{_PLACE}|ADVERTISEMENT|Advertisement(?= \p{{Lu}})|CLOSE\b"
    rf"|(?:Story h|Story H|H)ighlights(?= ?[\p{{Lu}}\p{{Devanagari}}])){_GAP})++(?!\p{{Ll}}++\b)",
    regex.V1,
)
# "By Monday the river had fallen" has words in lower case that no byline has.
_SIGNATURE = regex.compile(
    rf"(?:{_BY}|{_PERSON}(?= ?[,|]? {_ROLE}))(?:\W++|{_ROLE}|{_STAMP}|\P{{Ll}}\w*+|(?:and|in|for|at|on|of|the|with)\b)++"
    r"|.{0,30}(?:संवाददाता|ब्यूरो|डेस्क)(?:\W.{0,30})?|.{0,8}(?:[记記]者|通讯员) \p{Han}{2,3}(?:[ /].{0,12})?"
)
_NOTICE = regex.compile(
    rf"^\W*?{whole('boilerplate', 'openings')}|{whole('boilerplate', 'phrases')}"
)
_MORE_NOTICE = regex.compile(whole("boilerplate", "notice_words"))
_PITCH = regex.compile(whole("boilerplate", "pitch_words"))
_LABEL = regex.compile(r"(?i)\W*(?:advertisement|ad|sponsored(?: content)?|विज्ञापन|[广廣]告)\W*")
LONGEST_BYLINE = 200


def without_byline(line: str) -> str:
    """Take the author, date and place off a line's start."""
    if len(line) < LONGEST_BYLINE and _SIGNATURE.fullmatch(line):
        rest = _PREFIX.match(line)
        # A headline in Title Case may follow the names.
        return line[rest.end() :] if rest and len(line[rest.end() :].split()) > 6 else ""
    prefix = _PREFIX.match(line[: 2 * LONGEST_BYLINE])
    return line[prefix.end() :] if prefix else line


def without_notices(sentences: list[str]) -> list[str]:
    """The sentences are those of one paragraph."""
    kept: list[str] = []
    in_notice = False
    for sentence in sentences:
        in_notice = bool(_NOTICE.search(sentence) or (in_notice and _MORE_NOTICE.search(sentence)))
        if not in_notice:
            kept.append(sentence)
    return kept


def is_pitch(sentence: str) -> bool:
    """Whether it addresses the reader as adverts do. So do some articles."""
    return bool(_PITCH.search(sentence))


def announces_advert(line: str) -> bool:
    return bool(_LABEL.fullmatch(line))
