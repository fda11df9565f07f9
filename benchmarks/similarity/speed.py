"""`similar` beside datasketch, as whole commands on one file: the pool's abstracts and the labelled records."""

import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

import orjson

from benchmarks.costs import CITARIUM, cost_of
from benchmarks.similarity import sets

COMMANDS: dict[str, tuple[str | Path, ...]] = {
    "similar": (*CITARIUM, "similar"),
    "datasketch": (sys.executable, "-m", "benchmarks.similarity.minhash"),
}


def beside_datasketch(data: Path) -> None:
    labelled, true = sets.citeseerx(data)
    clones = {frozenset(pair) for pair, clone in sets.same_author_labels().items() if clone and "acl:" in pair[0]}
    with NamedTemporaryFile(suffix=".jsonl") as file:
        for record in labelled + sets.pool(data):
            file.write(orjson.dumps({name: record.get(name) for name in ("id", "title", "abstract")}) + b"\n")
        file.flush()
        for name, command in COMMANDS.items():
            cost = cost_of(*command, file.name)
            found = {frozenset([row["a"], row["b"]]) for row in map(orjson.loads, cost.output.splitlines())}
            print(
                f"{name}: {cost.cpu:.1f} CPU s, {len(found)} pairs, "
                f"{len(found & true)} of {len(true)} in set (a), {len(found & clones)} of {len(clones)} in set (b)"
            )
