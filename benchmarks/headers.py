"""Header accuracy and speed: python -m benchmarks.headers DATA [--cross-validate]"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rapidfuzz import fuzz

from benchmarks.references import letters
from extraction.cleaning import Cleaned, clean
from extraction.errors import UnreadableFile
from extraction.header import read_header
from extraction.header.model import LineModel
from extraction.lines import Line
from extraction.reading import read
from extraction.record import Record, year_of
from extraction.volumes import split_volume
from training.data_files import Row, read_rows
from training.header import other_samples, real_samples
from training.header.fitting import fit
from training.header.samples import described_documents

FOLDS = 4
IMPRINT = {"udc": "udc", "bbk": "bbk", "isbn": "ISBN", "speciality": "speciality", "city": "publisher-place"}
# Imprints of one house share their layouts, so they are held out together.
HOUSES = ("Springer", "Nature", "Hindawi", "Elsevier", "Oxford", "Beheshti", "Environmental Health")

Document = tuple[Cleaned, Row]


class Tally:
    """F1 for each field. A wrong value is both a miss and a false answer."""

    def __init__(self) -> None:
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, field: str, right: bool, found: object) -> None:
        self.counts[field].update(right=bool(found) and right, true=1, found=bool(found))

    def __str__(self) -> str:
        return ", ".join(f"{name} {2 * c['right'] / (c['true'] + c['found']):.3f}" for name, c in self.counts.items())


def plain(value: object) -> str:
    return letters(str(value or ""))


def alike(true: object, found: object, least: int) -> bool:
    return fuzz.ratio(plain(true), plain(found)) >= least


def families(names: Iterable[Row] | None) -> list[str]:
    return [plain(name["family"]) for name in names or [] if name.get("family")]


def score_paper(tally: Tally, truth: Row, found: Row) -> None:
    titles = (truth["title"], f"{truth['title']} {truth.get('subtitle') or ''}")
    tally.add("title", any(alike(title, found.get("title"), 95) for title in titles), found.get("title"))
    authors = families(found.get("author") or found.get("authors"))
    tally.add("authors", families(truth["authors"]) == authors, authors)
    if truth["abstract"]:
        tally.add("abstract", alike(truth["abstract"], found.get("abstract"), 85), found.get("abstract"))


def report_papers(data: Path, results: Sequence[tuple[Row, Record]]) -> None:
    grobid = {row["file"]: row for path in data.glob("documents/*/grobid.jsonl") for row in read_rows(path)}
    ours, beside, theirs = Tally(), Tally(), Tally()
    for truth, header in results:
        score_paper(ours, truth, dict(header))
        if truth["year"]:
            ours.add("year", year_of(header) in (truth["years"] or [truth["year"]]), year_of(header))
        if truth["doi"]:
            ours.add("DOI", header.get("DOI", "").lower() == truth["doi"].lower(), header.get("DOI"))
        if truth["file"] in grobid:
            score_paper(beside, truth, dict(header))
            score_paper(theirs, truth, grobid[truth["file"]])
    print(f"  {len(results)} PDFs: {ours}\n  those with GROBID's output: {beside}\n  GROBID: {theirs}")


def cross_validate(data: Path, documents: Sequence[Document]) -> list[tuple[Row, Record]]:
    """Each document is read by a model that saw nothing from its publisher."""
    by_house: dict[str, list[Document]] = defaultdict(list)
    for document in documents:
        publisher = document[1]["publisher"].replace("Blackwell", "John Wiley and Sons Inc.")[:24]
        by_house[next((house for house in HOUSES if house in document[1]["publisher"]), publisher)].append(document)
    folds: list[list[Document]] = [[] for _ in range(FOLDS)]
    for group in sorted(by_house.values(), key=len, reverse=True):
        min(folds, key=len).extend(group)
    others, results = other_samples(data), []
    for held_out in folds:
        seen = [(cleaned.lines, truth) for part in folds if part is not held_out for cleaned, truth in part]
        model: LineModel = fit([*real_samples(seen), *others])
        results += [(truth, read_header(*cleaned, model)) for cleaned, truth in held_out]
    return results


def report_text_headers(data: Path) -> None:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for row in read_rows(data / "headers" / "eval_only.jsonl.gz"):
        header = read_header([Line(text.strip()) for text in row["lines"] if text.strip()], [])
        tally, truth = tallies[row["source"]], row["fields"]
        tally.add("title", alike(truth["title"], header.get("title"), 95), header.get("title"))
        if "abstract" in truth:
            tally.add("abstract", alike(truth["abstract"], header.get("abstract"), 85), header.get("abstract"))
    for source, tally in tallies.items():
        print(f"Plain-text headers, {source}: {tally}")


def score_russian(tally: Tally, truth: Row, cleaned: Cleaned) -> None:
    header = read_header(*cleaned)
    titles = [header.get("title"), *header.get("other-titles", [])]
    tally.add("kind", truth["kind"] == header["kind"], True)
    tally.add("title", any(alike(truth["title"], title, 92) for title in titles), titles[0])
    if truth["authors"]:
        found = sorted(plain(name.get("family")) for name in header.get("author", []))
        tally.add("authors", sorted(plain(name.split()[0]) for name in truth["authors"]) == found, found)
    if truth["year"]:
        tally.add("year", truth["year"] == year_of(header), year_of(header))
    for field, key in (*IMPRINT.items(), ("institution", "institution")):
        if truth.get(field):
            right = alike(truth[field], header.get(key), 100 if field in IMPRINT else 85)
            tally.add("codes and imprint", right, header.get(key))
    if "papers" in truth:
        count = len(split_volume(cleaned.lines)) if header["kind"] == "proceedings" else 0
        tally.counts["papers"].update(right=min(count, truth["papers"]), true=truth["papers"], found=count)


def report_russian(data: Path) -> None:
    tally = Tally()
    for truth in read_rows(data / "russian" / "documents.jsonl"):
        try:
            cleaned = clean(read(data / "russian" / truth["file"]))
        except UnreadableFile:
            cleaned = Cleaned([], [])
        score_russian(tally, truth, cleaned)
    print(f"Russian documents: {tally}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cross-validate", action="store_true", help="retrain with each publisher held out")
    arguments = parser.parse_args()
    documents = [(clean(read(path)), truth) for path, truth in described_documents(arguments.data)]
    started = time.process_time()
    results = [(truth, read_header(*cleaned)) for cleaned, truth in documents]
    print(f"Shipped model, {1000 * (time.process_time() - started) / len(results):.1f} CPU ms a paper")
    report_papers(arguments.data, results)
    if arguments.cross_validate:
        print("Publishers held out of training")
        report_papers(arguments.data, cross_validate(arguments.data, documents))
    report_text_headers(arguments.data)
    report_russian(arguments.data)


if __name__ == "__main__":
    main()
