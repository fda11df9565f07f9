"""The parts of a record as most formats want them."""

import re
from urllib.parse import quote

from extraction.record import Name, Record

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DASH = re.compile(r"\s*[-–—]+\s*")


def one_line(value: object) -> str:
    """Without line breaks, and without the characters that XML forbids."""
    text = str(value)
    return text if text.isprintable() else " ".join(_NOT_IN_XML.sub(" ", text).split())


def title_of(record: Record) -> str:
    """A reference that could not be parsed has only its printed text."""
    return record.get("title") or record.get("raw", "")


def inverted(name: Name) -> str:
    """The family name first: "Kolmogorov, A. N."."""
    return name.get("literal") or ", ".join(filter(None, [name.get("family"), name.get("given")]))


def page_range(record: Record) -> tuple[str, str]:
    """The first and the last page. Pages that are not one range stay whole, as the first."""
    ends = _DASH.split(record.get("page", ""))
    return (ends[0], ends[1]) if len(ends) == 2 and all(ends) else (record.get("page", ""), "")


def dashed(numbers: str, dash: str = "–") -> str:
    return _DASH.sub(dash, numbers)


def iso_date(date: list[int], separator: str = "-") -> str:
    return separator.join(f"{part:02}" for part in date)


def doi_url(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/():;")


def publisher_of(record: Record) -> str:
    return record.get("publisher") or record.get("institution", "")
