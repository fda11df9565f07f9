"""The one lock and transaction under which the graph changes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from django.db import transaction

from portal.locks import lock

_locked = ContextVar("locked", default=False)
_changing = ContextVar("changing", default=False)


@contextmanager
def graph_lock() -> Iterator[None]:
    """Keep the graph as it is, while other tables stay writable. A nested use joins the outer one."""
    with ExitStack() as held:
        if not _locked.get():
            # Waiting at a gate gives a librarian the next turn, which an ingest would take again and again.
            with lock("graph-gate"):
                held.enter_context(lock("graph"))
            held.callback(_locked.reset, _locked.set(True))
        yield


@contextmanager
def graph_change() -> Iterator[None]:
    """Change the graph, all or nothing, while nobody else does. A nested use joins the outer one."""
    with graph_lock(), ExitStack() as held:
        if not _changing.get():
            held.enter_context(transaction.atomic(durable=True))  # the commit must come before the lock is released
            held.callback(_changing.reset, _changing.set(True))
        yield
