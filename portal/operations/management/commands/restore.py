from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from portal.catalogue.catching_up import catch_up
from portal.lookups.models import Service
from portal.management import LibraryCommand, migrate
from portal.operations.backups import BackupError, restore


class Command(LibraryCommand):
    help = "Load a backup into an empty library, on either stack."
    migrates_first = False  # the backup's own migrations come first

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            restore(options["file"])
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}.") from error
        except BackupError as error:
            raise CommandError(f"{options['file']}: {error}") from error
        migrate()
        catch_up()
        for service in Service.objects.all():
            if service.has_lost_key:
                self.stderr.write(f"A backup holds no API keys. Enter the key of {service} again, at /lookups/.")
        self.stdout.write(f"Restored {options['file']}")
