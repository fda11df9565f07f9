"""The processes of a running portal."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL

from django.conf import settings

from portal.locks import lock

STOP_SECONDS = 2


def create_embedded_queue() -> None:
    """Before the processes start: two that make its tables at once would clash."""
    with lock("queue"):
        if settings.CELERY_BROKER_URL.endswith(str(settings.EMBEDDED_QUEUE)) and not settings.EMBEDDED_QUEUE.exists():
            from portal.queue import declare_queue  # Celery is slow to import, and later starts need none of it here

            declare_queue()


def web_command(socket_fd: int) -> list[str]:
    workers = os.environ.get("CITARIUM_WEB_WORKERS") or str(min(os.cpu_count() or 1, 4))
    options = [f"--bind=fd://{socket_fd}", f"--workers={workers}", "--threads=4", "--preload", "--log-level=warning"]
    options.append("--limit-request-line=8190")  # the longest query fits, at six bytes for a Cyrillic letter
    # -P keeps the current folder, which may hold anything, off the import path.
    return [sys.executable, "-P", "-m", "gunicorn", *options, "--no-control-socket", "portal.wsgi"]


def worker_command(processes: int | None = None) -> list[str]:
    # The schedule only repeats tasks that are safe to repeat, so each worker keeps its own, in memory.
    schedule = ["--beat", "--scheduler=celery.beat:Scheduler"]
    solitary = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    options = [*schedule, *solitary, *([f"--concurrency={processes}"] if processes else [])]
    python = [sys.executable, "-P", "-Wignore:You're running the worker with superuser"]  # see warn_if_root
    return [*python, "-m", "celery", "--quiet", "--app=portal.queue", "worker", *options]


def warn_if_root() -> None:
    """In place of Celery's warning, which advises an option that Citarium does not have."""
    if os.geteuid() == 0:
        print("Warning: Citarium opens uploaded files, so run it as a user other than root.", file=sys.stderr)


@contextmanager
def running(command: list[str], pass_fds: tuple[int, ...] = ()) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command, and on leaving stop it together with everything that it started."""
    # Django's checks would have a worker load every page.
    environment = os.environ | {"PYTHONPATH": str(settings.PACKAGE.parent), "CELERY_SKIP_CHECKS": "1"}
    process = subprocess.Popen(
        command, env=environment, pass_fds=pass_fds, stdin=DEVNULL, stdout=DEVNULL, process_group=0
    )
    # Its input closes when this process dies, even by SIGKILL, and then it ends the command too.
    guard = ["sh", "-c", f"read line; kill -s KILL -- -{process.pid}"]
    watchdog = subprocess.Popen(guard, stdin=subprocess.PIPE, stderr=DEVNULL, process_group=0)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            process.wait(STOP_SECONDS)
        watchdog.communicate()  # unfinished work is resumed at the next start
        process.wait()


def interrupt_on_termination() -> None:
    """Treat a service manager's stop, and a closed terminal, like Ctrl-C."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
