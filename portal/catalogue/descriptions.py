"""A work's own row, derived from its mentions and its corrections."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import cast

from django.db.models import Case, F, Q, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from extraction.record import Record, year_of
from linking import plan
from linking.description import describe
from linking.variants import select_variants
from portal.bulk import insert_rows, update_rows
from portal.catalogue.authors import record_authorships
from portal.catalogue.loading import load_mentions
from portal.catalogue.models import Holding, Mention, Origin, Standing, Work
from portal.catalogue.naming import Printed, names_following
from portal.catalogue.venues import venue_name, venues_named

# A work is described by its files, its records and this many of its earliest references. More add nothing, and
# the bound keeps a work with 10,000 citations as cheap as any other.
REFERENCES_HEARD = 24

FIELDS = ["record", "provenance", "variants", "title", "year", "venue_id", "held", "standing", "changed_at"]


def describe_works(ids: Sequence[int]) -> None:
    evidence, answers = _evidence(ids), _answers(ids)
    works = list(Work.objects.filter(id__among=ids).only("corrections"))
    for work in works:
        # Only the best-standing mentions speak, so that nothing hidden shows in a public work.
        work.standing = max(evidence[work.id], default=int(Standing.WITHDRAWN))
        mentions = evidence[work.id].get(work.standing, [])
        work.record, work.provenance = _corrected(mentions, answers[work.id], work.corrections)
        work.variants = [mention.id for mention in select_variants(mentions)]
        work.held = any(mention.origin != Origin.REFERENCE for mention in mentions)
        work.title, work.year = work.record.get("title", ""), year_of(work.record)
    venues = venues_named({venue_name(work.record) for work in works})
    now = timezone.now()
    for work in works:
        work.venue_id, work.changed_at = venues.get(venue_name(work.record)), now
    printed = {work.id: Printed(work.standing, work.record, work.venue_id) for work in works}
    with names_following(printed, [evidence[work.id].get(work.standing, []) for work in works]):
        update_rows(Work, FIELDS, map(attrgetter(*FIELDS, "id"), works))
        # A work without mentions keeps its authorships, so that undoing a merge brings back the same people.
        record_authorships({work.id: work.record for work in works if work.variants})
    _place_in_collections(ids)


def _corrected(
    mentions: Sequence[plan.Mention], answers: Sequence[Mention], corrections: dict[str, object]
) -> tuple[Record, dict[str, int]]:
    if not mentions:
        return {}, {}
    description = describe(mentions)
    for answer in answers:
        gaps = {name: value for name, value in answer.record.items() if name not in description.record}
        description.record.update(cast(Record, gaps))
        description.sources.update(dict.fromkeys(gaps, answer.id))
    record = {name: value for name, value in {**description.record, **corrections}.items() if value is not None}
    if "title" not in record and (raw := next(filter(None, (m.record.get("raw") for m in mentions)), None)):
        record["raw"] = raw
    return cast(Record, record), {name: id for name, id in description.sources.items() if name not in corrections}


def _evidence(works: Sequence[int]) -> dict[int, dict[int, list[plan.Mention]]]:
    """The mentions that describe each work, by their standing."""
    standing = Case(
        When(Q(removed=True) | Q(cited_in__removed=True), then=int(Standing.WITHDRAWN)),
        default=F("source__standing"),
        output_field=Work._meta.get_field("standing"),
    )
    rank = Window(RowNumber(), partition_by=["work", "origin", standing], order_by="id")
    ranked = (
        Mention.objects.filter(work__among=works).exclude(origin=Origin.LOOKUP).annotate(standing=standing, rank=rank)
    )
    heard = ranked.filter(Q(rank__lte=REFERENCES_HEARD) | Q(cited_in=None))
    places = {id: (work, standing) for id, work, standing in heard.values_list("id", "work", "standing")}

    evidence: dict[int, dict[int, list[plan.Mention]]] = defaultdict(dict)
    for mention in load_mentions(places):
        work, mention_standing = places[mention.id]
        evidence[work].setdefault(mention_standing, []).append(mention)
    return evidence


def _answers(works: Sequence[int]) -> dict[int | None, list[Mention]]:
    """What outside databases said. It only fills gaps: it makes no work held or public."""
    answers = defaultdict(list)
    stored = Mention.objects.public().filter(work__among=works, cited_in=None, origin=Origin.LOOKUP)
    for answer in sorted(stored, key=attrgetter("id")):  # to sort, SQLite would walk all headers and records
        answers[answer.work_id].append(answer)
    return answers


def _place_in_collections(works: Sequence[int]) -> None:
    held = Mention.objects.describing().filter(
        work__among=works,
        removed=False,
        source__uploads__removed=False,
        source__uploads__collection__standing__gte=Standing.HIDDEN,
    )
    Holding.objects.filter(work__among=works).delete()
    insert_rows(Holding, ["work", "collection"], set(held.values_list("work", "source__uploads__collection")))
