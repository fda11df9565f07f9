import os
import socket
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from portal.accounts.first_administrator import setup_token
from portal.management import LibraryCommand
from portal.operations.processes import (
    create_embedded_queue,
    interrupt_on_termination,
    running,
    warn_if_root,
    web_command,
    worker_command,
)


class Command(LibraryCommand):
    help = "Run the portal and its worker until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 takes any free port")
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--no-worker", action="store_true", help="leave the queue to `citarium worker`")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            listener = socket.create_server((options["host"], options["port"]), backlog=1024)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot use port {options['port']}: {error}. Choose one with --port.") from error
        warn_if_root()
        create_embedded_queue()
        interrupt_on_termination()
        with suppress(KeyboardInterrupt), listener, ExitStack() as processes:
            processes.enter_context(running(web_command(listener.fileno()), pass_fds=(listener.fileno(),)))
            if not options["no_worker"]:
                processes.enter_context(running(worker_command()))
            self.announce(settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}")
            os.wait()
            raise CommandError("The web server or the worker stopped; its last words are above.")

    def announce(self, address: str) -> None:
        self.stdout.write(f"Citarium is running at {address}/ (Ctrl-C stops it)")
        self.stdout.write(f"The library is kept in {settings.HOME}")
        if token := setup_token():
            path = reverse("set-up", "portal.accounts.urls", [token])  # the whole site is slow to load
            self.stdout.write(f"Create the first administrator at {address}{path}")
        self.stdout.flush()
