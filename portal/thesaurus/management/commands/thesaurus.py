from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from extraction.errors import UnreadableFile
from extraction.keywords.vocabularies import read_vocabulary
from extraction.spaces import single_spaced
from portal.catalogue.catching_up import catch_up
from portal.management import LibraryCommand
from portal.streams import print_problem
from portal.thesaurus.editing import import_thesaurus
from portal.thesaurus.models import Thesaurus


class Command(LibraryCommand):
    help = "Import or update a thesaurus, and index the library by it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="SKOS, CSV, TSV, XLSX or a list of terms")
        parser.add_argument("--name", help="the thesaurus to create or update; by default, the file's name")
        parser.add_argument(
            "--codes", choices=Thesaurus.Codes.values[1:], help="also file works by the codes in this field of theirs"
        )

    def handle(self, *args: Any, file: Path, name: str | None, codes: str | None, **options: Any) -> None:
        try:
            vocabulary = read_vocabulary(file)
        except UnreadableFile as error:
            raise CommandError(f"{file}: {error}") from error
        for warning in vocabulary.warnings:
            print_problem(file, warning)
        done = import_thesaurus((single_spaced(name or "") or file.stem)[:200], vocabulary.concepts, codes or "")
        catch_up()
        self.stdout.write(f"{done.thesaurus}: {done.added} added, {done.changed} changed, {done.kept} kept as edited")
