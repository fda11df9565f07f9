"""Grouping the names on works into people."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from django.db.models import Count, Max, QuerySet

from extraction.record import Record, name_text
from linking.people import Signature, block_key, form_key, group_people, rivals
from linking.person_names import PersonName, person_name, with_initial
from portal.bulk import chunks, insert_rows, rows_where, update_rows, with_fresh_statistics
from portal.catalogue.changes import graph_change
from portal.catalogue.display_names import fullest_name, name_authors
from portal.catalogue.edges import sync_self_citations
from portal.catalogue.followers import Topic, announce
from portal.catalogue.identities import assign_owners, heirs
from portal.catalogue.models import Author, Authorship, Standing, Work

MAX_AUTHORS = 100  # of one work; a collaboration's further names are printed but have no page
# So that adding a paper costs the same in a library of any size, a new name is sought among the latest HORIZON of its
# block, and compared with the papers of at most RIVALS of them.
HORIZON = 500
RIVALS = 100


class Signed(NamedTuple):
    """An authorship's row."""

    id: int
    work: int
    position: int
    block: str
    author: int | None
    decided: bool
    author__name: str
    work__standing: int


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
    for chunk in chunks(id for left in stored.values() for id, _ in left):
        gone = Authorship.objects.filter(id__among=chunk)
        unsigned = {work for work, author in gone.values_list("work", "author") if author}
        gone.delete()
        sync_self_citations(unsigned)
    update_rows(Authorship, ["position"], moved)
    insert_rows(Authorship, ["work", "position", "block", "decided"], added)


def group_waiting() -> None:
    """Give a person to every name that has none."""
    waiting = defaultdict(list)
    for block, id in _signed().filter(author=None).values_list("block", "id").iterator():
        waiting[block].append(id)
    for blocks in with_fresh_statistics(chunks(sorted(waiting))):
        with graph_change():
            rows = starmap(Signed, rows_where(_signed(), "id", (id for block in blocks for id in waiting[block])))
            new = [row for row in rows if not row.author]
            records = _records(row.work for row in new)
            forms = defaultdict(set)
            for row in new:
                forms[row.block].add(person_name(records[row.work]["author"][row.position]))
            afresh, kept = _rivals(forms)
            records |= _records({row.work for row in (*afresh, *kept)} - records.keys())
            _group([*new, *afresh, *kept], kept, records)


def regroup(blocks: Collection[str]) -> None:
    """Group all names of these blocks afresh, but for librarians' decisions. Call it inside `graph_change()`."""
    rows = list(starmap(Signed, rows_where(_signed(), "block", blocks)))
    _group(rows, [row for row in rows if row.decided], _records(row.work for row in rows))
    name_authors({row.author for row in rows if row.author})


def authors_changed(works: Collection[int]) -> None:
    """Follow a librarian's change of who wrote these works."""
    authors = set(rows_where(Authorship.objects.exclude(author=None).values_list("author", flat=True), "work", works))
    name_authors(authors, {name_text(name) for record in _records(works).values() for name in record.get("author", [])})
    _follow(works)


def _follow(works: Collection[int]) -> None:
    """Who wrote a work decides which of its citations are self-citations."""
    sync_self_citations(works)
    announce(Topic.LINKS, works)


def _signed() -> QuerySet[Authorship, Any]:
    return Authorship.objects.exclude(work__standing=Standing.WITHDRAWN).values_list(*Signed._fields)


def _records(works: Iterable[int]) -> dict[int, Record]:
    return dict(rows_where(Work.objects.values_list("id", "record"), "id", set(works)))


def _rivals(new: Mapping[str, set[PersonName]]) -> tuple[list[Signed], list[Signed]]:
    """The known names that bear on the new ones of each block: those to group afresh, and those that stay."""
    afresh, kept = [], []
    for block, rows in _latest(new).items():
        open_rows = [row for row in rows if not row.decided]
        anyone = with_initial(next(iter(new[block])))
        # A person's shown name stands for their forms, so that only the rivals' works need be read.
        shown = (person_name({"literal": row.author__name}) for row in open_rows)
        free, fixed = rivals(new[block], [form if form_key(form) == block else anyone for form in shown], RIVALS)
        if len(rows) == HORIZON:  # their people may have older works
            free, fixed = set(), free | fixed
        afresh += [open_rows[i] for i in free]
        kept += [open_rows[i] for i in fixed] + [row for row in rows if row.decided][:RIVALS]
    return afresh, kept


def _latest(blocks: Collection[str]) -> dict[str, list[Signed]]:
    """The names of each block that have a person, latest first, as far as the horizon."""
    sizes = dict(rows_where(Authorship.objects.values_list("block").annotate(size=Count("id")), "block", blocks))
    known = _signed().exclude(author=None).order_by("-id")
    rows = list(rows_where(known, "block", [block for block, size in sizes.items() if 1 < size <= HORIZON]))
    for block in (block for block, size in sizes.items() if size > HORIZON):
        rows += known.filter(block=block)[:HORIZON]
    latest = defaultdict(list)
    for row in starmap(Signed, rows):
        latest[row.block].append(row)
    return latest


def _group(signed: Iterable[Signed], kept: Iterable[Signed], records: Mapping[int, Record]) -> None:
    rows = {row.id: row for row in sorted(signed)}
    signatures = {id: Signature(records[row.work], row.position) for id, row in rows.items()}

    def create(groups: Sequence[Sequence[int]]) -> list[int]:
        public = ([id for id in ids if rows[id].work__standing == Standing.PUBLIC] or ids for ids in groups)
        return _create_authors(fullest_name(signatures[id].name for id in ids) for ids in public)

    previous = {id: row.author for id, row in rows.items()}
    labels = dict(zip(signatures, group_people(list(signatures.values())), strict=True))
    people = assign_owners(labels, previous, [row.id for row in kept], create)
    changed = [row for row in rows.values() if people[row.id] != row.author]
    update_rows(Authorship, ["author"], ((people[row.id], row.id) for row in changed))
    update_rows(Author, ["merged_into"], ((heir, author) for author, heir in heirs(previous, people).items()))

    shown = {row.author: row.author__name for row in rows.values() if row.author}
    outdated = {row.author for row in changed if row.author}
    for row in changed:
        if (person := people[row.id]) in shown and shown[person] != name_text(signatures[row.id].name):
            outdated.add(person)
    name_authors(outdated)
    _follow({row.work for row in changed})


def _create_authors(names: Iterable[str]) -> list[int]:
    """Only the holder of the graph's lock adds authors, so the new ids are the highest."""
    last = Author.objects.aggregate(last=Max("id"))["last"] or 0
    insert_rows(Author, ["name"], ((name,) for name in names))
    return list(Author.objects.filter(id__gt=last).order_by("id").values_list("id", flat=True))
