"""Print the header and the references of each document, as a line of JSON."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from extraction.batch import extract_many
from extraction.errors import UnreadableFile
from portal.streams import on_disk, print_json_lines, print_problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a document; - reads standard input")


def run(args: argparse.Namespace) -> int:
    status = 0
    with on_disk("-", ".txt") if "-" in args.files else nullcontext(Path()) as piped:
        paths = [piped if name == "-" else Path(name) for name in args.files]
        for name, outcome in zip(args.files, extract_many(paths), strict=True):
            if isinstance(outcome, UnreadableFile):
                print_problem(name, outcome)
                status = 1
            else:
                printable = name.encode(errors="replace").decode()
                print_json_lines({"file": printable, **document} for document in outcome.documents)
    return status
