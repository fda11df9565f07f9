"""The base of the commands that work on a library."""

from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Work
from portal.index.interface import IndexUnavailable
from portal.locks import lock


def migrate() -> None:
    with lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
            if not Work.objects.exists():
                with suppress(IndexUnavailable):
                    catch_up()  # makes the empty indexes, so that search answers during the first ingest


class LibraryCommand(BaseCommand):
    """Creates or upgrades the library first, and reports an outage in one line."""

    migrates_first = True
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates_first:
                migrate()
            return super().execute(*args, **options)
        except OperationalError as error:
            raise CommandError(f"The database failed: {error}. Run the command again when it is back.") from error
        except IndexUnavailable as error:
            raise CommandError(f"The index failed: {error}. Run the command again when it is back.") from error
