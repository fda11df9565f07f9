"""Harvesting a repository a page at a time. Its row holds the place reached, so any process can go on."""

from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.bulk import chunks
from portal.catalogue.models import Collection, Standing
from portal.fetching import Busy, FetchError, Limits
from portal.harvest.models import Repository
from portal.locks import lock

if TYPE_CHECKING:
    from portal.harvest.protocol import Page

LIMITS = Limits(size=100 << 20, seconds=300)
RECORDS_AT_ONCE = 1000
PROBLEMS_KEPT = 100
PROTOCOL_ARGUMENTS = ("verb", "metadataPrefix", "set", "from", "until", "identifier", "resumptionToken")
PROGRESS = ("begun_on", "token", "restarted", "added", "changed", "deleted", "refused", "problems")
# Every repository understands days. The overlap covers clocks and time zones, and unchanged records cost nothing.
OVERLAP = timedelta(days=1)


def active_repositories() -> QuerySet[Repository]:
    return Repository.objects.filter(collection__standing__gte=Standing.HIDDEN).select_related("collection")


def add_repository(
    collection: Collection, url: str, set_spec: str = "", metadata_prefix: str = "", every_days: int | None = None
) -> Repository:
    """The URL may be any request to the repository, as copied from a browser."""
    parts = urlsplit(url.strip())
    query = dict(parse_qsl(parts.query))
    own = urlencode({name: value for name, value in query.items() if name not in PROTOCOL_ARGUMENTS})
    repository, _created = Repository.objects.update_or_create(
        collection=collection,
        url=parts._replace(query=own, fragment="").geturl(),
        set_spec=(set_spec or query.get("set", ""))[:200],
        metadata_prefix=(metadata_prefix or query.get("metadataPrefix", "oai_dc"))[:50],
        defaults={} if every_days is None else {"every_days": every_days},
    )
    return repository


@transaction.atomic
def begin(repository: Repository, everything: bool = False) -> None:
    """Make a harvest due. One that was cut short goes on, unless `everything` asks for all records anew."""
    repository.refresh_from_db(from_queryset=Repository.objects.select_for_update())
    if everything:
        repository.complete_to = None
    if everything or not repository.token:
        for name in PROGRESS:
            setattr(repository, name, Repository._meta.get_field(name).get_default())  # type: ignore[union-attr]
    repository.running, repository.due_at, repository.error = True, timezone.now(), ""
    repository.save()


def stop(repository: Repository, error: str = "") -> None:
    """Leave off until the next request or scheduled time, keeping the place reached."""
    due_at = timezone.now() + timedelta(days=repository.every_days) if repository.every_days else None
    Repository.objects.filter(id=repository.id).update(running=False, due_at=due_at, error=error)


def harvest(
    id: int, pages: int | None = None, wait: bool = True, progress: Callable[[int], object] = lambda count: None
) -> bool:
    """Take pages of a harvest that has begun. Returns whether more are ready. Link the records afterwards."""
    with lock(f"repository-{id}", wait) as alone:
        seen: set[int] = set()
        while alone and (repository := active_repositories().filter(id=id, running=True).first()):
            if len(seen) == pages:
                return True
            try:
                page = _next_page(repository)
                if (signature := hash((page.token, repository.restarted, *page.records))) in seen:
                    Repository.objects.filter(id=id).update(token="")
                    raise FetchError(_("The repository sends the same page again and again."))
                seen.add(signature)
                _take(repository, page)
                progress(len(page.records))
            except Busy as busy:
                Repository.objects.filter(id=id, running=True).update(due_at=busy.retry_at, error=str(busy))
                break
            except FetchError as error:
                stop(repository, str(error))
    return False


def _next_page(repository: Repository) -> "Page":
    from portal.harvest.protocol import TokenExpired, list_records  # loads a library for each format

    if repository.token:
        try:
            return list_records(repository.url, {"resumptionToken": repository.token}, LIMITS)
        except TokenExpired:
            if repository.restarted:
                Repository.objects.filter(id=repository.id).update(token="")
                raise
            repository.restarted, repository.refused, repository.problems = True, 0, []
    since = (repository.complete_to - OVERLAP).isoformat() if repository.complete_to else ""
    arguments = {"metadataPrefix": repository.metadata_prefix, "set": repository.set_spec, "from": since}
    return list_records(repository.url, arguments, LIMITS)


def _take(repository: Repository, page: "Page") -> None:
    from portal.ingest.keyed import put_records

    name = f"{urlsplit(repository.url).hostname} {timezone.localtime():%Y-%m-%d %H.%M.%S}"
    for chunk in chunks(page.records.items(), RECORDS_AT_ONCE):
        # Identifiers should be unique worldwide, but many repositories keep their software's default prefix.
        changes = put_records(repository.collection, name, {f"{repository.url} {id}": record for id, record in chunk})
        repository.added += changes.added
        repository.changed += changes.changed
        repository.deleted += changes.deleted
    repository.refused += len(page.problems)
    repository.problems = [*repository.problems, *map(str, page.problems)][:PROBLEMS_KEPT]
    repository.begun_on = repository.begun_on or page.day or timezone.now().date()
    # Matches nothing if a librarian has meanwhile asked for everything anew.
    row = Repository.objects.filter(id=repository.id, token=repository.token, complete_to=repository.complete_to)
    repository.token = page.token
    fields = {name: getattr(repository, name) for name in PROGRESS} | {"error": ""}
    if not page.token:
        fields |= {"complete_to": repository.begun_on, "finished_at": timezone.now()}
    with transaction.atomic():
        if row.update(**fields) and not page.token:
            stop(repository)
