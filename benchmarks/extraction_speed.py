"""The cost of `extract`: python -m benchmarks.extraction_speed FOLDER... [--volume FILE]"""

import argparse
import os
import tempfile
from pathlib import Path

import pypdfium2

from benchmarks.costs import CITARIUM, cost_of

EXTRACT = (*CITARIUM, "extract")
VOLUME_PAGES = (250, 500, 1000)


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
