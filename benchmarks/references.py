"""Field F1, calibration and speed of the reference parser: python -m benchmarks.references DATA"""

import argparse
import re
import time
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.costs import CITARIUM, cost_of
from extraction.record import Record, year_of
from extraction.references import parse_references
from training.data_files import Row, read_rows

SETS = ("references/dev.jsonl", "references/eval_only.jsonl.gz", "russian/references_labelled.jsonl")
FIELDS = ("author", "title", "container", "year", "volume", "page")
NOT_NAMES = {"and", "und", "et", "al", "u", "eds", "ed", "hrsg", "jr", "Jr", "и", "др"}
LOOKALIKES = str.maketrans("аеорсухкмтвн", "aeopcyxkmtbh")
BIBLIOGRAPHY = 30

Verdict = tuple[str, bool, bool, bool]  # a field, and whether it is right, labelled and found


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())).translate(LOOKALIKES)


def name_letters(text: str) -> str:
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text))
    return "".join(sorted(letters("".join(word for word in words if word not in NOT_NAMES))))


def first(pattern: str, text: str) -> str:
    return next(iter(re.findall(pattern, text)), "")


def verdicts(row: Row, record: Record) -> Iterator[Verdict]:
    def spans(*labels: str) -> list[str]:
        return [row["text"][start:end] for start, end, label in row["spans"] if label in labels]

    def text(*labels: str) -> str:
        return " ".join(spans(*labels))

    def digits(*texts: str) -> str:
        return re.sub(r"\D", "", "".join(texts))

    names = " ".join(str(part) for name in record.get("author", []) for part in name.values())
    accepted_and_found = (
        ({name_letters(span) for span in (*spans("author"), text("author"))}, name_letters(names)),
        ({letters(text("title"))}, letters(record.get("title", ""))),
        ({letters(text("container"))}, letters(record.get("container-title", ""))),
        ({first(r"\d{4}", text("date"))}, str(year_of(record) or "")),
        (
            {digits(text("volume", "issue")), digits(text("volume"), text("issue"))},
            digits(record.get("volume", ""), record.get("issue", "")),
        ),
        ({first(r"\d+", text("pages"))}, first(r"\d+", record.get("page") or record.get("number-of-pages", ""))),
    )
    for field, (accepted, found) in zip(FIELDS, accepted_and_found, strict=True):
        yield field, bool(found) and found in accepted, any(accepted), bool(found)


def f1(judged: Sequence[Verdict], fields: Sequence[str] = FIELDS) -> str:
    chosen = [verdict for verdict in judged if verdict[0] in fields]
    return f"{2 * sum(v[1] for v in chosen) / max(1, sum(v[2] + v[3] for v in chosen)):.3f}"


def print_accuracy(rows: Sequence[Row]) -> None:
    by_source: dict[str, list[list[Verdict]]] = defaultdict(list)
    bands: dict[float, Counter[bool]] = defaultdict(Counter)
    for row, record in zip(rows, parse_references([row["text"] for row in rows]), strict=True):
        judged = list(verdicts(row, record))
        by_source[row["source"]].append(judged)
        band = max(least for least in (0, 0.2, 0.4, 0.6, 0.8, 0.95) if record["confidence"] >= least)
        bands[band][all(right or not (labelled or found) for _, right, labelled, found in judged)] += 1
    print("source", "strings", "F1", "unread half", *FIELDS, sep="\t")
    for source, references in by_source.items():
        whole, unread = ([verdict for judged in part for verdict in judged] for part in (references, references[1::2]))
        print(source, len(references), f1(whole), f1(unread), *(f1(whole, [field]) for field in FIELDS), sep="\t")
    for least, wholly_right in sorted(bands.items()):
        total = wholly_right.total()
        print(f"confidence from {least}: {total / len(rows):.0%} of all, {wholly_right[True] / total:.0%} wholly right")


def command_seconds(texts: Sequence[str]) -> float:
    return cost_of(*CITARIUM, "parse", "-", stdin="\n".join(texts)).cpu


def print_speed(texts: Sequence[str]) -> None:
    print(f"parse, one line: {min(command_seconds(texts[:1]) for _ in range(3)):.2f} CPU s")
    print(f"parse, {len(texts)} lines: {len(texts) / command_seconds(texts):.0f} a CPU second")
    started = time.process_time()
    for start in range(0, len(texts), BIBLIOGRAPHY):
        parse_references(texts[start : start + BIBLIOGRAPHY])
    print(f"parse_references, {BIBLIOGRAPHY} a call: {len(texts) / (time.process_time() - started):.0f} a CPU second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    *general, russian = (read_rows(data / name) for name in SETS)
    print_accuracy([row for rows in general for row in rows] + [row | {"source": "russian"} for row in russian])
    print_speed([row["raw"] for row in read_rows(data / "linking/crossref-styles.jsonl.gz")])


if __name__ == "__main__":
    main()
