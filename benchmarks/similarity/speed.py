"""`similar` beside datasketch, as whole commands on one file: the pool's abstracts and the labelled records."""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

import orjson

from benchmarks.similarity import sets

COMMANDS = {"similar": ["manage.py", "similar"], "datasketch": ["-m", "benchmarks.similarity.minhash"]}


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def beside_datasketch(data: Path) -> None:
    labelled, true = sets.citeseerx(data)
    clones = {frozenset(pair) for pair, clone in sets.same_author_labels().items() if clone and "acl:" in pair[0]}
    with NamedTemporaryFile(suffix=".jsonl") as file:
        for record in labelled + sets.pool(data):
            file.write(orjson.dumps({name: record.get(name) for name in ("id", "title", "abstract")}) + b"\n")
        file.flush()
        for name, command in COMMANDS.items():
            before = _cpu_seconds()
            output = subprocess.run([sys.executable, *command, file.name], stdout=subprocess.PIPE, check=True).stdout
            found = {frozenset([row["a"], row["b"]]) for row in map(orjson.loads, output.splitlines())}
            print(
                f"{name}: {_cpu_seconds() - before:.1f} CPU s, {len(found)} pairs, "
                f"{len(found & true)} of {len(true)} in set (a), {len(found & clones)} of {len(clones)} in set (b)"
            )
