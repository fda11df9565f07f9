"""Count the terms of a list that a document uses, in any Russian case or English plural."""

from argparse import ArgumentParser, Namespace

from extraction.cleaning import clean, running_text
from extraction.encoding import decode
from extraction.errors import UnreadableFile
from extraction.keywords.forms import spellings
from extraction.keywords.matching import TermIndex
from extraction.keywords.tables import list_items
from extraction.reading import read
from portal.streams import on_disk, print_json_lines, print_problem, read_bytes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help='a document, or "-" for standard input')
    parser.add_argument("--terms", required=True, metavar="FILE", help='a term a line, or "-" for standard input')


def run(args: Namespace) -> int:
    if args.file == args.terms == "-":
        print_problem("keywords", "Only one of the two files can be standard input.")
        return 2
    try:
        terms = _terms(args.terms)
    except UnreadableFile as error:
        print_problem(args.terms, error)
        return 1
    text = _text(args.file)
    counts = TermIndex((term, term) for term in terms).count(text)
    print_json_lines({"term": term, "count": counts[term]} for term in sorted(counts, key=lambda t: (-counts[t], t)))
    return 0


def _terms(name: str) -> list[str]:
    """Each term as the list first spells it."""
    terms = {tuple(spellings(term)): term for term in reversed(list_items(decode(read_bytes(name))))}
    if not any(terms):
        raise UnreadableFile("This list has no terms.")
    return list(terms.values())


def _text(name: str) -> str:
    with on_disk(name, ".txt") as path:
        return running_text(clean(read(path)).lines)
