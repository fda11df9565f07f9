"""Parse references, one a line, into CSL-JSON records, one a line."""

from argparse import ArgumentParser, Namespace

from extraction.encoding import decode
from extraction.references import iter_references, shipped_tagger
from portal.streams import print_json_lines, read_bytes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help='a text file, or "-" for standard input')


def run(args: Namespace) -> int:
    lines = decode(read_bytes(args.file)).replace("\r", "\n").split("\n")
    print_json_lines(iter_references([text for line in lines if (text := line.strip())], shipped_tagger()))
    return 0
