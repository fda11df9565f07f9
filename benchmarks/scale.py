"""Throughput, memory, disk and link accuracy of `ingest`, on real records that cite each other in damaged strings.

    CITARIUM_HOME=NEW_FOLDER python -m benchmarks.scale pool.jsonl.gz [--works 230000]

It runs on whichever stack the environment names.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

import orjson

from benchmarks.library import Edges, generate_citations, read_pool
from extraction.record import Record, name_text
from portal.cli import load_django
from training.linking.citing import cited, printed

MANAGE = Path(__file__).parents[1] / "manage.py"


def write_records(path: Path, records: dict[int, Record], edges: Edges) -> None:
    chance = Random(0)
    references = defaultdict(list)
    for citing, target in edges:
        view: Any = cited(dict(records[target]), chance)
        references[citing].append({"raw": view.get("raw") or printed(view, chance)})
    path.write_bytes(
        b"\n".join(orjson.dumps(record | {"references": references[id]}) for id, record in records.items())
    )


def ingest(path: Path) -> dict[str, float]:
    started = time.monotonic()
    process = subprocess.Popen([sys.executable, MANAGE, "ingest", path], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    figures = {"seconds": time.monotonic() - started, "cpu_seconds": usage.ru_utime + usage.ru_stime}
    return figures | {"peak_mb": usage.ru_maxrss / 1024}


def accuracy(edges: Edges) -> dict[str, float]:
    """The shares of references in the work of the record that they were printed from, and in another record's."""
    from portal.catalogue.models import Mention

    work_of = dict(Mention.objects.describing().values_list("position", "work"))
    found: Iterable[int] = (
        Mention.objects.exclude(cited_in=None).order_by("cited_in__position", "position").values_list("work", flat=True)
    )
    pairs = [(work, work_of.get(target)) for work, (_, target) in zip(found, edges, strict=True)]
    held = set(work_of.values())
    right = sum(work == wanted for work, wanted in pairs)
    wrong = sum(work != wanted and work in held for work, wanted in pairs)
    return {"right": right / len(pairs), "wrong": wrong / len(pairs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pool", type=Path)
    parser.add_argument("--works", type=int, default=230_000)
    args = parser.parse_args()
    if not (home := os.environ.get("CITARIUM_HOME")) or any(Path(home).glob("files/*")):
        parser.error("Point CITARIUM_HOME at a new folder.")
    records = read_pool(args.pool, args.works)
    edges = generate_citations(records, {id: list(map(name_text, r.get("author", []))) for id, r in records.items()})
    with tempfile.TemporaryDirectory() as folder:
        library, paper = Path(folder, "library.jsonl"), Path(folder, "paper.jsonl")
        write_records(library, records, edges)
        figures = ingest(library)
        figures["references_per_second"] = len(edges) / figures["seconds"]
        figures["disk_mb"] = sum(path.stat().st_size for path in Path(home).rglob("*")) / 2**20
        load_django()
        figures |= accuracy(edges)

        chance = Random(1)
        listed = [{"raw": printed(dict(records[target]), chance)} for _, target in chance.sample(edges, 40)]
        paper.write_bytes(orjson.dumps({"title": "One more paper, which cites forty others", "references": listed}))
        figures |= {f"one_paper_{name}": value for name, value in ingest(paper).items()}
    print(orjson.dumps({"works": len(records), "references": len(edges)} | figures).decode())


if __name__ == "__main__":
    main()
