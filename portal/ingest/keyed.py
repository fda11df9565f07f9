"""Records that have an outside identifier, and whose later versions replace the earlier ones."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO

import orjson
from django.contrib.auth.models import User
from django.utils import timezone

from extraction.record import Record
from portal.bulk import rows_where
from portal.catalogue.changes import graph_change
from portal.catalogue.models import Collection, Origin, Source
from portal.catalogue.refresh import refresh_works
from portal.ingest.mentions import add_mentions, detach_mentions, revise_mentions
from portal.ingest.models import KeyedRecord, RecordFile
from portal.ingest.pairing import is_alike
from portal.ingest.records import completed
from portal.ingest.storing import store_file

MAX_KEY = 500  # characters that a database's index takes in any alphabet


@dataclass(frozen=True)
class Changes:
    added: int = 0
    changed: int = 0
    deleted: int = 0


def put_records(
    collection: Collection, name: str, records: Mapping[str, Record | None], user: User | None = None
) -> Changes:
    """Add records to a collection by key, replacing earlier versions; None deletes. All or nothing, and repeatable.

    The records must be normalised (`extraction.catalogues.normal`), and few enough for one transaction: a thousand,
    say. What is new in them is kept as a file called `name`. Follow it with `tasks.link`, or `include_waiting`.
    """
    records = {_short(key): record for key, record in records.items()}
    # Parsing is slow, so it is done before taking the lock, and only for what seems new.
    candidates = _news(records, _known(collection, records))
    if not candidates:
        return Changes()
    present = {key: record for key, record in candidates.items() if record}
    versions = dict(zip(present, completed(list(present.values())), strict=True))
    with graph_change():
        known = _known(collection, candidates)
        news = _news(candidates, known)
        if not news:
            return Changes()
        source = _store(collection, name, news, user)
        fresh = {at: key for at, key in enumerate(news, 1) if key not in known}
        mentions = add_mentions(source, {at: versions[key] for at, key in fresh.items()}, Origin.RECORD)
        KeyedRecord.objects.bulk_create(
            KeyedRecord(collection=collection, key=key, mention=mention, digest=_digest(news[key]))
            for key, mention in zip(fresh.values(), mentions, strict=True)
        )
        _replace([known[key] for key in news if key in known], news, versions)
    deleted = sum(record is None for record in news.values())
    return Changes(len(fresh), len(news) - len(fresh) - deleted, deleted)


def _short(key: str) -> str:
    return key if len(key) <= MAX_KEY else hashlib.sha256(key.encode()).hexdigest()


def _digest(record: Record | None) -> str:
    return hashlib.sha256(orjson.dumps(record, option=orjson.OPT_SORT_KEYS)).hexdigest() if record else ""


def _known(collection: Collection, keys: Mapping[str, object]) -> dict[str, KeyedRecord]:
    rows = KeyedRecord.objects.filter(collection=collection).select_related("mention")
    return {row.key: row for row in rows_where(rows, "key", keys)}


def _news(records: Mapping[str, Record | None], known: dict[str, KeyedRecord]) -> dict[str, Record | None]:
    return {key: new for key, new in records.items() if _digest(new) != (known[key].digest if key in known else "")}


def _store(collection: Collection, name: str, news: dict[str, Record | None], user: User | None) -> Source:
    received = timezone.now()  # makes the file unlike any other, so that no two collections share its mentions
    rows = ({**(record or {"deleted": True}), "id": key, "received": received} for key, record in news.items())
    content = b"".join(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    source = store_file(collection, f"{name}.jsonl", BytesIO(content), user).source
    source.state = Source.State.LINKING
    source.save(update_fields=["state"])
    references = sum(len(record.get("references", [])) for record in news.values() if record)
    RecordFile.objects.create(source=source, keyed=True, records=len(news), references=references)
    return source


def _replace(rows: list[KeyedRecord], news: dict[str, Record | None], versions: dict[str, Record]) -> None:
    """A mention stays with the batch that first brought it, so that what librarians did to either still holds."""
    flipped = []
    for row in rows:
        deleted = news[row.key] is None
        if (deleted and not row.mention.removed) or (row.withdrawn and not deleted):
            row.withdrawn = row.mention.removed = deleted
            row.mention.save(update_fields=["removed"])
            flipped.append(row.mention)
        row.digest = _digest(news[row.key])
        row.save()
    revised = [(row.mention, versions[row.key]) for row in rows if row.key in versions]
    revise_mentions(revised)
    detach_mentions(mention for mention, record in revised if not is_alike(mention.record, record))
    cited = (work for mention in flipped for work in mention.references.values_list("work", flat=True))
    refresh_works({work for work in (*cited, *(mention.work_id for mention in flipped)) if work})
    sources = {mention.source_id for mention, _ in revised}
    Source.objects.filter(id__in=sources, state=Source.State.DONE).update(state=Source.State.LINKING)
