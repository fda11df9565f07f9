"""What librarians decide about a pair."""

from django.contrib.auth.models import User
from django.db import transaction

from portal.catalogue.models import Standing
from portal.clones.following import follower
from portal.clones.models import Pair, Verdict
from portal.locks import lock


def judge(user: User, first: int, second: int, clone: bool | None, note: str = "") -> None:
    """Replace the verdict on a pair; None takes it back. Raises Pair.DoesNotExist."""
    low, high = sorted((first, second))
    with lock(f"follower-{follower.name}"), transaction.atomic():
        pair = Pair.objects.get(first=low, second=high)
        Verdict.objects.filter(id__in=Verdict.objects.resolved().filter(low=low, high=high).values("id")).delete()
        if clone is not None:
            pair.verdict = Verdict.objects.create(work_id=low, other_id=high, clone=clone, note=note, user=user)
            pair.save(update_fields=["verdict"])


def confirmed_clones() -> list[tuple[int, int]]:
    """Pairs of public works."""
    return list(Pair.objects.at_least(Standing.PUBLIC).filter(verdict__clone=True).values_list("first", "second"))
