"""Many readers on loopback while an ingest runs, against the library that CITARIUM_HOME names. It adds to it.

python -m benchmarks.crowd FOLDER_OF_DOCUMENTS [--readers 50] [--pause 2]
"""

import argparse
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import quantiles

import urllib3

from benchmarks.jobs.processes import MANAGE, serving

LONGEST_SECONDS = 120


def addresses(site: str) -> list[str]:
    works = urllib3.request("GET", f"{site}api/works?limit=200&offset=200", timeout=60).json()["items"]
    words = [word for work in works for word in re.findall("[a-z]{7,}", work["record"].get("title", "").lower())[:1]]
    return [f"{site}works/{work['id']}/" for work in works] + [f"{site}search/?q={word}" for word in words]


def browse(seed: int, pages: list[str], pause: float, ingest: subprocess.Popen[bytes]) -> list[tuple[int, float]]:
    chance, pool, replies = Random(seed), urllib3.PoolManager(timeout=60), []
    deadline = time.monotonic() + LONGEST_SECONDS
    while ingest.poll() is None and time.monotonic() < deadline:
        time.sleep(chance.uniform(0, 2 * pause))
        started = time.monotonic()
        replies.append((pool.request("GET", chance.choice(pages)).status, time.monotonic() - started))
    return replies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents")
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--pause", type=float, default=2, help="a reader's mean seconds between pages")
    args = parser.parse_args()
    with serving() as site:
        pages = addresses(site)
        for page in Random(0).sample(pages, 40):  # each web process loads its models and arrays once
            urllib3.request("GET", page, timeout=60)
        started = time.monotonic()
        with subprocess.Popen([*MANAGE, "ingest", args.documents]) as ingest, ThreadPoolExecutor(args.readers) as pool:
            visits = pool.map(lambda seed: browse(seed, pages, args.pause, ingest), range(args.readers))
            replies = [reply for visit in visits for reply in visit]
        print(f"The ingest ended within {time.monotonic() - started:.0f} s")
    cuts = quantiles([seconds * 1000 for _, seconds in replies], n=20)
    errors = sum(status != 200 for status, _ in replies)
    print(f"{len(replies)} requests, {errors} errors; median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")


if __name__ == "__main__":
    main()
