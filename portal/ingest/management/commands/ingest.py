import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from extraction.errors import UnreadableFile
from portal.bulk import chunks, rows_where
from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Collection, Mention, Source, Upload
from portal.ingest.reading import read_sources
from portal.ingest.storing import store_file
from portal.management import LibraryCommand
from portal.streams import print_problem

FILES_AT_ONCE = 500


class Command(LibraryCommand):
    help = "Store, read, link and index files and folders."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--collection", default="Library", metavar="NAME", help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        collection, _ = Collection.objects.get_or_create(name=options["collection"])
        self.failed = 0
        uploads = dict(self.store(collection, options["paths"]))
        ids = sorted({upload.source_id for upload in uploads.values()})
        with tqdm(desc="Reading", total=len(ids), unit=" files", disable=None, leave=False) as bar:
            for chunk in chunks(ids, FILES_AT_ONCE):
                for _source in read_sources(chunk):
                    bar.update()
        waiting = Mention.objects.filter(work=None).count()
        with tqdm(desc="Linking", total=waiting, unit=" records", disable=None, leave=False) as bar:
            include_waiting(bar.update)
        catch_up()
        self.report(uploads, collection)
        if self.failed:
            sys.exit(1)

    def store(self, collection: Collection, paths: list[Path]) -> Iterator[tuple[Path, Upload]]:
        for path, name in (found for given in paths for found in files_under(given)):
            try:
                with path.open("rb") as content:
                    yield path, store_file(collection, name, content)
            except OSError as error:
                self.fail(path, f"{error.strerror}.")
            except UnreadableFile as error:
                self.fail(path, error)

    def report(self, uploads: dict[Path, Upload], collection: Collection) -> None:
        sources = {s.id: s for s in rows_where(Source.objects.all(), "id", {u.source_id for u in uploads.values()})}
        added = repeated = 0
        for path, upload in uploads.items():
            source = sources[upload.source_id]
            if source.state != Source.State.DONE:
                self.fail(path, source.error or source.get_state_display())
                continue
            for warning in source.warnings:
                print_problem(path, f"warning: {warning}")
            repeated += upload.repeat
            added += not upload.repeat
        self.stdout.write(f"{collection}: {added} added, {repeated} already in the library, {self.failed} failed")

    def fail(self, path: Path, cause: object) -> None:
        self.failed += 1
        print_problem(path, cause)


def files_under(path: Path) -> Iterator[tuple[Path, str]]:
    """The file itself, or a folder's files but for hidden ones, each with the name to store it under."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(path.parent if file == path else path)
        if file == path or (file.is_file() and not any(part.startswith(".") for part in name.parts)):
            yield file, os.fsencode(name).decode(errors="replace")
