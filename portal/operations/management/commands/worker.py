from contextlib import suppress
from typing import Any

from django.core.management import CommandError

from portal.management import LibraryCommand
from portal.operations.processes import create_embedded_queue, interrupt_on_termination, running, worker_command


class Command(LibraryCommand):
    help = "Run a worker alone, with a process for each core. Any number may share a library."

    def handle(self, *args: Any, **options: Any) -> None:
        create_embedded_queue()
        interrupt_on_termination()
        with suppress(KeyboardInterrupt), running(worker_command()) as worker:
            worker.wait()
            raise CommandError("The worker stopped; its last words are above.")
