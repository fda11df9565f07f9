"""Grouping the names on works into people."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Count, Window
from django.db.models.functions import RowNumber

from extraction.record import Name, Record, name_text
from linking.people import Signature, block_key, group_people
from portal.bulk import CHUNK, chunks, insert_rows, rows_where, update_rows
from portal.catalogue.changes import graph_change
from portal.catalogue.edges import sync_edges
from portal.catalogue.followers import Topic, announce
from portal.catalogue.identities import assign_owners, heirs
from portal.catalogue.models import Author, Authorship, Standing, Work

MAX_AUTHORS = 100  # of one work; a collaboration's further names are printed but have no page
# A block up to this size is grouped afresh whenever it grows. In a larger one, newcomers are compared with this many
# of the latest names, so that adding a paper costs the same in a library of any size.
BLOCK_SAMPLE = 50


def record_authorships(records: Mapping[int, Record]) -> None:
    """Follow the works' lists of authors. A name that stays keeps its person; a new one waits for `group_waiting`."""
    stored = defaultdict(list)
    columns = Authorship.objects.order_by("position").values_list("id", "work", "position", "block")
    for id, work, position, block in rows_where(columns, "work", records):
        stored[work, block].append((id, position))
    added, moved = [], []
    for work, record in records.items():
        for position, name in enumerate(record.get("author", [])[:MAX_AUTHORS]):
            block = block_key(name)[:100]
            if stored[work, block]:
                id, old_position = stored[work, block].pop(0)
                if old_position != position:
                    moved.append((position, id))
            elif block:
                added.append((work, position, block, False))
    for chunk in chunks(id for gone in stored.values() for id, _ in gone):
        Authorship.objects.filter(id__in=chunk).delete()
    update_rows(Authorship, ["position"], moved)
    insert_rows(Authorship, ["work", "position", "block", "decided"], added)


def group_waiting() -> None:
    """Give a person to every name that has none."""
    waiting = Authorship.objects.filter(author=None).exclude(work__standing=Standing.WITHDRAWN)
    for blocks in chunks(sorted(set(waiting.values_list("block", flat=True))), CHUNK // 2):
        with graph_change():
            regroup(blocks, BLOCK_SAMPLE)


def regroup(blocks: Collection[str], sample: int | None = None) -> None:
    """Group these blocks' names afresh, but for librarians' decisions. Call it inside `graph_change()`."""
    names = Authorship.objects.filter(block__in=blocks).exclude(work__standing=Standing.WITHDRAWN)
    known = names.exclude(author=None).annotate(size=Window(Count("id"), partition_by="block"))
    if sample:
        known = known.annotate(rank=Window(RowNumber(), partition_by="block", order_by=["-decided", "-id"]))
        known = known.filter(rank__lte=sample)
    rows = {row.id: row for row in (*known, *names.filter(author=None))}
    fixed = [row.id for row in known if row.decided or (sample and row.size > sample)]
    records = dict(rows_where(Work.objects.values_list("id", "record"), "id", {row.work_id for row in rows.values()}))
    signatures = {id: Signature(records[row.work_id], row.position) for id, row in sorted(rows.items())}

    hidden = set(rows_where(Work.objects.filter(standing=Standing.HIDDEN).values_list("id", flat=True), "id", records))

    def fullest_name(ids: Sequence[int]) -> str:
        shown = [id for id in ids if rows[id].work_id not in hidden] or ids
        return _fullest([signatures[id].record["author"][signatures[id].position] for id in shown])

    def create(groups: Sequence[Sequence[int]]) -> list[int]:
        return [author.id for author in Author.objects.bulk_create(Author(name=fullest_name(ids)) for ids in groups)]

    previous = {id: row.author_id for id, row in rows.items()}
    labels = dict(zip(signatures, group_people(list(signatures.values())), strict=True))
    people = assign_owners(labels, previous, fixed, create)
    changed = [id for id in rows if people[id] != previous[id]]
    update_rows(Authorship, ["author"], ((people[id], id) for id in changed))
    update_rows(Author, ["merged_into"], ((heir, author) for author, heir in heirs(previous, people).items()))

    affected = {author for id in changed for author in (people[id], previous[id]) if author}
    renamable = (affected & set(previous.values())) - {people[id] for id in fixed}
    members = defaultdict(list)
    for id, author in people.items():
        members[author].append(id)
    update_rows(Author, ["name"], ((fullest_name(members[a]), a) for a in renamable if members[a]))
    authors_changed({rows[id].work_id for id in changed})


def authors_changed(works: Collection[int]) -> None:
    """Follow a change of who wrote these works: it decides which of their citations are self-citations."""
    sync_edges(works)
    announce(Topic.LINKS, works)


def _fullest(names: Sequence[Name]) -> str:
    """The commonest of the forms that spell the given name out, or else of all."""
    spelt_out = [name for name in names if any(map(str.islower, name.get("given", "")[2:3]))]
    texts = [name_text(name) for name in spelt_out or names]
    return max(sorted(set(texts)), key=lambda text: (texts.count(text), len(text)))
