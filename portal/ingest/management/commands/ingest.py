import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from extraction.catalogues import Layout, is_table
from extraction.catalogues.columns import COLUMN_FIELDS, field_named
from portal.catalogue.models import Collection, Source, Upload
from portal.ingest import console
from portal.ingest.adding import Refusal, add_file
from portal.ingest.archives import SIGNATURE, is_clutter, seekable_copy, tidy_name
from portal.ingest.states import choose_columns
from portal.management import LibraryCommand
from portal.streams import print_problem

SUFFIXES = {b"%PDF": ".pdf", b"{\\rt": ".rtf", b"%!PS": ".ps", b"AT&T": ".djvu", SIGNATURE: ""}


def column(argument: str) -> tuple[str, str]:
    label, equals, name = argument.rpartition("=")
    if not equals or (name and not field_named(name)):
        raise ArgumentTypeError(f"write HEADER=FIELD, with one of: {', '.join(sorted(COLUMN_FIELDS))}")
    return label.strip(), field_named(name)


class Command(LibraryCommand):
    help = "Store, read, link and index documents, catalogue records, folders and ZIP archives."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help='"-" for standard input')
        parser.add_argument("--collection", default="Library", metavar="NAME", help="default: %(default)s")
        parser.add_argument(
            "--column",
            action="append",
            type=column,
            metavar="HEADER=FIELD",
            help="what a table's column holds; without FIELD it is ignored",
        )
        parser.add_argument("--no-header", action="store_true", help="tables have none: name columns 1, 2, ...")

    def handle(self, *args: Any, **options: Any) -> None:
        collection = console.open_collection(options["collection"])
        self.failed = 0
        stored = []
        with console.progress_bar("Storing", "files") as bar:
            for given in options["paths"]:
                for path, name in [("-", "")] if given == "-" else self.files_under(Path(given)):
                    for shown, upload in self.store(collection, path, name):
                        stored.append((shown, upload.source))
                        bar.update()
        if options["column"] or options["no_header"]:
            layout = Layout(dict(options["column"] or []), headed=not options["no_header"])
            for source in {source for _, source in stored if is_table(source.path)}:
                choose_columns(source, layout)
                source.refresh_from_db()
        console.read_and_link(source.id for _, source in stored)
        self.report(collection, stored)

    def store(self, collection: Collection, path: Path | str, name: str) -> Iterator[tuple[str, Upload]]:
        try:
            with ExitStack() as files:
                content = files.enter_context(path.open("rb")) if isinstance(path, Path) else sys.stdin.buffer
                if not name or not content.seekable():
                    content = files.enter_context(seekable_copy(content))
                    name = "standard input" + SUFFIXES.get(content.read(4), ".txt")
                    content.seek(0)
                for result in add_file(collection, name, content):
                    shown = f"{path}{result.name.removeprefix(tidy_name(name))}"
                    if isinstance(result, Refusal):
                        self.fail(shown, result.cause)
                    else:
                        yield shown, result
        except OSError as error:
            self.fail(path, f"{error.strerror}.")

    def files_under(self, path: Path) -> Iterator[tuple[Path, str]]:
        """The file itself, or a folder's files but for hidden ones, each with the name to store it under."""
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises in a folder that may not be read
            yield path, path.name
            return
        for folder, folders, names in os.walk(path, onerror=lambda e: self.fail(e.filename, f"{e.strerror}.")):
            folders[:] = sorted(name for name in folders if not is_clutter(name))
            for file in (Path(folder, name) for name in sorted(names)):
                name = str(file.relative_to(path))
                if not is_clutter(name) and (file.is_file() or not file.exists()):
                    yield file, name

    def report(self, collection: Collection, stored: list[tuple[str, Source]]) -> None:
        before = {source.id: source.state for _, source in reversed(stored)}
        after = {source.id: source for source in console.outcomes({s.id: shown for shown, s in reversed(stored)})}
        failed = sum(console.has_failed(after[source.id]) for _, source in stored)
        added = [s for s in after.values() if before[s.id] != Source.State.DONE and not console.has_failed(s)]
        repeated = len(stored) - failed - len(added)
        summary = f"{collection}: {len(added)} added, {repeated} already in the library, {self.failed + failed} failed"
        records = sum(source.record_file.records for source in added if hasattr(source, "record_file"))
        refused = sum(map(console.refused_records, after.values()))
        self.stdout.write(summary + (f"; {records} records imported, {refused} refused" if records or refused else ""))
        if self.failed or failed or refused:
            sys.exit(1)

    def fail(self, path: object, cause: object) -> None:
        self.failed += 1
        print_problem(path, cause)
