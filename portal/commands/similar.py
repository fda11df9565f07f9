"""Find the records of a file whose titles and abstracts are nearly the same. Prints each pair and its score."""

import argparse
import gc

from extraction.catalogues import FORMATS, Problem
from extraction.record import Record
from linking.similarity.finding import near_duplicates
from linking.similarity.methods import DEFAULT, METHODS
from portal.streams import print_json_lines, print_problem, read_entries


def _method(text: str) -> str:
    name = text.lower().replace("_", "-")
    return "gsc" if name in ("oka", "ока") else name


def _threshold(text: str) -> float:
    try:
        if 0 <= (threshold := float(text.replace(",", "."))) <= 1:
            return threshold
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("give a number from 0 to 1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help=f'records in {FORMATS}; "-" for standard input')
    add("--method", type=_method, choices=METHODS, default=DEFAULT, help="default: %(default)s")
    add("--threshold", type=_threshold, help="the lowest score to print (default: the method's own)")
    add("--drop-author-words", action="store_true", help="ignore the words that a shared author uses in most abstracts")


def run(args: argparse.Namespace) -> int:
    gc.disable()  # nearly everything made here lives to the end, so collecting would only cost time
    records: list[Record] = []
    failed = False
    for number, entry in enumerate(read_entries(args.file), 1):
        if isinstance(entry, Problem):
            print_problem(args.file, entry)
            failed = True
        else:
            entry.setdefault("id", number)
            records.append(entry)
    if bare := sum("abstract" not in record for record in records):
        print_problem(args.file, f"{bare} of {len(records)} records have no abstract, and were not compared.")
    method = METHODS[args.method]
    if args.threshold is not None:
        method = method._replace(threshold=args.threshold)
    pairs = near_duplicates(records, method, args.drop_author_words)
    print_json_lines({"a": records[a]["id"], "b": records[b]["id"], "score": round(score, 4)} for a, b, score in pairs)
    return int(failed)
