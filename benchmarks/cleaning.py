"""Cleaning on real wikitext: the paper's examples, markup left, words lost, and the command's speed.

python -m benchmarks.cleaning YARN_EXAMPLES_TSV [--paper TEXT_FILE]
"""

import argparse
import csv
import html
import re
import tempfile
import unicodedata
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from benchmarks.costs import CITARIUM, cost_of
from extraction.tidying import clean

ROWS, TARGET_SECONDS = 80_000, 5
MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|''|&#?\w+;|</?\w+>|\|")
NOT_TEXT = re.compile(r"\{\{[^{}|]*[|}]|\[\[[^\[\]|]*\||\[\[|\]\]|\}\}?|''+")  # names, link targets and brackets


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", unicodedata.normalize("NFC", text).lower().replace("\xad", "")))


def paper_examples(path: Path) -> list[tuple[str, str]]:
    """The copy of the paper has Markdown's stars and a third brace where the page has wikitext."""
    printed = re.findall(r'^- "(.+)" → \*«(.+)»\*$', path.read_text(encoding="utf-8"), re.MULTILINE)

    def wikitext(garbled: str) -> str:
        return re.sub(r"\*?\\+\*'?", "''", garbled).replace("*{{{", "{{").replace("}}}*", "}}")

    return [(wikitext(dirty), expected) for dirty, expected in printed]


def run_command(path: Path) -> tuple[list[dict[str, str]], str, float]:
    """The cleaned rows, the report and the CPU seconds."""
    cost = cost_of(*CITARIUM, "clean", path, "--column", "text")
    return list(csv.DictReader(cost.output.splitlines())), cost.report, cost.cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--paper", type=Path)
    args = parser.parse_args()
    if args.paper:
        examples = paper_examples(args.paper)
        print(f"Paper's examples as printed: {sum(clean(a).text == b for a, b in examples)} of {len(examples)}")

    header, *lines = args.examples.read_text(encoding="utf-8").rstrip("\n").split("\n")
    dirty = [line.split("\t")[-1] for line in lines]
    rows, report, _ = run_command(args.examples)
    print(report, end="")
    lost = [
        (row["id"], missing)
        for text, row in zip(dirty, rows, strict=True)
        if (missing := words(NOT_TEXT.sub("", html.unescape(text))) - words(f"{row['text']} {row['labels']}"))
    ]
    print(f"Rows with markup: {sum(bool(MARKUP.search(text)) for text in dirty)} before,", end=" ")
    print(f"{sum(bool(MARKUP.search(row['text'])) for row in rows)} after")
    print(f"Rows that lost a word: {len(lost)}", *lost[:10])
    print(f"Rows that a second cleaning changes: {sum(clean(row['text']).text != row['text'] for row in rows)}")

    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.tsv")  # repeated rows cost as much as new ones: no row is cached
        large.write_text("\n".join([header, *islice(cycle(lines), ROWS)]), encoding="utf-8")
        rows, _, seconds = run_command(large)
    print(f"{len(rows):,} rows: {seconds:.1f} s of CPU (target: under {TARGET_SECONDS})")


if __name__ == "__main__":
    main()
