"""Linking's accuracy and speed on the labelled sets.

    python -m benchmarks.linking accuracy DATA [--peers PYTHON] [--sets NAME...]
    python -m benchmarks.linking scale DATA

PYTHON is an interpreter that has splink and bib-dedupe.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations
from pathlib import Path

import orjson

from training.linking.sets import Row, as_record, held_out, read_rows

TRAINED_ON = ("dblp-acm", "dblp-scholar", "digital-work", "russian-twins")
UNSEEN = ("cora", "citeseer-reasoning", "misq", "review-stroke", "review-haematology", "citeseerx-abstracts")
DEDUPE = [sys.executable, str(Path(__file__).parent.parent / "manage.py"), "dedupe"]
PEERS = str(Path(__file__).with_name("linking_peers.py"))


def run(command: list[str], rows: list[Row], tagged: bool = False) -> tuple[list[Hashable], float, float]:
    """Each row's cluster, the CPU seconds and the peak megabytes. With `tagged`, fields stand in for cited strings."""
    order = random.Random(0).sample(range(len(rows)), len(rows))
    with tempfile.NamedTemporaryFile() as given, tempfile.TemporaryFile() as found:
        for i in order:
            row = {name: value for name, value in rows[i].items() if not (tagged and name == "raw")}
            given.write(orjson.dumps({"id": str(i)} | as_record(row), option=orjson.OPT_APPEND_NEWLINE))
        given.flush()
        process = subprocess.Popen([*command, given.name], stdout=found, stderr=subprocess.DEVNULL)
        *_, usage = os.wait4(process.pid, 0)
        found.seek(0)
        clusters = {int(line["id"]): line["cluster"] for line in map(orjson.loads, found)}
    if not clusters:
        raise RuntimeError(f"{' '.join(command)} gave nothing")
    return [clusters.get(i, -i) for i in range(len(rows))], usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def pairs_of(labels: Sequence[Hashable], rows: list[Row]) -> set[tuple[int, int]]:
    members = defaultdict(list)
    for i, label in enumerate(labels):
        members[label].append(i)
    pairs = (pair for listed in members.values() for pair in combinations(listed, 2))
    return {(i, j) for i, j in pairs if rows[i].get("side", 0) != rows[j].get("side", 1)}


def f1(labels: Sequence[Hashable], rows: list[Row], counted: set[str] | None = None) -> float:
    """Pairwise F1. With `counted`, a pair weighs as many of its two records as are in those clusters."""
    true, found = pairs_of([row["cluster"] for row in rows], rows), pairs_of(labels, rows)
    if "labelled" in rows[0]:
        found = {(i, j) for i, j in found if rows[j]["id"] in rows[i]["labelled"]}

    def weight(pairs: set[tuple[int, int]]) -> int:
        return sum(counted is None or rows[end]["cluster"] in counted for pair in pairs for end in pair)

    return 2 * weight(true & found) / (weight(true) + weight(found))


def labelled_rows(folder: Path, name: str) -> list[Row]:
    rows = read_rows(folder, name)
    if name == "russian-twins":  # only its listed pairs are labelled
        partners = defaultdict(set)
        for pair in read_rows(folder, f"{name}.pairs"):
            partners[pair["a"]].add(pair["b"])
            partners[pair["b"]].add(pair["a"])
        rows = [row | {"labelled": partners[row["id"]]} for row in rows]
    return rows


def accuracy(folder: Path, args: argparse.Namespace) -> None:
    for name in args.sets:
        rows = labelled_rows(folder, name)
        labels, seconds, _ = run(DEDUPE, rows)
        unseen = f", held out {f1(labels, rows, held_out(rows)):.3f}" if name in TRAINED_ON else ""
        print(f"{name}: Citarium {f1(labels, rows):.3f}{unseen}, {len(rows) / seconds:,.0f} records a CPU second")
        for peer in ("splink", "bib-dedupe") if args.peers and "title" in rows[0] else ():
            try:
                labels, seconds, _ = run([args.peers, PEERS, peer], rows, tagged=True)
                print(f"    {peer} {f1(labels, rows):.3f}, {len(rows) / seconds:,.0f} records a CPU second", flush=True)
            except RuntimeError as error:
                print(f"    {error}")


def scale(folder: Path, args: argparse.Namespace) -> None:
    pool = read_rows(folder, "pool")
    for rows in (random.Random(0).sample(pool, len(pool) // 10), pool):
        labels, seconds, megabytes = run(DEDUPE, rows)
        print(f"{len(rows):,} records, {len(set(labels)):,} works: {seconds:.1f} CPU s")
    print(f"At most {megabytes:,.0f} MB")


def main() -> None:
    jobs = {job.__name__: job for job in (accuracy, scale)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", metavar="PYTHON")
    parser.add_argument("--sets", nargs="+", default=[*UNSEEN, *TRAINED_ON], metavar="NAME")
    args = parser.parse_args()
    jobs[args.job](args.data / "linking", args)


if __name__ == "__main__":
    main()
