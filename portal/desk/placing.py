"""The steps that operations on works share."""

from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from portal.catalogue.merging import merge_works
from portal.catalogue.models import Mention, Separation, Work
from portal.desk.errors import Refusal
from portal.desk.journal import Journal
from portal.desk.models import Judgement

PLACED = "Placed by a librarian"


def take_mentions(journal: Journal, ids: Sequence[int]) -> list[Mention]:
    mentions = journal.load(Mention, ids)
    if any(mention.work_id is None for mention in mentions):
        raise Refusal(_("This document is still being linked. Try again in a moment."))
    journal.take(Work, [mention.work_id for mention in mentions if mention.work_id])
    if any(mention.removed for mention in mentions):
        raise Refusal(_("This mention has been removed."))
    return mentions


def staying(work: int, leaving: Collection[int]) -> QuerySet[Mention]:
    return Mention.objects.filter(work=work, removed=False).exclude(id__in=leaving)


def separations(work: int, other: int) -> QuerySet[Separation]:
    return Separation.objects.filter(Q(work=work, other=other) | Q(work=other, other=work))


def separate(journal: Journal, work: Work, other: Work) -> None:
    # Each operation has a row of its own, so that undoing one leaves the others' rulings.
    journal.add(Separation(work=work, other=other))
    judge(journal, work.variants, other.variants)


def unite(journal: Journal, survivor: Work, others: Sequence[Work]) -> None:
    """Merge for good, overruling any earlier decision that the works are different."""
    absorbed = [work.id for work in others]
    everyone = [survivor.id, *absorbed]
    journal.delete(Separation.objects.filter(work__in=everyone, other__in=everyone))
    journal.update(Mention.objects.filter(work__in=everyone), decided=True)
    merge_works(survivor.id, absorbed, journal.update)
    for other in others:
        judge(journal, survivor.variants, other.variants)


def carry_off(journal: Journal, mentions: Sequence[int], origin: Work, target: Work) -> None:
    """Move some of a work's mentions, and keep both them and the rest where they then are."""
    journal.update(Mention.objects.filter(work=origin), decided=True)
    journal.update(Mention.objects.filter(id__in=mentions), work=target.id, score=1.0, reason=PLACED)
    journal.add(Separation(work=origin, other=target))
    rest = [id for id in origin.variants if id not in mentions]
    judge(journal, mentions, rest or list(staying(origin.id, mentions).values_list("id", flat=True)[:1]))
    judge(journal, mentions, target.variants)


def judge(journal: Journal, mentions: Sequence[int], others: Sequence[int]) -> None:
    if mentions and others:
        journal.add(Judgement(mention_id=mentions[0], other_id=others[0]))
