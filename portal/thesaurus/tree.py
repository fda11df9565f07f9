"""Subjects as a visitor sees them, with the works and citations under each."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, Sum

from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.thesaurus.labels import stems_of
from portal.thesaurus.models import Filing, Label, Subject


@dataclass
class Branch:
    subject: Subject
    works: int  # under it or a narrower subject, each once
    citations: int  # that those works have received
    narrower: int


def branches(subjects: Iterable[Subject], user: Visitor) -> list[Branch]:
    listed = list(subjects)
    filings = Filing.objects.visible_to(user).filter(subject__in=listed).values_list("subject")
    totals = {id: figures for id, *figures in filings.annotate(Count("work"), Sum("work__citation_count"))}
    children = Subject.objects.visible_to(user).filter(parent__in=listed)
    narrower = dict(children.values_list("parent").annotate(Count("id")))
    return [
        Branch(subject, works, citations, narrower.get(subject.id, 0))
        for subject in listed
        for works, citations in [totals.get(subject.id, (0, 0))]
    ]


def find_subjects(text: str, user: Visitor) -> QuerySet[Subject]:
    """Those whose code begins with the text, or one of whose terms has all its words."""
    text = text[:200].replace("\0", "").strip()
    stems = stems_of(text).split()[:8]
    labels = Label.objects.filter(*(Q(stems__contains=stem) for stem in stems)) if stems else Label.objects.none()
    return Subject.objects.visible_to(user).filter(Q(code__startswith=text) | Q(id__in=labels.values("subject")))


def subjects_of(work: int, user: Visitor) -> list[Subject]:
    """In the order of the alphabet, which tells nothing of how often a closed text uses each."""
    filings = Filing.objects.visible_to(user).filter(work=work, own=True).select_related("subject")
    return sorted((filing.subject for filing in filings), key=lambda subject: str(subject).lower())


def works_under(subject: int, user: Visitor) -> QuerySet[Work]:
    filed = Filing.objects.visible_to(user).filter(subject=subject).values("work")
    return Work.objects.filter(id__in=filed).defer("provenance", "variants").order_by("-citation_count", "id")
