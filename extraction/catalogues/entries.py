"""What every reader yields: a record, or the place and cause of a bad one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from extraction.catalogues.normal import BadRecord, normalised
from extraction.record import Record

Fields = dict[str, Any]  # CSL names, with values of any shape that `normalised` accepts


@dataclass(frozen=True)
class Problem:
    place: str  # "line 12", "record 3", "row 7"
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


Entry = Record | Problem


def entry_at(place: str, convert: Callable[..., Mapping[str, Any]], *source: object) -> Entry:
    """The record that `convert` makes of its source. Whatever is wrong with it stays with this one entry."""
    try:
        record = normalised(convert(*source))
    except BadRecord as error:
        return Problem(place, str(error))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return Problem(place, "This record does not have the shape that its format prescribes.")
    if "warnings" in record:
        record["warnings"] = [f"{place}: {warning}" for warning in record["warnings"]]
    return record


def page_range(first: object, last: object) -> object:
    return f"{first}-{last}" if first and last and first != last and "-" not in str(first) else first


def with_subtitle(title: str, subtitle: str) -> str:
    if not title or not subtitle or subtitle in title:
        return title or subtitle
    return f"{title} {subtitle}" if title.endswith((":", "?", "!")) else f"{title}: {subtitle}"
