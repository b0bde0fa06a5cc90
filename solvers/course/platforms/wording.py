"""What the cells of Moodle's worksheet say. It writes them in the teacher's language."""

import re
from typing import NamedTuple

from solvers.course.platforms.names import composed, folded

# English, German, French, Spanish, Italian, Portuguese and Dutch.
_SUBMITTED = re.compile(
    r"submitted|zur bewertung|abgegeben|remis|envi?ado|consegnato|submetido|opdracht ingestuurd"
)
_NOTHING = re.compile(r"(?:no|keine|pas de|sin|nessuna|nenhum|geen)\b|consegna mancante")
# Other languages, too, put "not submitted" in brackets. A reopened attempt is yet to be submitted.
_DRAFT = re.compile(
    r"draft|entwurf|brouillon|borrador|bozza|rascunho|kladwerk"
    r"|reopened|(?:erneut|wieder) geöffnet|r[ée]?ouvert|reabi?erto|riaperto|heropend"
    r"|.*[(\N{FULLWIDTH LEFT PARENTHESIS}]"
)
_LATE = re.compile(r"\bla(?:te|at)\b|spät|r[ei]tard|retras|atras|tarde|despu[eé]s")
_NO = ("no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "нет", "否", "いいえ")
_MONTHS = (
    "j[aä]n|ene|gen", "f[eé][bv]", "m[aä]r|maa", "a[pvb]r", "ma[yig]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aoû|ago", "se[pt]", "o[cktu]t", "nov", "d[eéi][cz]",
)  # fmt: skip
_TIME = re.compile(r"\d{4}.*\d[:.]\d\d")
_ENGLISH_DAY = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)day")
_DATE = re.compile(
    r"(?P<weekday>\D+)(?P<day>\d\d?)\.? (?:de )?(?P<month>\w+)\.? (?:de )?(?P<year>\d{4})"
    r"\D+(?P<hour>\d\d?):(?P<minute>\d\d)(?:\s*(?P<half>[ap])\.?\s?m\b)?"
)
_WEEKDAY = re.compile(  # another language's month may look like a different one of these
    r"\w+(?:tag|dag|di)\b|mittwoch|dimanche|\w+d[ìi]\b|sabato|domenica|\w+-feira|s[áa]bado|domingo"
    r"|lunes|martes|miércoles|jueves|viernes"
)


class Status(NamedTuple):
    """A cell such as `Submitted for grading - 3 days late - Graded`."""

    stage: str  # its first part
    draft: bool
    late: bool
    understood: bool


def status_of(cell: str) -> Status:
    """As much as can be told, in any language."""
    stage, _, rest = composed(cell).partition(" - ")
    known = bool(_SUBMITTED.match(folded(stage)) or _NOTHING.match(folded(stage)))
    draft = not known and bool(_DRAFT.match(folded(stage)))
    # Moodle puts the delay second. The only other number there is the date of an extension.
    second = rest.partition(" - ")[0]
    delay = not known and bool(re.search(r"\d", second)) and not is_date(second)
    return Status(stage, draft, delay or bool(_LATE.search(folded(cell))), known or draft)


def is_no(cell: str) -> bool:
    """Whether it is the word for no."""
    return folded(cell) in _NO


def is_date(cell: str) -> bool:
    """Whether it holds a year and a time of day."""
    return bool(_TIME.search(cell))


def importable_date(cell: str) -> str | None:
    """The same moment in a form that PHP's `strtotime` reads, which knows only English words."""
    text = folded(cell)
    if not is_date(text) or _ENGLISH_DAY.match(text) or not re.search(r"[^\W\d]{3}", text):
        return cell
    date = _DATE.match(text)
    if not date or not _WEEKDAY.match(date["weekday"]):
        return None
    month = next((at for at, name in enumerate(_MONTHS, 1) if re.match(name, date["month"])), None)
    hour = int(date["hour"]) % 12 + 12 * (date["half"] == "p") if date["half"] else date["hour"]
    return (
        f"{date['year']}-{month:02}-{date['day']:0>2} {hour:0>2}:{date['minute']}"
        if month
        else None
    )
