"""The one lock and transaction under which the graph changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

from portal.locks import lock

_changing = ContextVar("changing", default=False)


@contextmanager
def graph_change(before: Callable[[], None] | None = None) -> Iterator[None]:
    """Change the graph, all or nothing, while nobody else does. A nested use joins the outer one.

    `before` runs under the lock but outside the transaction.
    """
    if _changing.get():
        yield
        return
    with lock("graph"):
        if before:
            before()
        token = _changing.set(True)
        try:
            # Durable, because the lock must not be released before the commit.
            with transaction.atomic(durable=True):
                yield
        finally:
            _changing.reset(token)
