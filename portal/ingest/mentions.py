"""Writing records as mentions: new ones, and new versions of those that the library has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import cast

from django.db.models import Q

from extraction.record import Record
from portal.bulk import chunks, insert_rows, rows_where, update_rows
from portal.catalogue.models import Doubt, Mention, Origin, Source
from portal.catalogue.refresh import refresh_works
from portal.ingest.pairing import pair_up

REFERENCE_FIELDS = ["source", "origin", "cited_in", "position", "record", "removed", "decided", "score", "reason"]


def add_mentions(source: Source, records: Mapping[int, Record], origin: Origin) -> list[Mention]:
    """Store records by position, and the references that they list, as mentions without a work."""
    parents = Mention.objects.bulk_create(
        Mention(source=source, origin=origin, position=position, record=without_references(record))
        for position, record in records.items()
    )
    _add_references(
        (parent, position, reference)
        for parent, record in zip(parents, records.values(), strict=True)
        for position, reference in enumerate(record.get("references", []), 1)
    )
    return parents


def without_references(record: Record) -> Record:
    return cast(Record, {field: value for field, value in record.items() if field != "references"})


def _add_references(references: Iterable[tuple[Mention, int, Record]]) -> None:
    rows = (
        (parent.source_id, Origin.REFERENCE.value, parent.id, position, reference, False, False, 0.0, "")
        for parent, position, reference in references
    )
    insert_rows(Mention, REFERENCE_FIELDS, rows)


def revise_mentions(versions: Sequence[tuple[Mention, Record]]) -> None:
    """Give headers or records their new versions. Call it inside `graph_change()`.

    Each keeps its id, work and flags, and so does every reference that is still listed. A reference on which a
    librarian has ruled stays even if it is not, and what a librarian wrote or confirmed keeps its text.
    New references wait to be linked.
    """
    listed = defaultdict(list)
    for reference in rows_where(Mention.objects.order_by("position", "id"), "cited_in", [m.id for m, _ in versions]):
        listed[reference.cited_in_id].append(reference)
    settled = _confirmed(chain((parent for parent, _ in versions), *listed.values()))
    changed: list[tuple[Record, int, Mention]] = []
    added, gone = [], []
    for parent, record in versions:
        old, new = listed[parent.id], record.get("references", [])
        pairs = pair_up([reference.record for reference in old], new)
        changed.append((without_references(record), parent.position, parent))
        changed += [(new[j], j + 1, old[i]) for j, i in pairs.items()]
        added += [(parent, j + 1, reference) for j, reference in enumerate(new) if j not in pairs]
        kept = set(pairs.values())
        gone += [reference for i, reference in enumerate(old) if i not in kept]
    changed = [(old.record if old.id in settled else record, at, old) for record, at, old in changed]
    changed = [(record, at, old) for record, at, old in changed if (record, at) != (old.record, old.position)]
    update_rows(Mention, ["record", "position"], ((record, at, mention.id) for record, at, mention in changed))
    _add_references(added)
    discard_mentions(gone)
    refresh_works({mention.work_id for _, _, mention in changed if mention.work_id})


def _confirmed(mentions: Iterable[Mention]) -> set[int]:
    ids = Mention.objects.filter(confirmations__isnull=False).values_list("id", flat=True)
    return set(rows_where(ids, "id", (mention.id for mention in mentions)))


def discard_mentions(mentions: Iterable[Mention]) -> None:
    """Delete what a file no longer gives, but for what a librarian has ruled on. Call it inside `graph_change()`."""
    for chunk in chunks(mention for mention in mentions if not mention.decided and not mention.removed):
        ids = {mention.id for mention in chunk}
        references = Mention.objects.filter(cited_in__in=ids)
        ruled = references.filter(Q(decided=True) | Q(confirmations__isnull=False))
        ids -= _confirmed(chunk) | set(ruled.values_list("cited_in", flat=True))
        works = {mention.work_id for mention in chunk} | set(references.values_list("work", flat=True))
        Mention.objects.filter(id__in=ids).delete()
        refresh_works({work for work in works if work})


def detach_mentions(mentions: Iterable[Mention]) -> None:
    """Have these linked afresh, but for those that a librarian has placed or corrected. Call it in `graph_change()`."""
    for chunk in chunks(mention.id for mention in mentions):
        free = Mention.objects.filter(id__in=chunk, decided=False, removed=False, work__corrections={})
        works = dict(free.values_list("id", "work"))
        for side in ("mention", "other"):
            Doubt.objects.filter(**{f"{side}__in": works}).delete()
        Mention.objects.filter(id__in=works).update(work=None)
        refresh_works(set(works.values()))
