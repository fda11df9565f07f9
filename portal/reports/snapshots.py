"""The graph's arrays on disk, and in each process's memory.

A reader lays over the stored arrays the changes made since: those that the follower has noted beside them, and those
that it has yet to take in. So its figures are always those of the database, and it never writes or waits for a writer.
"""

import secrets
from dataclasses import dataclass
from threading import Lock
from zipfile import BadZipFile

import numpy as np
from django.db.models import Max

from portal.reports.following import LARGEST_PATCH, follower
from portal.reports.graph import Graph, Numbers
from portal.reports.models import Snapshot


@dataclass(frozen=True)
class _Loaded:
    name: str
    graph: Graph
    later: int = 0  # how many of the snapshot's later notices the graph has
    last_notice: int = 0  # of those that it has had straight from the follower's queue


_loaded: _Loaded | None = None
_loading = Lock()


def current_graph() -> Graph:
    global _loaded
    with _loading:
        while stored := Snapshot.objects.first():
            known = _loaded if _loaded and _loaded.name == stored.name else _Loaded(stored.name, _load(stored))
            news = dict(follower.notices().filter(id__gt=known.last_notice).values_list("id", "item"))
            # If the follower took in a batch meanwhile, it has deleted notices that this reading needs.
            if Snapshot.objects.values_list("name", "later").first() == (stored.name, stored.later):
                unseen = {work for id, work in stored.later[known.later :] if id > known.last_notice}
                graph = _updated(known.graph, unseen.union(news.values()))
                _loaded = _Loaded(stored.name, graph, len(stored.later), max(news, default=known.last_notice))
                return _loaded.graph
    return Graph.read()


def stale_tables() -> list[str]:
    """The tables in which the arrays differ from the database: none, unless a change went unannounced."""

    def in_order(table: Numbers) -> Numbers:
        return table[:, np.lexsort(table)]

    shown, true = current_graph().tables, Graph.read().tables
    return [name for name in true if not np.array_equal(in_order(shown[name]), in_order(true[name]))]


def rebuild() -> None:
    last_notice = follower.notices().aggregate(last=Max("id", default=0))["last"]
    _store(Graph.read())
    follower.notices().filter(id__lte=last_notice).delete()


def patch(stored: Snapshot, works: list[int]) -> None:
    _store(_load(stored).patched({*works, *(work for _, work in stored.later)}))


def _updated(graph: Graph, works: set[int]) -> Graph:
    if not works:
        return graph
    return graph.patched(works) if len(works) <= LARGEST_PATCH else Graph.read()


def _load(stored: Snapshot) -> Graph:
    try:
        with stored.path.open("rb") as file, np.load(file) as tables:
            return Graph(tables)
    except (OSError, EOFError, KeyError, ValueError, BadZipFile):  # lost or damaged
        return Graph.read()


def _store(graph: Graph) -> None:
    stored = Snapshot(id=1, name=secrets.token_hex(8))
    stored.path.parent.mkdir(exist_ok=True)
    np.savez(stored.path, allow_pickle=False, **{name: table.astype(np.int32) for name, table in graph.tables.items()})
    stored.save()
    for path in set(stored.path.parent.glob("*.npz")) - {stored.path}:
        path.unlink(missing_ok=True)
