"""What the search index holds of each work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from extraction.record import name_text
from portal.catalogue.followers import Topic
from portal.catalogue.models import Access, Mention, Standing, Work
from portal.index.interface import Entry, Schema
from portal.index.work_index import WorkIndex
from portal.search.analysis import name_terms, word_terms

# Full text goes into the field of those who may read it, and a search looks only in the fields open to its visitor.
TEXT_FIELDS = {Access.STAFF: "staff_text", Access.READERS: "reader_text", Access.EVERYONE: "open_text"}

SCHEMA = Schema(
    version=1,
    words=["title", "authors", "venue", "summary", *TEXT_FIELDS.values()],
    numbers=["standing", "year", "citations"],
)


def _entries(ids: Sequence[int]) -> Iterator[Entry]:
    texts = _texts(ids)
    for work in Work.objects.filter(id__in=ids).exclude(standing=Standing.WITHDRAWN):
        record = work.record
        people = [*record.get("author", []), *record.get("other-authors", []), *record.get("editor", [])]
        summary = [record.get("abstract", ""), *record.get("other-abstracts", []), *record.get("keywords", [])]
        yield {
            "id": work.id,
            "standing": work.standing,
            "year": [work.year] if work.year else [],
            "citations": work.citation_count,
            "title": [
                word_terms(title) for title in (work.title or record.get("raw", ""), *record.get("other-titles", []))
            ],
            "authors": [name_terms(name_text(person)) for person in people],
            "venue": word_terms(record.get("container-title", "")),
            "summary": [word_terms(part) for part in summary],
            **texts[work.id],
        }


def _texts(works: Sequence[int]) -> dict[int, dict[str, str]]:
    texts: dict[int, dict[str, str]] = defaultdict(dict)
    headers = Mention.objects.at_least(Standing.HIDDEN).describing().filter(work__in=works).exclude(source__text=None)
    for header in headers.select_related("source__text").iterator(chunk_size=20):
        source = header.source
        first, last = header.record.get("source-pages", (1, None))
        field = TEXT_FIELDS[Access(source.access) if source.standing == Standing.PUBLIC else Access.STAFF]
        texts[header.work_id or 0][field] = word_terms(" ".join(source.text.pages[first - 1 : last]))
    return texts


search_index = WorkIndex("search", SCHEMA, _entries, [Topic.DESCRIPTION, Topic.LINKS])
