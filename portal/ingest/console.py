"""What the commands that bring things in have in common: doing the work in place of a worker, and reporting it."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from extraction.isolation import usable_cores
from portal.bulk import chunks, rows_where
from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Collection, Mention, Source
from portal.ingest.collections import UnusableName, collection_named
from portal.ingest.reading import read_sources
from portal.streams import print_problem

FILES_AT_ONCE = 500


def progress_bar(action: str, unit: str, total: int | None = None) -> Any:
    return tqdm(desc=action, total=total, unit=f" {unit}", disable=None, leave=False)


def open_collection(name: str) -> Collection:
    try:
        return collection_named(name)
    except UnusableName as error:
        raise CommandError(str(error), returncode=2) from error


def read_and_link(sources: Iterable[int]) -> None:
    ids = sorted(set(sources))
    with progress_bar("Reading", "files", len(ids)) as files, progress_bar("Importing", "records") as records:
        for chunk in chunks(ids, FILES_AT_ONCE):
            for _source in read_sources(chunk, records.update):
                files.update()
    with progress_bar("Linking", "records", Mention.objects.filter(work=None).count()) as bar:
        try:
            include_waiting(bar.update, usable_cores())
        except BrokenExecutor as error:
            raise CommandError("A linking process was killed, perhaps for memory. Run the command again.") from error
    catch_up()


def outcomes(names: Mapping[int, str]) -> Iterator[Source]:
    """Print what was wrong with each named source, and yield it."""
    for source in rows_where(Source.objects.select_related("record_file").order_by("id"), "id", names):
        name, file = names[source.id], getattr(source, "record_file", None)
        for warning in source.warnings:
            print_problem(name, f"warning: {warning}")
        problems = file.problems if file else []
        if source.state != Source.State.DONE or source.error:
            problems = dict.fromkeys([*problems, source.error or source.get_state_display()])
        for problem in problems:
            print_problem(name, problem)
        if file and file.refused > len(file.problems):
            print_problem(name, f"{file.refused - len(file.problems)} more records were refused.")
        yield source


def has_failed(source: Source) -> bool:
    return source.state != Source.State.DONE or bool(source.error)


def refused_records(source: Source) -> int:
    return source.record_file.refused if hasattr(source, "record_file") else 0
