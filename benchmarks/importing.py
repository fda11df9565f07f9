"""Time, memory and write-lock waits of importing a large export, with a SIGKILL part of the way through.

python -m benchmarks.importing [--records 100000]
"""

import argparse
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.costs import CITARIUM

MEMORY_TARGET_MB = 1024
PROBE_SECONDS = 0.25


def invented_ris(count: int) -> Iterator[str]:
    chance = random.Random(0)

    def words(size: int) -> list[str]:
        syllables = [a + b for a in "bcdfglmnprstv" for b in "aeiou"]
        return ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(size)]

    vocabulary = words(30_000)
    journals = [f"Journal of {word.title()}" for word in words(500)]
    people = [f"{family.title()}, {given.title()}" for family, given in zip(words(count), words(count), strict=True)]

    def phrase(size: int) -> str:  # some words are far more common than others, as in real titles
        return " ".join(vocabulary[int(len(vocabulary) ** chance.random()) - 1] for _ in range(size)).capitalize()

    for _ in range(count):
        page = chance.randrange(1, 900)
        tags = [("TY", "JOUR"), ("TI", phrase(9)), *(("AU", name) for name in chance.sample(people, 3))]
        tags += [("JO", chance.choice(journals)), ("PY", str(chance.randrange(1970, 2025))), ("AB", phrase(100))]
        tags += [("VL", str(chance.randrange(1, 90))), ("SP", str(page)), ("EP", str(page + 9)), ("ER", "")]
        yield "".join(f"{tag}  - {value}\n" for tag, value in tags)


class Run:
    """`ingest` as a process, watched by another writer."""

    def __init__(self, home: Path, export: Path) -> None:
        self.database = home / "library.sqlite3"
        environment = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
        self.environment = environment | {"CITARIUM_HOME": str(home)}
        self.export = export
        self.cpu = self.memory_mb = 0.0
        self.longest_wait = {"reading": 0.0, "linking": 0.0}

    def ingest(self, kill_at: int | None = None) -> None:
        process = subprocess.Popen([*CITARIUM, "ingest", self.export], env=self.environment)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            time.sleep(PROBE_SECONDS)
            if self.probe() >= (kill_at or float("inf")):
                os.kill(process.pid, signal.SIGKILL)
        _, process.returncode, usage = ended
        self.cpu += usage.ru_utime + usage.ru_stime
        self.memory_mb = max(self.memory_mb, usage.ru_maxrss / 1024)

    def probe(self) -> int:
        """Notes how long a writer waits, and gives the number of records read."""
        if not self.database.exists():
            return 0
        with closing(sqlite3.connect(self.database, timeout=600)) as database, suppress(sqlite3.OperationalError):
            query = "SELECT state, records FROM catalogue_source JOIN ingest_recordfile ON source_id = id"
            state, records = database.execute(query).fetchone() or ("", 0)
            started = time.monotonic()
            database.execute("BEGIN IMMEDIATE")
            if state in self.longest_wait:
                self.longest_wait[state] = max(self.longest_wait[state], time.monotonic() - started)
            return records
        return 0

    def mentions(self) -> int:
        with closing(sqlite3.connect(self.database)) as database:
            return database.execute("SELECT count(*) FROM catalogue_mention WHERE work_id IS NOT NULL").fetchone()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    count = parser.parse_args().records
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder) / "export.ris"
        with export.open("w") as file:
            file.writelines(invented_ris(count))
        run = Run(Path(folder) / "home", export)
        started = time.monotonic()
        run.ingest(kill_at=count // 3)
        run.ingest()
        print(f"{count:,} records, {export.stat().st_size >> 20} MB of RIS; {run.mentions():,} linked after one kill")
        print(f"{run.cpu:.0f} CPU s ({count / run.cpu:.0f} records a CPU second), {time.monotonic() - started:.0f} s")
        print(f"peak memory {run.memory_mb:.0f} MB (target: under {MEMORY_TARGET_MB})")
        for stage, seconds in run.longest_wait.items():
            print(f"longest wait of another writer during {stage}: {seconds:.1f} s")
        sys.exit(run.mentions() != count or run.memory_mb >= MEMORY_TARGET_MB)


if __name__ == "__main__":
    main()
