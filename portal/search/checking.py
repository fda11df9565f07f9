"""Checking a pasted list or a manuscript against the catalogue. Nothing is stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO

from django.utils.translation import gettext as _

from extraction.errors import UnreadableFile
from extraction.record import Record, name_text, year_of
from portal.catalogue.models.common import Visitor
from portal.locks import lock
from portal.search.matching import Match, match_records, match_references

MAX_REFERENCES = 1000
MAX_CHARACTERS = 400_000
MAX_MEGABYTES = 30
READING_SECONDS = 60


class CannotCheck(Exception):
    """Its message tells the visitor what to do."""


@dataclass
class Entry:
    match: Match
    fields: list[tuple[str, str]]  # as parsed
    differences: list[tuple[str, str]]  # the catalogue's values, where the reference gives others
    repeats: int | None  # the number of an earlier entry for the same work


def check_list(text: str, user: Visitor) -> list[Match]:
    """Each entry of a pasted list, parsed and matched. Raises CannotCheck and IndexUnavailable."""
    from extraction.bibliography import split_pasted  # loads NumPy and the model

    if len(text) > MAX_CHARACTERS or text.count("\n") > 10 * MAX_REFERENCES:
        raise CannotCheck(_("This text is too long. Check it in parts."))
    references = split_pasted(text)
    _check_count(len(references))
    return match_references(references, user)


def check_manuscript(name: str, content: IO[bytes], user: Visitor) -> list[Match]:
    """The references of a document, or the records of a BibTeX or like file, matched. Raises as `check_list` does."""
    from portal.search.manuscripts import references_in  # loads the readers and their models

    # Anyone may send a file, so only one is read at a time.
    with lock("manuscript", wait=False) as free, TemporaryDirectory() as folder:
        if not free:
            raise CannotCheck(_("Another manuscript is being read just now. Send yours again in a moment."))
        path = Path(folder, "manuscript" + "".join(char for char in Path(name).suffix[:16] if char.isprintable()))
        with path.open("wb") as copy:
            copyfileobj(content, copy)
        check_size(path.stat().st_size)
        try:
            references = references_in(path, MAX_REFERENCES + 1, READING_SECONDS)
        except UnreadableFile as error:
            raise CannotCheck(str(error)) from error
    _check_count(len(references))
    return match_records(references, user)


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES << 20:
        message = _("This file is larger than %(size)d MB. Paste its list of references instead.")
        raise CannotCheck(message % {"size": MAX_MEGABYTES})


def _check_count(count: int) -> None:
    if not count:
        raise CannotCheck(_("No references were found. Paste the list itself, with each reference on a new line."))
    if count > MAX_REFERENCES:
        raise CannotCheck(
            _("There are more than %(limit)d references. Check them in parts.") % {"limit": MAX_REFERENCES}
        )


def reviewed(matches: Sequence[Match]) -> list[Entry]:
    """The matches, with what an author would want to correct."""
    entries, first_numbers = [], dict[int, int]()
    for number, match in enumerate(matches, 1):
        fields, differences, first = _fields(match.record), [], number
        if match.work:
            ours = _fields(match.work.record)
            compared = [label for label in (_("Year"), _("Volume"), _("Issue"), _("Pages"), "DOI") if label in fields]
            differences = [(label, ours[label]) for label in compared if _differ(fields[label], ours.get(label))]
            first = first_numbers.setdefault(match.work.id, number) if match.verdict == "found" else number
        entries.append(Entry(match, list(fields.items()), differences, first if first < number else None))
    return entries


def _differ(cited: str, ours: str | None) -> bool:
    """A first page alone agrees with a range that begins there."""
    return bool(ours) and not all(map(str.__eq__, _ends(cited), _ends(str(ours))))


def _ends(text: str) -> list[str]:
    """Those of a range, in full: "1657-62" ends at 1662. Any other text is its own only end."""
    if ends := re.fullmatch(r"(\w+)-(\w+)", text.lower()):
        return [ends[1], ends[1][: -len(ends[2])] + ends[2]]
    return [text.lower()]


def _fields(record: Record) -> dict[str, str]:
    fields = {
        _("Authors"): ", ".join(map(name_text, record.get("author", []))),
        _("Title"): record.get("title"),
        _("Venue"): record.get("container-title"),
        _("Publisher"): record.get("publisher"),
        _("Year"): year_of(record),
        _("Volume"): record.get("volume"),
        _("Issue"): record.get("issue"),
        _("Pages"): record.get("page"),
        "DOI": record.get("DOI"),
        _("Note"): record.get("note"),
    }
    return {label: str(value) for label, value in fields.items() if value}
