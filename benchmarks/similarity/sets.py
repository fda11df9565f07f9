"""The two sets on which near-duplicate detection is scored."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from extraction.record import Name, Record
from linking.similarity.texts import text_of
from training.data_files import iter_rows

LABELS = Path(__file__).with_name("same_author_pairs.tsv")
LEAST_JACCARD = 0.3


def _records(path: Path) -> Iterator[Record]:
    """Those that have an abstract."""
    for row in iter_rows(path):
        if "abstract" in row:
            names: list[Name] = [{"literal": name} for name in row.get("author") or row.get("authors") or []]
            yield {"id": row["id"], "title": row.get("title", ""), "abstract": row["abstract"], "author": names}


def pool(data: Path) -> list[Record]:
    return [record for record in _records(data / "linking/pool.jsonl.gz") if record["abstract"]]


def russian(data: Path) -> list[Record]:
    return list(_records(data / "russian/abstracts.jsonl.gz"))


def citeseerx(data: Path) -> tuple[list[Record], set[frozenset[str]]]:
    """Its records, and all its true pairs, those of records with no abstract among them."""
    path = data / "linking/citeseerx-abstracts.jsonl"
    clusters = defaultdict(list)
    for row in iter_rows(path):
        clusters[row["cluster"]].append(row["id"])
    return list(_records(path)), {frozenset(pair) for ids in clusters.values() for pair in combinations(ids, 2)}


def same_author_labels() -> dict[tuple[str, str], bool]:
    rows = (line.split("\t") for line in LABELS.read_text().splitlines() if not line.startswith("#"))
    return {(a, b): label == "1" for a, b, label in rows}


def draw_same_author_pairs(records: list[Record], count: int) -> list[tuple[Record, Record]]:
    """A random sample of the pairs that share an author and are alike, less full duplicates, as in the paper.

    The pairs in LABELS were drawn with it.
    """
    texts, works = [text_of(record) for record in records], defaultdict(list)
    for number, record in enumerate(records):
        for name in {name["literal"] for name in record["author"]}:
            works[name].append(number)
    sets = [frozenset(text.terms) for text in texts]
    pairs = [
        (records[a], records[b])
        for a, b in sorted({pair for own in works.values() for pair in combinations(own, 2)})
        if (shared := len(sets[a] & sets[b])) > LEAST_JACCARD * (len(sets[a]) + len(sets[b]) - shared)
        and texts[a] != texts[b]
        and texts[a].comparable
        and texts[b].comparable
    ]
    random.Random(0).shuffle(pairs)
    return pairs[:count]
