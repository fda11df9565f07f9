"""Print the header and the references of each document, as a line of JSON."""

import argparse
import tempfile
from pathlib import Path

from extraction.batch import extract_many
from extraction.errors import UnreadableFile
from portal.streams import print_json_lines, print_problem, read_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a document; - reads standard input")


def run(args: argparse.Namespace) -> int:
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        piped = Path(folder, "input.txt")
        if "-" in args.files:
            piped.write_bytes(read_bytes("-"))
        paths = [piped if name == "-" else Path(name) for name in args.files]
        for name, outcome in zip(args.files, extract_many(paths), strict=True):
            if isinstance(outcome, UnreadableFile):
                print_problem(name, outcome)
                status = 1
            else:
                printable = name.encode(errors="replace").decode()
                print_json_lines({"file": printable, **document} for document in outcome.documents)
    return status
