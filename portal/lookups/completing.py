"""The queue of look-ups. A question leaves it only once it is answered, so an outage loses nothing."""

import time
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from portal.bulk import chunks
from portal.catalogue.models import Standing, Work
from portal.fetching import Busy, FetchError
from portal.locks import lock
from portal.lookups.answers import is_rejected, keep_answer
from portal.lookups.models import Lookup, Service

BUILT_IN = {Service.Kind.CROSSREF: "https://api.crossref.org", Service.Kind.OPENALEX: "https://api.openalex.org"}
BATCH_SECONDS = 20
ASKED, ROUTINE = 0, 1  # ranks: a librarian's question goes before a whole library's
FIRST_PAUSE, LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=6)


def all_services() -> QuerySet[Service]:
    for kind, url in BUILT_IN.items():
        Service.objects.get_or_create(name=kind.label, defaults={"kind": kind, "url": url})
    return Service.objects.all()


def ready_services() -> QuerySet[Service]:
    return Service.objects.filter(Q(resume_at=None) | Q(resume_at__lte=timezone.now()), enabled=True)


def request_lookups(works: Iterable[int]) -> int:
    """Queue public works for every service that is on, also if they were asked about before. Returns how many."""
    count = 0
    for chunk in chunks(works):
        public = list(Work.objects.public().filter(id__in=chunk).values_list("id", flat=True))
        for service in Service.objects.filter(enabled=True):
            _add(service, public, ASKED)
            count += service.lookups.filter(work__in=public).update(state=Lookup.State.WAITING, rank=ASKED)
    return count


def request_held(service: Service) -> None:
    """Queue the public works that the library holds and has never asked this service about."""
    unasked = Work.objects.public().filter(held=True).exclude(lookups__service=service)
    for chunk in chunks(list(unasked.values_list("id", flat=True))):
        _add(service, chunk, ROUTINE)


def _add(service: Service, works: list[int], rank: int) -> None:
    Lookup.objects.bulk_create((Lookup(service=service, work_id=id, rank=rank) for id in works), ignore_conflicts=True)


def ask_anew(service: Service) -> None:
    """After a change to its address or template, what a service failed to give may yet be there."""
    service.replies.all().delete()
    in_vain = service.lookups.filter(state__in=[Lookup.State.MISSING, Lookup.State.UNLIKE])
    in_vain.update(state=Lookup.State.WAITING, rank=ROUTINE)


def waiting(service: Service) -> QuerySet[Lookup]:
    """A work that was hidden after it was queued is not among them."""
    return service.lookups.filter(state=Lookup.State.WAITING, work__standing=Standing.PUBLIC)


def work_off(id: int, wait: bool = True) -> bool:
    """Answer a service's questions, one at a time, for a while. Returns whether more are ready. Catch up afterwards."""
    deadline = time.monotonic() + BATCH_SECONDS
    with lock(f"service-{id}", wait) as alone:
        while alone and (service := ready_services().filter(id=id).first()):
            if not (lookup := waiting(service).select_related("work", "mention").order_by("rank", "id").first()):
                break
            if time.monotonic() > deadline:
                return True
            try:
                state = _answer(service, lookup)
            except FetchError as error:
                _pause(service, lookup, error)
                break
            Lookup.objects.filter(id=lookup.id).update(state=state, answered_at=timezone.now())
            if service.failures:
                Service.objects.filter(id=id).update(failures=0, resume_at=None, error="")
    return False


def _answer(service: Service, lookup: Lookup) -> Lookup.State:
    from portal.lookups.asking import candidates
    from portal.lookups.judging import agreeing  # loads NumPy and the model

    if is_rejected(service, lookup):
        return Lookup.State.REJECTED
    state = Lookup.State.MISSING
    for found in filter(None, candidates(service, lookup.work.record)):
        best = agreeing(lookup.work.record, found)
        if len(best) == 1:
            keep_answer(service, lookup, best[0])
            return Lookup.State.FOUND
        state = Lookup.State.AMBIGUOUS if best else Lookup.State.UNLIKE
    return state


def _pause(service: Service, lookup: Lookup, error: FetchError) -> None:
    """Each failure in a row doubles the pause. The question goes to the back, in case it is the cause."""
    failures = min(service.failures + 1, 20)
    resume_at = timezone.now() + min(FIRST_PAUSE * 2 ** (failures - 1), LONGEST_PAUSE)
    if isinstance(error, Busy):
        resume_at = max(resume_at, error.retry_at)
    else:
        Lookup.objects.filter(id=lookup.id).update(rank=F("rank") + ROUTINE + 1)
    Service.objects.filter(id=service.id).update(failures=failures, resume_at=resume_at, error=str(error))
