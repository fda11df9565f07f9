"""Finding cited references in the catalogue, by the model that links them at ingest. Nothing is stored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from extraction.record import Record
from linking import plan
from portal.bulk import rows_where
from portal.catalogue.canopies import StoredCatalogue
from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.catalogue.plans import plan_for

Verdict = Literal["found", "possible", "missing"]


@dataclass
class Match:
    record: Record
    verdict: Verdict = "missing"
    work: Work | None = None
    score: float = 0.0
    reason: str = ""


class _VisibleCatalogue(StoredCatalogue):
    """Leaves out the works that a visitor may not see, and notes which work each variant stands for."""

    def __init__(self, user: Visitor) -> None:
        self.visible = Work.objects.visible_to(user)
        self.work_of: dict[int, int] = {}

    def variants(self, works: Collection[int]) -> dict[int, list[plan.Mention]]:
        variants = super().variants(list(rows_where(self.visible.values_list("id", flat=True), "id", works)))
        self.work_of |= {mention.id: work for work, mentions in variants.items() for mention in mentions}
        return variants


def match_references(texts: Sequence[str], user: Visitor) -> list[Match]:
    """Parse each reference, and match it."""
    from extraction.references import parse_references  # loads NumPy and the model

    return match_records(parse_references(texts), user)


def match_records(records: Sequence[Record], user: Visitor) -> list[Match]:
    """A match for each record, in order."""
    catalogue = _VisibleCatalogue(user)
    matches = {-number: Match(record) for number, record in enumerate(records, 1)}  # no stored mention's id is negative
    changes = plan_for([plan.Mention(id, match.record, "reference") for id, match in matches.items()], catalogue)

    verdicts: dict[int, tuple[Verdict, int, float, str]] = {}
    for doubt in sorted(changes.doubts, key=lambda doubt: doubt.score):
        new, known = sorted((doubt.mention, doubt.other))
        if new in matches and known in catalogue.work_of:
            verdicts[new] = ("possible", catalogue.work_of[known], doubt.score, doubt.reason)
    for group in changes.groups:
        if group.works:
            verdicts |= {link.mention: ("found", min(group.works), link.score, link.reason) for link in group.links}

    works = catalogue.visible.in_bulk({work for _, work, _, _ in verdicts.values()})
    for id, (verdict, work, score, reason) in verdicts.items():
        if work in works:
            matches[id] = Match(matches[id].record, verdict, works[work], score, reason)
    return list(matches.values())
