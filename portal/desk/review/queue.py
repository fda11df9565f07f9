"""What waits for a verdict, the cases that move the most citations first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Doubt, Mention, Separation, Standing
from portal.desk.models import Confirmation, Report, Suspect

CANDIDATES = 5


def open_doubts() -> QuerySet[Doubt]:
    apart = Separation.objects.filter(work=OuterRef("mention__work"), other=OuterRef("other__work"))
    apart_reversed = Separation.objects.filter(work=OuterRef("other__work"), other=OuterRef("mention__work"))
    return Doubt.objects.filter(
        ~Exists(apart),
        ~Exists(apart_reversed),
        Q(mention__work__lt=F("other__work")) | Q(mention__work__gt=F("other__work")),
        mention__removed=False,
        other__removed=False,
        mention__work__standing__gte=Standing.HIDDEN,
        other__work__standing__gte=Standing.HIDDEN,
    )


def _pairs() -> QuerySet[Any]:
    counts = ("mention__work__citation_count", "other__work__citation_count")
    ends = {"low": Least("mention__work", "other__work"), "high": Greatest("mention__work", "other__work")}
    # What moves is the citations of the work that the library does not hold, or else of the less cited one.
    one_is_held = Q(mention__work__held=True) ^ Q(other__work__held=True)
    cited_only = Coalesce(
        Max(counts[0], filter=one_is_held & Q(mention__work__held=False)),
        Max(counts[1], filter=one_is_held & Q(other__work__held=False)),
        Max(Least(*counts)),
    )
    pairs = open_doubts().filter(ambiguous=False).values(**ends)
    return pairs.annotate(key=Max("id"), impact=cited_only, certainty=Max("score"))


def _ambiguous() -> QuerySet[Any]:
    torn = open_doubts().filter(ambiguous=True, mention__decided=False).values("mention__work")
    return torn.annotate(key=Max("id"), impact=Max("mention__work__citation_count"), certainty=Max("score"))


def _extractions() -> QuerySet[Any]:
    unsure = Mention.objects.at_least(Standing.HIDDEN).filter(
        ~Exists(Confirmation.objects.filter(mention=OuterRef("id"))),
        id__in=Suspect.objects.values("mention"),
        work__corrections={},
    )
    impact = Max("work__citation_count") + Count("references")
    return unsure.values(key=F("id")).annotate(impact=impact, certainty=Value(0.0))


def _reports() -> QuerySet[Any]:
    # The one more puts a person's word ahead of the model's doubts about as many citations.
    impact = Coalesce("work__merged_into__citation_count", "work__citation_count") + 1
    return Report.objects.filter(closed=False).values(key=F("id"), impact=impact, certainty=Value(1.0))


@dataclass(frozen=True)
class Section:
    name: str
    label: object
    rows: Callable[[], QuerySet[Any]]  # each with the `key` of its case, its `impact` and its `certainty`


SECTIONS = {
    section.name: section
    for section in (
        Section("pair", _("Doubtful pairs"), _pairs),
        Section("ambiguous", _("Ambiguous references"), _ambiguous),
        Section("extraction", _("Unsure extractions"), _extractions),
        Section("report", _("Readers' reports"), _reports),
    )
}


@dataclass(frozen=True)
class Case:
    section: str
    key: int  # the id of a Doubt, of a Mention for an extraction, or of a Report
    impact: int  # the citations at stake
    certainty: float


def waiting_counts() -> dict[str, int]:
    return {name: section.rows().count() for name, section in SECTIONS.items()}


def waiting_cases(limit: int, section: str | None = None) -> list[Case]:
    cases = [
        Case(name, row["key"], row["impact"], row["certainty"])
        for name in ([section] if section else SECTIONS)
        for row in SECTIONS[name].rows().order_by("-impact", "-certainty", "key")[:limit]
    ]
    return sorted(cases, key=lambda case: (-case.impact, -case.certainty))[:limit]


def rivals_of(doubt: Doubt) -> list[Doubt]:
    """For an ambiguous reference, one doubt about each work that it fits."""
    doubts = open_doubts().filter(ambiguous=True, mention__work=doubt.mention.work_id).select_related("other__work")
    by_work = {rival.other.work_id: rival for rival in doubts.order_by("-other__work__citation_count", "other__work")}
    return list(by_work.values())[:CANDIDATES]
