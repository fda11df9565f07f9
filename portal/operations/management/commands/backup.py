from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from portal.management import LibraryCommand
from portal.operations.backups import back_up


class Command(LibraryCommand):
    help = "Write the whole library to one file. The portal may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            back_up(options["file"])
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {options['file']}")
