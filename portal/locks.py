"""Locks shared by all processes of a library, and released when their holder dies."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout


@contextmanager
def lock(name: str, wait: bool = True) -> Iterator[bool]:
    """Hold the named lock. With `wait=False` it yields False at once if another holds it."""
    backend = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    with backend(name, wait) as acquired:
        yield acquired


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[bool]:
    key = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT true, pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", [key])
        acquired = cursor.fetchone()[0]
    try:
        yield acquired
    finally:
        if acquired:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[bool]:
    file_lock = FileLock(settings.HOME / "locks" / name)
    try:
        file_lock.acquire(blocking=wait)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        file_lock.release()
