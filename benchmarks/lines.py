"""How well bibliography lines are found and split into entries: python -m benchmarks.lines DATA/lines/FILE..."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from extraction.bibliography import find_lists
from extraction.bibliography.pasted import all_entries
from extraction.cleaning import clean
from extraction.lines import Line
from training.bibliography.corpus import CONTINUATION, START
from training.data_files import Row, read_rows

PARAGRAPH_SOURCES = {"ru-journals"}


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    by_document: list[float] = field(default_factory=list)

    def add(self, true: Set[int], found: Set[int]) -> None:
        self.counts.update(right=len(true & found), all=len(true) + len(found))
        if true:
            self.by_document.append(2 * len(true & found) / (len(true) + len(found)))

    def __str__(self) -> str:
        pooled = 2 * self.counts["right"] / max(self.counts["all"], 1)
        return f"F1 {pooled:.3f} over lines, {fmean(self.by_document):.3f} over {len(self.by_document)} documents"


def labelled_lines(row: Row) -> list[tuple[Line, str]]:
    lefts = row.get("left") or [5.0 * (len(text) - len(text.lstrip())) for text in row["lines"]]
    pairs = zip(row["lines"], ["x", *row["lines"]], lefts, row["labels"], strict=False)
    return [
        (Line(" ".join(text.split()), left=left, after_blank=not above.strip()), label)
        for text, above, left, label in pairs
        if text.strip()
    ]


def found_lines(lines: list[Line]) -> set[int]:
    places = {id(line): index for index, line in enumerate(lines)}
    kept = clean(lines).lines
    entries = [
        each for found in find_lists(kept) for entry in found.entries for each in (entry, entry.parallel) if each
    ]
    return {places.get(id(kept[index]), -1) for entry in entries for index in entry.lines}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    scores: dict[tuple[str, str], Score] = defaultdict(Score)
    for row in (row for path in parser.parse_args().files for row in read_rows(path)):
        labelled = labelled_lines(row)
        true = {index for index, (_, label) in enumerate(labelled) if label.startswith("ref")}
        found = found_lines([line for line, _ in labelled])
        for group in (row["source"], "all paragraphs" if row["source"] in PARAGRAPH_SOURCES else "all wrapped"):
            scores["bibliography lines", group].add(true, found)
        # Splitting is scored on the true lines of the list, and on both classes of line, as the method's paper does.
        if listed := [pair for pair in labelled if pair[1] in (START, CONTINUATION)]:
            starts = {entry.lines[0] for entry in all_entries([line for line, _ in listed])}
            true_starts = {index for index, (_, label) in enumerate(listed) if label == START}
            everything = set(range(len(listed)))
            for group in (row["source"], "all"):
                scores["first lines", group].add(true_starts, starts)
                scores["further lines", group].add(everything - true_starts, everything - starts)
    for (task, group), score in sorted(scores.items()):
        print(f"{task:20} {group:20} {score}")


if __name__ == "__main__":
    main()
