"""Importing a stored file of catalogue records, in short transactions that can be repeated."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import cast

from extraction.catalogues import Entry, Layout, Problem, is_table, read_records
from extraction.errors import UnreadableFile
from extraction.isolation import isolated
from extraction.record import Record
from linking.forms import with_parsed_fields
from portal.catalogue.changes import graph_change
from portal.catalogue.models import Mention, Origin, Source
from portal.desk.learning.store import use_adapted_lexicon
from portal.ingest.mentions import add_mentions, detach_mentions, discard_mentions, revise_mentions, without_references
from portal.ingest.models import RecordFile
from portal.ingest.pairing import is_alike
from portal.ingest.states import UNREAD, finish

logger = logging.getLogger(__name__)

BATCH_MENTIONS = 2000
PROBLEMS_KEPT = 1000
WARNINGS_KEPT = 20
NO_RECORDS = "This file holds no records."


class Overtaken(Exception):
    """The import was cancelled, begun afresh or finished by another process."""


def import_records(source: Source, progress: Callable[[int], object] = lambda count: None) -> None:
    """Go on from the last batch that was saved."""
    file, _ = RecordFile.objects.update_or_create(source=source, defaults={"table": is_table(source.path)})
    done, failure = file.entries, None
    earlier = defaultdict(list)
    for position, id in source.mentions.describing().filter(position__gt=done).values_list("position", "id"):
        earlier[position].append(id)
    use_adapted_lexicon()
    try:
        try:
            entries = _guarded(islice(read_records(source.path, Layout(**file.layout)), done, None))
            for batch in isolated(map(_parsed, _batches(entries))):
                _save_batch(file, done, batch, earlier)
                done += len(batch)
                progress(len(batch))
        except UnreadableFile as error:
            failure = error
        with graph_change():
            source, file = _current(file, done)
            if not failure:
                discard_mentions(source.mentions.describing().filter(position__gt=done))
            if not failure and not file.records:
                failure = UnreadableFile(file.problems[0]) if file.problems else None
                source.warnings = [] if failure else [NO_RECORDS]
            finish(source, failure)
    except Overtaken:
        logger.info("Importing %s was overtaken", source)


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += 1 if isinstance(entry, Problem) else 1 + len(entry.get("references", []))
        if size >= BATCH_MENTIONS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parsed(batch: list[Entry]) -> list[Entry]:
    records = iter(_with_parsed_references([entry for entry in batch if not isinstance(entry, Problem)]))
    return [entry if isinstance(entry, Problem) else next(records) for entry in batch]


def _guarded(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Or a file that trips a reader would be tried again by every sweep."""
    try:
        yield from entries
    except UnreadableFile:
        raise
    except Exception as error:
        logger.exception("A reader of records failed")
        yield Problem("the rest of the file", f"Reading it failed: {error!r}.")


def _current(file: RecordFile, done: int) -> tuple[Source, RecordFile]:
    source = Source.objects.select_for_update().get(id=file.source_id)
    stored = RecordFile.objects.get(source=source)
    if source.state not in UNREAD or stored.layout != file.layout or stored.entries < done:
        raise Overtaken
    return source, stored


def _save_batch(file: RecordFile, done: int, batch: list[Entry], earlier: dict[int, list[int]]) -> None:
    good = {position: entry for position, entry in enumerate(batch, done + 1) if not isinstance(entry, Problem)}
    records = {position: _for_storing(record) for position, record in good.items()}
    with graph_change():
        source, file = _current(file, done)
        if file.entries > done:  # another process saved this batch
            return
        positions = range(done + 1, done + len(batch) + 1)
        _write(
            source, records, [id for at in positions for id in earlier.get(at, [])], columns_chosen=bool(file.layout)
        )
        problems = [str(entry) for entry in batch if isinstance(entry, Problem)]
        file.records += len(records)
        file.references += sum(len(record.get("references", [])) for record in records.values())
        file.refused += len(problems)
        file.problems = (file.problems + problems)[:PROBLEMS_KEPT]
        file.save()
        warnings = [warning for record in good.values() for warning in record.get("warnings", [])]
        source.warnings = (source.warnings + warnings)[:WARNINGS_KEPT]
        source.save(update_fields=["warnings"])


def completed(records: Sequence[Record]) -> list[Record]:
    """The records as they are stored: what has only `raw` is parsed, and what concerns only the file is dropped."""
    use_adapted_lexicon()
    return list(map(_for_storing, _with_parsed_references(records)))


def _with_parsed_references(records: Sequence[Record]) -> list[Record]:
    cited = iter(with_parsed_fields([cited for record in records for cited in record.get("references", [])]))
    return [
        record | {"references": list(islice(cited, len(record.get("references", []))))}
        for record in with_parsed_fields(records)
    ]


def _for_storing(record: Record) -> Record:
    return cast(Record, {field: value for field, value in record.items() if field not in ("id", "warnings")})


def _write(source: Source, records: dict[int, Record], earlier: list[int], columns_chosen: bool) -> None:
    """A file that is read again has `earlier` mentions at these positions."""
    new, versions, gone = dict(records), [], []
    for mention in Mention.objects.filter(id__in=earlier).order_by("-id"):
        record = new.get(mention.position)
        if record is None or ((mention.decided or mention.removed) and not is_alike(mention.record, record)):
            gone.append(mention)
        else:
            versions.append((mention, new.pop(mention.position)))
    add_mentions(source, new, Origin.RECORD)
    discard_mentions(gone)
    if versions:
        revise_mentions(versions)
        detach_mentions(
            mention
            for mention, record in versions
            if (
                mention.record != without_references(record) if columns_chosen else not is_alike(mention.record, record)
            )
        )
