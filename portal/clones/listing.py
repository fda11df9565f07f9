"""The pairs that librarians look through."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Work
from portal.clones.models import Pair, Rule

CONFIRMING_SHARE = 0.3  # of the full text: it makes a pair suspect whatever its abstracts score


class State(models.TextChoices):
    SUSPECTED = "suspected", _("Suspected")
    CONFIRMED = "confirmed", _("Confirmed")
    DISMISSED = "dismissed", _("Dismissed")
    WEAK = "weak", _("Below the threshold")


def pairs_in(
    state: str, rule: Rule, work: int | None = None, author: int | None = None, collection: int | None = None
) -> models.QuerySet[Any]:
    """The pairs of which either work meets the conditions, with the most alike first."""
    pairs = Pair.objects.at_least().scored(rule.key)
    for lookup, value in (("id", work), ("authorships__author", author), ("holdings__collection", collection)):
        if value:
            works = Work.objects.filter(**{lookup: value}).values("id")
            pairs = pairs.filter(Q(first__in=works) | Q(second__in=works))
    suspect = Q(score__gte=rule.threshold) | Q(shared_text__gte=CONFIRMING_SHARE)
    conditions: dict[str, Q] = {
        State.SUSPECTED: Q(verdict=None) & suspect,
        State.CONFIRMED: Q(verdict__clone=True),
        State.DISMISSED: Q(verdict__clone=False),
        State.WEAK: Q(verdict=None) & ~suspect,
    }
    return pairs.filter(conditions[state]).order_by("-score", "first", "second")
