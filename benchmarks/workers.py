"""How much faster two Celery workers of one process each extract than one does, in wall time.

    python -m benchmarks.workers FOLDER_OF_PDFS [--files 240]

It uses a temporary library, on whichever stack the environment names. The queue is full before the workers start, so
linking waits behind it, and the clock starts when the first few files are read, so start-up is left out.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from random import Random

from portal.cli import load_django

WORKER = [sys.executable, str(Path(__file__).parents[1] / "manage.py"), "worker", "--processes=1"]
WARM_UP = 8
TARGET = 1.8


def queue_copies(papers: list[Path], label: str) -> list[int]:
    """A comment after the end of a PDF makes it a new file to the library."""
    from portal.ingest.collections import collection_named
    from portal.ingest.storing import store_file
    from portal.ingest.tasks import queue_reading
    from portal.queue import app

    collection = collection_named(label)
    sources = [
        store_file(collection, paper.name, BytesIO(paper.read_bytes() + f"\n% {label} {n}\n".encode())).source_id
        for n, paper in enumerate(papers)
    ]
    app.control.purge()
    queue_reading(sources)
    return sources


def reading_seconds(papers: list[Path], workers: int) -> float:
    from portal.catalogue.models import Source
    from portal.ingest.states import UNREAD

    unread = Source.objects.filter(id__in=queue_copies(papers, f"{workers} workers"), state__in=UNREAD)
    with ExitStack() as stack:
        processes = [stack.enter_context(subprocess.Popen(WORKER)) for _ in range(workers)]
        for process in processes:
            stack.callback(process.terminate)

        def moment_when(left: int) -> float:
            while unread.count() > left:
                if any(process.poll() is not None for process in processes):
                    sys.exit("A worker stopped.")
                time.sleep(0.1)
            return time.monotonic()

        started = moment_when(len(papers) - WARM_UP)
        return moment_when(0) - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=240, help="the PDFs are repeated if there are fewer")
    args = parser.parse_args()
    if not (found := sorted(args.folder.rglob("*.pdf"))):
        parser.error(f"{args.folder} has no PDF files")
    Random(0).shuffle(found)
    papers = list(islice(cycle(found), WARM_UP + args.files))
    with tempfile.TemporaryDirectory() as home:
        os.environ["CITARIUM_HOME"] = home
        load_django()
        from portal.catalogue.models import Source
        from portal.management import migrate

        migrate()
        if Source.objects.exists():
            sys.exit("DATABASE_URL must name an empty database.")
        one, two = reading_seconds(papers, 1), reading_seconds(papers, 2)
    print(f"{args.files} PDFs: one worker {one:.1f} s, two {two:.1f} s")
    print(f"{one / two:.2f} times as fast; the target is {TARGET}")


if __name__ == "__main__":
    main()
