"""A work's typed relations, for pages and exports."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.desk.models import Relation


@dataclass(frozen=True)
class Related:
    id: int
    type: str
    outgoing: bool  # this work is the edition, translation or part, and `work` the original
    label: str
    work: Work


def current_relations(work: int) -> QuerySet[Any]:
    """Those of a work and of the works merged into it, with `start` and `end` as the works that stand now."""
    ids = [work, *Work.objects.filter(merged_into=work).values_list("id", flat=True)]
    return Relation.objects.filter(Q(work__in=ids) | Q(other__in=ids)).annotate(
        start=Coalesce("work__merged_into", "work"), end=Coalesce("other__merged_into", "other")
    )


def relations_of(work: int, user: Visitor) -> list[Related]:
    """The relations of a work to others that the user may see."""
    rows = list(current_relations(work).order_by("id").values_list("id", "type", "start", "end"))
    visible = Work.objects.visible_to(user).exclude(id=work).in_bulk({id for row in rows for id in row[2:]})
    related: dict[tuple[str, int, int], Related] = {}
    for id, type, start, end in rows:
        outgoing = start == work
        if other := visible.get(end if outgoing else start):
            label = Relation.Type(type).label if outgoing else Relation.INVERSE_LABELS[type]
            related.setdefault((type, start, end), Related(id, type, outgoing, str(label), other))
    return list(related.values())
