"""A record reduced to what linking compares. Whatever only a candidate pair needs is worked out on first use."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from extraction.names import split_name
from extraction.record import Name, Record, year_of
from extraction.scripts import CYRILLIC, is_cyrillic, letter_key, split_words, word_key, word_keys
from linking.marks import Marks, is_recurring, marks_of
from linking.rarity import WORDS
from linking.venues import VenueKind, telling_words, venue_kind, venue_words

MOST_NAMES = 12
MOST_CHARACTERS = 1000  # of a title or a cited string; more is text that a parser ran on into

_NUMBER = re.compile(r"\d{1,12}")
_MARKUP = re.compile(r"</?[a-z]{1,6}>|& ?[a-z]{2,6} ?;|&#\d+;")
_CATALOGUE_NOTE = re.compile(r"\[(?:Erratum appears|Review\]|\d+ refs|Retraction in|Электронный ресурс|Текст\]).*")
_GLOSS = re.compile(r"(.{12,}?)\s*(?:\[([^\]]{12,})\]?|\s=\s(.{12,}))")
_LIST_NUMBER = re.compile(r"^\W{0,2}\d{1,3}[.)\]]\s*")
_LINK = re.compile(r"(?:https?://|www\.|doi:? ?|\b10\.\d{4,9}/)\S+", re.IGNORECASE)
_ADDRESS = re.compile(r"\w+://\S+(?:(?<=[/_=-]) [\w%]*[./_=%][!-~]+)*", re.ASCII)  # line breaks leave spaces in it
_FIRST_PHRASE = re.compile(r"[.,:;(]")
_REPORT_NUMBER = re.compile(r"(?<!\S)[A-Z]{2,}[-/](?:[A-Z]+[-/])*\d{2,4}-\d+\b|[Tt]ech\w*\.? [Rr]ep")
_URL = re.compile(r"^(?:\w+://)?(?:www\.)?|[\s/.,;]+$|\s")
_DOI = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]")
_ARXIV = re.compile(r"arxiv\W{0,3}(?:org/\w+/)?(\d{4}\.\d{4,5})|^(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})", re.IGNORECASE)
_ROMANISED = re.compile(
    r"(?:[iyj]a|ogo|[yi]k?h|[yo][yj]|sk(?:ii|oi|ie|om)|n(?:oi|yi|ye|ye|oe|iy?e|ii|ij|iy|om)|osti?|ov|ami|tsii|cii)\b"
    r"|\b(?:v|dl[yji]a|pri|po|na|iz|osnovy)\b"
)
_ENGLISH = re.compile(r"\b(?:of|the|and|for|with|on|in|to|by)\b")
_PARTICLES = frozenset(word_keys("van von der den de del della di da dos du la le el al ter ten jr et and others др"))
_KIND_OF_TYPE: dict[str, VenueKind] = {"thesis": "thesis", "report": "report", "paper-conference": "conference"}
_TEXT_FIELDS = ("container-title", "event-title", "genre", "publisher", "institution", "publisher-place")
_NUMBER_FIELDS = ("volume", "issue", "page", "number-of-pages")


class Title:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = word_keys(text)
        self.letters = "".join(self.words)  # blind to lost spaces and hyphens

    @cached_property
    def weights(self) -> dict[str, float]:
        return {word: WORDS[word] for word in self.words}

    @cached_property
    def russian(self) -> bool:
        """Whether the title is in Russian, in either script."""
        if CYRILLIC.search(self.text):
            return is_cyrillic(self.text)
        plain = " ".join(split_words(self.text))
        return len(_ROMANISED.findall(plain)) - 2 * len(_ENGLISH.findall(plain)) >= max(1, len(self.words) / 5)


class Author(NamedTuple):
    family: str  # the key of the family name's last word
    initial: str
    words: tuple[str, ...]  # the keys of all full words, since sources mix up given and family names
    corporate: bool = False


@lru_cache(maxsize=1 << 17)
def _author(family: str, given: str, literal: str) -> Author | None:
    if literal and not family:
        name = split_name(literal)
        if "family" not in name:
            return _organisation(literal)
        family, given = name["family"], name.get("given", "")
    families = [key for key in word_keys(family) if key not in _PARTICLES] or word_keys(family)
    if not families or families[-1] == "al":
        return None
    givens = split_words(given)
    initial = letter_key(givens[0])[:1].replace("e", "i") if givens else ""  # "Yevgeny" is "Evgeny"
    return Author(families[-1], initial, (*families, *[word_key(word) for word in givens if len(word) > 2]))


def _organisation(name: str) -> Author | None:
    """Known by its acronym, as it is often cited."""
    words = venue_words(name.partition("(")[0])
    if not words:
        return None
    acronym = word_key("".join(word[0] for word in words) if len(words) > 1 else words[0])
    return Author(acronym, "", (acronym, acronym[:3], *[key for key in word_keys(name) if len(key) > 2]), True)


def _authors(names: list[Name]) -> list[Author]:
    found = [_author(name.get("family", ""), name.get("given", ""), name.get("literal", "")) for name in names]
    return [author for author in found if author]


def _titles(record: Record) -> list[Title]:
    texts = [record.get("title", ""), *record.get("other-titles", ())]
    titles = []
    for text in texts:
        text = text[:MOST_CHARACTERS]
        if "<" in text or "&" in text:
            text = _MARKUP.sub(" ", text)
        if "[" in text:
            text = _CATALOGUE_NOTE.sub("", text)
        gloss = ("[" in text or "=" in text) and _GLOSS.match(text)
        titles += [Title(gloss[1]), Title(gloss[2] or gloss[3])] if gloss else [Title(text)]
    return [title for title in titles if title.letters]


def _first_number(text: str) -> int | None:
    match = _NUMBER.search(text) if text else None
    return int(match[0]) if match else None


def _pages(text: str) -> tuple[int | None, int | None]:
    numbers = _NUMBER.findall(text)[:2] if text else ()
    if len(numbers) == 2:
        first, last = numbers
        return int(first), int(first[: max(0, len(first) - len(last))] + last)  # "1213-28"
    return (int(numbers[0]) if numbers else None), None


def _identifiers(record: Record) -> dict[str, str]:
    found = {}
    if "DOI" in record and (doi := _DOI.search(record["DOI"].lower())):
        found["DOI"] = doi[0]
    if "PMID" in record:
        found["PMID"] = record["PMID"]
    if "ISBN" in record and len(isbn := re.sub(r"[^\dXx]", "", record["ISBN"])) >= 10:
        found["ISBN"] = isbn[3:12] if isbn.startswith(("978", "979")) and len(isbn) >= 13 else isbn[:9]
    address = _ADDRESS.search(record["raw"]) if "://" in record.get("raw", "") else None
    url = _URL.sub("", address[0].lower() if address else record["URL"].lower()) if address or "URL" in record else ""
    if "/" in url and "doi.org/" not in url:  # a site's front page names no work
        found["URL"] = url
    if arxiv := _ARXIV.search(record.get("arxiv") or found.get("DOI") or found.get("URL") or ""):
        found["arxiv"] = arxiv[1] or arxiv[2]
    return found


class Profile:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.titles = _titles(record)
        self.authors = _authors((record.get("author") or record.get("editor", []))[:MOST_NAMES])
        self.other_authors = _authors(record["other-authors"][:MOST_NAMES]) if "other-authors" in record else []
        self.year = year_of(record)
        self.volume = _first_number(record.get("volume", ""))
        self.issue = _first_number(record.get("issue", ""))
        self.first_page, self.last_page = _pages(record.get("page", ""))
        self.venue_name = (record.get("container-title") or record.get("event-title", ""))[:300]
        self.identifiers = _identifiers(record)

    @cached_property
    def text(self) -> str:
        """The string as cited, less its list number and links; for a record, its fields in a row."""
        if raw := self.record.get("raw"):
            return _LINK.sub(" ", _LIST_NUMBER.sub("", raw[:MOST_CHARACTERS]))
        fields = [str(self.record[name]) for name in (*_TEXT_FIELDS, *_NUMBER_FIELDS) if name in self.record]  # type: ignore[literal-required]
        return " ".join([*[title.text for title in self.titles], *fields, str(self.year or "")])

    @cached_property
    def words(self) -> list[str]:
        names = [] if "raw" in self.record else [author.family for author in self.authors]
        return names + word_keys(self.text)

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)

    @cached_property
    def weights(self) -> dict[str, float]:
        return {word: WORDS[word] for word in self.words if len(word) > 2 and not word.isdigit()}

    @cached_property
    def numbers(self) -> frozenset[int]:
        found = {*map(int, _NUMBER.findall(self.text))}
        if self.last_page:
            found.add(self.last_page)
        return frozenset(found)

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(word for author in self.authors + self.other_authors for word in author.words)

    @cached_property
    def venue(self) -> tuple[str, ...]:
        return telling_words(self.venue_name)

    @cached_property
    def kind(self) -> VenueKind:
        record = self.record
        if "arxiv" in self.identifiers and self.volume is None:
            return "preprint"
        named = " ".join(str(record.get(name, "")) for name in ("genre", "container-title", "event-title", "note"))
        if kind := venue_kind(named.strip()) or _KIND_OF_TYPE.get(record.get("type", ""), ""):
            return kind
        if self.first_page is None and _REPORT_NUMBER.search(record.get("raw", "")[:MOST_CHARACTERS]):
            return "report"
        if "container-title" in record:
            return "journal" if self.volume is not None and "publisher" not in record else ""
        return "book" if "publisher" in record or "number-of-pages" in record else ""

    @cached_property
    def abstract(self) -> frozenset[str]:
        words = [word for word in word_keys(self.record.get("abstract", "")[:1500]) if len(word) > 3]
        return frozenset(words if len(words) >= 5 else ())

    @cached_property
    def marks(self) -> Marks:
        return marks_of(self.record)

    @cached_property
    def recurring(self) -> bool:
        return bool(self.titles) and is_recurring(self.titles[0].text)

    @cached_property
    def corporate(self) -> bool:
        """Whether an organisation is the author, even if the parser took it for the title."""
        if self.authors:
            return self.authors[0].corporate
        return "raw" in self.record and "literal" in split_name(_FIRST_PHRASE.split(self.text, 1)[0][:80])

    @cached_property
    def completeness(self) -> int:
        """How many of the things that tell works apart the record states."""
        fields = (self.titles, self.authors, self.year, self.volume, self.first_page, self.venue, self.identifiers)
        return sum(map(bool, fields)) + 2 * sum(map(bool, self.marks))


def profiles_of(record: Record) -> list[Profile]:
    """The record's profile, and that of its twin if the citing paper prints its list in two languages."""
    return [Profile(record), Profile(record["parallel"])] if "parallel" in record else [Profile(record)]
