"""A record reduced to what linking compares. Whatever only a candidate pair needs is worked out on first use."""

import re

from extraction.names import split_name
from extraction.record import Record, year_of
from extraction.scripts import word_keys
from linking.bylines import Author, authors_of, name_keys
from linking.identifiers import identifiers_of
from linking.lazy import lazy
from linking.marks import Marks, is_recurring, marks_of
from linking.rarity import WORDS
from linking.titles import titles_of
from linking.venues import VenueKind, telling_words, venue_kind

MOST_NAMES = 12
MOST_CHARACTERS = 1000  # of a cited string; more is text that a parser ran on into

_NUMBER = re.compile(r"\d{1,12}")
_LIST_NUMBER = re.compile(r"^\W{0,2}\d{1,3}[.)\]]\s*")
_LINK = re.compile(r"(?:https?://|www\.|doi:? ?|\b10\.\d{4,9}/)\S+", re.IGNORECASE)
_FIRST_PHRASE = re.compile(r"[.,:;(]")
_REPORT_NUMBER = re.compile(r"(?<!\S)[A-Z]{2,}[-/](?:[A-Z]+[-/])*\d{2,4}-\d+\b|[Tt]ech\w*\.? [Rr]ep")
_KIND_OF_TYPE: dict[str, VenueKind] = {"thesis": "thesis", "report": "report", "paper-conference": "conference"}
_TEXT_FIELDS = ("container-title", "event-title", "genre", "publisher", "institution", "publisher-place")
_NUMBER_FIELDS = ("volume", "issue", "page", "number-of-pages")


def _first_number(text: str) -> int | None:
    match = _NUMBER.search(text) if text else None
    return int(match[0]) if match else None


def _pages(text: str) -> tuple[int | None, int | None]:
    numbers = _NUMBER.findall(text)[:2] if text else ()
    if len(numbers) == 2:
        first, last = numbers
        return int(first), int(first[: max(0, len(first) - len(last))] + last)  # "1213-28"
    return (int(numbers[0]) if numbers else None), None


class Profile:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.titles = titles_of(record)
        self.names = (record.get("author") or record.get("editor", []))[:MOST_NAMES]
        self.other_names = record.get("other-authors", [])[:MOST_NAMES]
        self.first_author = next(iter(authors_of(self.names[:1])), None)
        self.name_keys = name_keys(self.names + self.other_names)
        self.year = year_of(record)
        self.volume = _first_number(record.get("volume", ""))
        self.issue = _first_number(record.get("issue", ""))
        self.first_page, self.last_page = _pages(record.get("page", ""))
        self.venue_name = (record.get("container-title") or record.get("event-title", ""))[:300]
        self.identifiers = identifiers_of(record)

    @lazy
    def authors(self) -> list[Author]:
        return authors_of(self.names)

    @lazy
    def text(self) -> str:
        """The string as cited, less its list number and links; for a record, its fields in a row."""
        if raw := self.record.get("raw"):
            return _LINK.sub(" ", _LIST_NUMBER.sub("", raw[:MOST_CHARACTERS]))
        fields = [str(self.record[name]) for name in (*_TEXT_FIELDS, *_NUMBER_FIELDS) if name in self.record]  # type: ignore[literal-required]
        return " ".join([*[title.text for title in self.titles], *fields, str(self.year or "")])

    @lazy
    def words(self) -> list[str]:
        names = [] if "raw" in self.record else [author.family for author in self.authors]
        return names + word_keys(self.text)

    @lazy
    def letters(self) -> str:
        return "".join(self.words)

    @lazy
    def weights(self) -> dict[str, float]:
        return {word: WORDS[word] for word in self.words if len(word) > 2 and not word.isdigit()}

    @lazy
    def numbers(self) -> frozenset[int]:
        found = {*map(int, _NUMBER.findall(self.text))}
        if self.last_page:
            found.add(self.last_page)
        return frozenset(found)

    @lazy
    def name_words(self) -> frozenset[str]:
        return frozenset(word for author in self.authors + authors_of(self.other_names) for word in author.words)

    @lazy
    def venue(self) -> tuple[str, ...]:
        return telling_words(self.venue_name)

    @lazy
    def kind(self) -> VenueKind:
        record = self.record
        if "arxiv" in self.identifiers and self.volume is None:
            return "preprint"
        named = " ".join(str(record.get(name, "")) for name in ("genre", "container-title", "event-title", "note"))
        if kind := venue_kind(named.strip()) or _KIND_OF_TYPE.get(record.get("type", ""), ""):
            return kind
        unpaged = self.first_page is None or "container-title" not in record
        if unpaged and _REPORT_NUMBER.search(record.get("raw", "")[:MOST_CHARACTERS]):
            return "report"
        if "container-title" in record:
            return "journal" if self.volume is not None and "publisher" not in record else ""
        return "book" if "publisher" in record or "number-of-pages" in record else ""

    @lazy
    def abstract(self) -> frozenset[str]:
        words = [word for word in word_keys(self.record.get("abstract", "")[:1500]) if len(word) > 3]
        return frozenset(words if len(words) >= 5 else ())

    @lazy
    def marks(self) -> Marks:
        return marks_of(self.record)

    @lazy
    def recurring(self) -> bool:
        return bool(self.titles) and is_recurring(self.titles[0].text)

    @property
    def brief(self) -> bool:
        """Whether it fills at most two pages, which it may then share. A citation often gives only the first page."""
        if self.first_page is None or self.last_page is None:
            return self.first_page is not None and "raw" not in self.record
        return 0 <= self.last_page - self.first_page <= 1

    @lazy
    def corporate(self) -> bool:
        """Whether an organisation is the author, even if the parser took it for the title."""
        if self.authors:
            return self.authors[0].corporate
        return "raw" in self.record and "literal" in split_name(_FIRST_PHRASE.split(self.text, 1)[0][:80])

    @lazy
    def completeness(self) -> int:
        """How many of the things that tell works apart the record states."""
        fields = (self.titles, self.authors, self.year, self.volume, self.first_page, self.venue, self.identifiers)
        return sum(map(bool, fields)) + 2 * sum(map(bool, self.marks))


def profiles_of(record: Record) -> list[Profile]:
    """The record's profile, and that of its twin if the citing paper prints its list in two languages."""
    return [Profile(record), Profile(record["parallel"])] if "parallel" in record else [Profile(record)]
