"""What a work is filed under, from its record."""

from django.utils.translation import gettext_lazy as _

from extraction.record import Record
from extraction.scripts import is_cyrillic
from portal.search.analysis import ENGLISH_STOP_WORDS, WORD

KINDS = {
    "article": _("Article"),
    "paper-conference": _("Conference paper"),
    "book": _("Book"),
    "chapter": _("Chapter"),
    "proceedings": _("Proceedings"),
    "thesis": _("Thesis"),
    "thesis_abstract": _("Thesis abstract"),
    "report": _("Report"),
    "patent": _("Patent"),
    "webpage": _("Web page"),
    "other": _("Other"),
}
_LANGUAGE_CODES = {"ру": "ru", "ан": "en", "ge": "de", "sp": "es", "por": "pt", "pol": "pl", "chi": "zh", "jpn": "ja"}
_FOREIGN_WORDS = frozenset(WORD.findall("der und zur von für des les du et pour sur del para di della dlya dlia pri"))


def kind_of(record: Record) -> str:
    kind, type = record.get("kind", "article"), record.get("type", "")
    if kind != "article":
        return kind
    if type == "thesis" and record.get("genre", "").lower().startswith(("автореф", "avtoref")):
        return "thesis_abstract"
    if type.startswith("article") or (not type and ("kind" in record or "container-title" in record)):
        return "article"
    return type if type in KINDS else "other"


def language_of(record: Record) -> str | None:
    """The two-letter code of the stated language, or else a guess from the title."""
    stated = record.get("language", "").lower()
    if stated[:2].isalpha() and stated not in ("und", "mul"):
        return _LANGUAGE_CODES.get(stated[:3]) or _LANGUAGE_CODES.get(stated[:2], stated[:2])
    title = record.get("title", "")
    if is_cyrillic(title):
        return "ru"
    used = title.lower().split()
    if not used or not _FOREIGN_WORDS.isdisjoint(used):
        return None
    return "en" if title.isascii() or not ENGLISH_STOP_WORDS.isdisjoint(used) else None


def date_of(record: Record) -> list[int]:
    """The year, month and day, as far as they are known."""
    return record["issued"]["date-parts"][0] if "issued" in record else []
