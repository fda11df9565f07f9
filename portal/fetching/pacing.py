"""Spacing the requests to each server, across all of a library's processes."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from portal.fetching.errors import Busy
from portal.locks import lock


@contextmanager
def _schedule(server: str) -> Iterator[tuple[Path, float]]:
    """The file that holds the time before which a server is not to be asked, and that time."""
    folder = settings.HOME / "fetching"
    folder.mkdir(exist_ok=True)
    file = folder / hashlib.sha256(server.encode()).hexdigest()[:32]
    with lock("fetching"):
        file.touch()
        yield file, float(file.read_text() or 0)


def wait_turn(server: str, interval: float, patience: float) -> None:
    with _schedule(server) as (file, free_at):
        now = time.time()
        if free_at > now + max(patience, interval):
            raise Busy(datetime.fromtimestamp(free_at, UTC))
        file.write_text(str(max(free_at, now) + interval))
    time.sleep(max(free_at - now, 0))


def leave_alone(server: str, seconds: float) -> datetime:
    with _schedule(server) as (file, free_at):
        free_at = max(free_at, time.time() + seconds)
        file.write_text(str(free_at))
    return datetime.fromtimestamp(free_at, UTC)
