from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import CommandError

from portal.management import LibraryCommand
from portal.operations.processes import (
    create_embedded_queue,
    interrupt_on_termination,
    running,
    warn_if_root,
    worker_command,
)


class Command(LibraryCommand):
    help = "Run a worker alone. Any number may share a library."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--processes", type=int, metavar="N", help="default: one for each core")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["processes"] is not None and options["processes"] < 1:
            raise CommandError("--processes must be 1 or more.", returncode=2)
        warn_if_root()
        create_embedded_queue()
        interrupt_on_termination()
        with suppress(KeyboardInterrupt), running(worker_command(options["processes"])) as worker:
            worker.wait()
            raise CommandError("The worker stopped; its last words are above.")
