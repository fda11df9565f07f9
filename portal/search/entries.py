"""What the search index holds of each work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from extraction.record import Name, Record, name_text
from portal.catalogue.followers import Topic
from portal.catalogue.models import Access, Authorship, FullText, Holding, Mention, Standing, Work
from portal.index.interface import Entry, Schema
from portal.index.work_index import WorkIndex
from portal.search.analysis import identifier_keys, name_terms, spelling_terms, title_key, word_terms
from portal.search.traits import date_of, kind_of, language_of
from portal.thesaurus.models import Filing

# Full text goes into the field of those who may read it, and a search looks only in the fields open to its visitor.
TEXT_FIELDS = {Access.STAFF: "staff_text", Access.READERS: "reader_text", Access.EVERYONE: "open_text"}
FAME = (1, 10, 100)  # each of these counts of citations that a work reaches lifts it a little

SCHEMA = Schema(
    version=3,
    words=["title", "names", "source", "summary", "spelling", "keys", *TEXT_FIELDS.values()],
    numbers=["standing", "year", "date", "citations", "author", "venue", "collection", "access", "subject"],
    labels=["kind", "language"],
)


def titles_of(record: Record) -> list[str]:
    return [record.get("title") or record.get("raw", ""), *record.get("other-titles", [])]


def people_of(record: Record) -> list[Name]:
    return [*record.get("author", []), *record.get("other-authors", []), *record.get("editor", [])]


def keywords_of(record: Record) -> list[str]:
    return [*record.get("keywords", []), *record.get("other-keywords", [])]


def abstracts_of(record: Record) -> list[str]:
    return list(filter(None, [record.get("abstract"), *record.get("other-abstracts", [])]))


def headline_of(record: Record) -> str:
    """The words that suggestions and corrections of spelling come from."""
    return " ".join([*titles_of(record), *map(name_text, people_of(record)), *keywords_of(record)])


@dataclass(frozen=True)
class Text:
    work: int
    access: Access
    pages: list[str]
    first_page: int
    standing: int  # of its file


def full_texts(works: Collection[int], access: Access = Access.STAFF) -> Iterator[Text]:
    """The texts of works that are open at this level. A paper in a volume has its own pages."""
    headers = Mention.objects.at_least(Standing.HIDDEN).describing().filter(work__in=works).exclude(source__text=None)
    parts: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    for work, record, source, standing, stated in headers.values_list(
        "work", "record", "source", "source__standing", "source__access"
    ):
        level = Access(stated) if standing == Standing.PUBLIC else Access.STAFF
        if level >= access:
            parts[source].append((work, level, standing, *record.get("source-pages", (1, None))))
    for source, pages in FullText.objects.filter(source__in=parts).values_list("source", "pages").iterator(20):
        for work, level, standing, first, last in parts[source]:
            yield Text(work, level, pages[first - 1 : last], first, standing)


def _entries(ids: Sequence[int]) -> Iterator[Entry]:
    texts: dict[int, dict[Access, str]] = defaultdict(dict)
    for text in full_texts(ids):
        texts[text.work][text.access] = word_terms(" ".join(text.pages))
    authors = _grouped(Authorship.objects.filter(work__in=ids).values_list("work", "author"))
    collections = _grouped(Holding.objects.filter(work__in=ids).values_list("work", "collection"))
    subjects: dict[int, dict[int, bool]] = defaultdict(dict)
    for work, subject, own in Filing.objects.filter(work__in=ids).values_list("work", "subject", "own"):
        subjects[work][subject] = own
    works = Work.objects.filter(id__in=ids).exclude(standing=Standing.WITHDRAWN)
    for id, record, standing, citations, venue in works.values_list(
        "id", "record", "standing", "citation_count", "venue"
    ):
        entry: Entry = _described(record) | {
            "id": id,
            "standing": standing,
            "citations": citations,
            "author": list(authors.get(id, ())),
            "venue": [venue] if venue else [],
            "collection": list(collections.get(id, ())),
        }
        entry["keys"] += [f"cited:{count}" for count in FAME if citations >= count]
        if id in subjects:
            entry["subject"] = list(subjects[id])
            entry["keys"] += [f"subject:{subject}" for subject, own in subjects[id].items() if own]
        if id in texts:
            entry |= {TEXT_FIELDS[access]: terms for access, terms in texts[id].items()}
            entry["access"] = int(max(texts[id]))
        yield entry


def _described(record: Record) -> Entry:
    titles = titles_of(record)
    entry: Entry = {
        "title": [word_terms(title) for title in titles],
        "names": [name_terms(person) for person in people_of(record)],
        "source": word_terms(record.get("container-title", "")),
        "summary": [word_terms(part) for part in (*abstracts_of(record), *keywords_of(record))],
        "spelling": spelling_terms(headline_of(record)),
        "keys": [*map(title_key, titles), *identifier_keys(record)],
        "kind": kind_of(record),
        "language": language_of(record) or [],
    }
    if date := date_of(record):
        year, month, day = (*date, 0, 0)[:3]
        entry |= {"year": year, "date": year * 10_000 + month * 100 + day}
    return entry


def _grouped(pairs: Iterable[tuple[int, int | None]]) -> dict[int, set[int]]:
    groups = defaultdict(set)
    for work, value in pairs:
        if value:
            groups[work].add(value)
    return groups


search_index = WorkIndex("search", SCHEMA, _entries, [Topic.DESCRIPTION, Topic.LINKS])
