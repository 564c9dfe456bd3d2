"""Takes the author, date and place off the start of a line."""

import regex

from feedtint.generate.headlines.wording import any_of, whole

LONGEST_BYLINE = 200
_MONTH = rf"{any_of('english', 'months')}\b\.?"
_DAY = r"(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_NTH = r"\d\d?(?:st|nd|rd|th)?\b"
_DATE = (
    rf"(?:{_DAY},? )?(?:{_MONTH} {_NTH}(?:,? \d{{4}})?|{_NTH} {_MONTH}(?:,? \d{{4}})?"
    rf"|{_NTH} {any_of('hindi', 'months')},? \d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|\d+ (?:minute|hour|day)s? ago)"
)
_CLOCK = r"(?:at )?\d\d?[:.]\d\d(?::\d\d)?(?i: ?[ap]\.?m\b\.?)?(?:[ |](?:[A-Z]{1,3}T|UTC)\b)?"
_GAP = r"[\s,.:|•·/–—-]*+"
_TIME = rf"(?:{_DATE}(?:{_GAP}{_CLOCK})?|{_CLOCK}(?:{_GAP}{_DATE})?)"
_UPDATED = rf"(?i:(?:last |first )?(?:updated|published|posted|modified)(?: on| at)?){_GAP}"
# A bare date may be the subject of the sentence.
_STAMP = rf"(?:{_UPDATED}|(?<=.)){_TIME}|{_TIME}(?= ?[|•·–—]| [Bb]y |$)"

_NAME = r"\p{Lu}[\p{L}'’.-]*+"
_PERSON = rf"(?!{_DAY}|{_MONTH}|New Year){_NAME} (?:\p{{Lu}}\. |(?:de|van|von|al) )?{_NAME}"
_ROLE = rf"(?:{whole('boilerplate', 'roles')})"
_BY = r"(?i:(?:(?:written|posted|reported|edited|published|curated|words) )?by\b:?|authors?:)"
_BYLINE = (
    rf"{_BY} ?(?:{_PERSON}|{_ROLE})(?: {_NAME}(?=\s*(?:[,|•·–—]|$)))?"
    rf"(?:, {_PERSON}(?=,| and |\s*[|•·–—]|$)| (?:and|&) {_PERSON})*"
    rf"(?:{_GAP}(?:for |in )?{_ROLE})*"
)

_DASH = r"(?:[–—]|--?(?= ))"
_AGENCY = r"\((?:[A-Z]{2,5}|Reuters|Xinhua|Bloomberg|\w+ (?:News|Business|\w*WIRE))\)"
_DATELINES = (
    rf"(?:{_NAME}[ ,/]{{1,2}}){{0,4}}{_DATE} ?(?:{_AGENCY}|/PRNewswire[\w-]*/)",
    # Without a date, "Financial Services Authority (FSA)" has the same form.
    rf"(?:\p{{Lu}}{{2,}}[ ,/]{{1,2}}){{0,4}}{_AGENCY}",
    rf"(?:{_NAME}[ ,/]{{1,2}}){{1,4}}(?:{_AGENCY}|\({_NAME}\))(?= ?{_DASH}|:|\p{{Lu}})",
    rf"(?:{_NAME}(?: {_NAME})?, ){{2}}{_NAME}(?: {_NAME})?:",
    rf"{_NAME}(?: {_NAME}){{0,2}}, (?:{_NAME}(?: {_NAME})?(?:, {_DATE})?|{_DATE}) ?{_DASH}",
    rf"\p{{Lu}}{{3,}}(?: \p{{Lu}}+){{0,2}} ?{_DASH}",
    rf"{any_of('boilerplate', 'cities')} ?(?::|{_DASH}|(?<=\P{{Latin}})[.।])",
    rf"[^।,.]{{1,25}}, \S{{1,6}} {any_of('hindi', 'months')}(?= )(?! (?:को|से|तक|क[ेीा]|में|\d{{4}}))",
    r"\p{Devanagari}++(?<=।)(?=.)|[^।]{1,40}(?:डेस्क|ब्यूरो|जेएनएन)(?:, [^।]{1,15})?।",
    r"[^।]{0,40}\((?:भाषा|वार्ता|एजेंसी|आईएएनएस)\)",
    r"[^，。]{0,24}?(?:\d+日[电電讯訊]|[报報网網社][讯訊])(?=[\s（(：:，])",
    r"[（(【][^（(【）)】]{0,30}[）)】](?= ?\p{Han})",
)
_LABELS = r"ADVERTISEMENT|CLOSE\b|(?:Advertisement|(?:Story [hH]|H)ighlights)(?= ?+[\p{L}--\p{Ll}])"
# A word in lower case after it shows that it was part of a sentence.
_PREFIX = regex.compile(
    rf"(?:(?:{'|'.join([_BYLINE, _STAMP, *_DATELINES, _LABELS])}){_GAP})++(?!\p{{Ll}}++\b)",
    regex.V1,
)
_SIGNATURE = regex.compile(
    rf"(?:{_BY}|{_PERSON}(?= ?[,|]? {_ROLE}))"
    rf"(?:\W++|{_ROLE}|{_STAMP}|\P{{Ll}}\w*+|(?:and|in|for|at|on|of|the|with)\b)++"
    r"|.{0,30}(?:संवाददाता|ब्यूरो|डेस्क)(?:[,|].{0,30})?"
    r"|.{0,8}(?:[记記]者|通讯员) \p{Han}{2,3}(?:[ /].{0,12})?"
)


def without_byline(line: str) -> str:
    prefix = _PREFIX.match(line[: 2 * LONGEST_BYLINE])
    rest = line[prefix.end() :] if prefix else line
    is_signature = len(line) < LONGEST_BYLINE and _SIGNATURE.fullmatch(line)
    # What is left of a signature is more names, unless it is as long as a title.
    return "" if is_signature and (not prefix or len(rest.split()) < 7) else rest
