"""The cost of `extract`: python -m benchmarks.extraction_speed FOLDER... [--volume FILE]"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pypdfium2

EXTRACT = [sys.executable, "-c", "from portal.cli import main; main()", "extract"]
VOLUME_PAGES = (250, 500, 1000)


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost_of(*command: str | Path) -> Cost:
    """Of the command and the processes that it starts."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[0]} exited with {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def compare_with_pdftotext(files: list[Path]) -> None:
    baseline = sum(cost_of("pdftotext", file, os.devnull).cpu for file in files)
    own = cost_of(*EXTRACT, *files)
    print(f"{len(files)} PDFs: pdftotext {baseline:.1f} CPU s; extract {own.cpu:.1f} CPU s in {own.wall:.1f} s")
    print(f"ratio {own.cpu / baseline:.2f}; one file alone {cost_of(*EXTRACT, files[0]).cpu:.2f} CPU s")


def grow_volume(file: Path) -> None:
    """Repeats the pages of a volume to show how time and memory grow."""
    source = pypdfium2.PdfDocument(file)
    for count in VOLUME_PAGES:
        with tempfile.TemporaryDirectory() as folder, pypdfium2.PdfDocument.new() as volume:
            while len(volume) < count:
                volume.import_pages(source, list(range(min(len(source), count - len(volume)))))
            volume.save(Path(folder, "volume.pdf"))
            own = cost_of(*EXTRACT, Path(folder, "volume.pdf"))
        print(f"{count} pages: {own.cpu:.1f} CPU s, {own.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--volume", type=Path, help="a proceedings volume")
    args = parser.parse_args()
    if args.folders:
        compare_with_pdftotext(sorted(file for folder in args.folders for file in folder.glob("*.pdf")))
    if args.volume:
        grow_volume(args.volume)


if __name__ == "__main__":
    main()
