"""How well authors' names are grouped into people.

python -m benchmarks.people DATA
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from random import Random
from zlib import crc32

from linking.people import Signature, group_people
from linking.person_names import namesakes, person_name
from training.linking.sets import Row, as_record, read_rows

# The Anthology files under this id the papers of every Yang Liu whom it has not identified.
CATCH_ALL = "acl:yang-liu"
COMMON_NAME = "Yang Liu"


def labels_of(rows: Sequence[Row]) -> list[int]:
    return group_people([Signature(as_record(row), row["position"]) for row in rows])


def pair_count(labels: Iterable[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def scores(found: Sequence[Hashable], true: Sequence[Hashable]) -> str:
    both = list(zip(found, true, strict=True))
    right, claimed, wanted = pair_count(both), pair_count(found), pair_count(true)
    shared, found_sizes, true_sizes = Counter(both), Counter(found), Counter(true)
    purity = sum(shared[pair] / found_sizes[pair[0]] for pair in both) / len(both)
    coverage = sum(shared[pair] / true_sizes[pair[1]] for pair in both) / len(both)
    return (
        f"pairwise precision {right / claimed:.3f}, recall {right / wanted:.3f}, "
        f"F1 {2 * right / (claimed + wanted):.3f}; B-cubed F1 {2 * purity * coverage / (purity + coverage):.3f}"
    )


def known_people(folder: Path, held_out: bool) -> list[list[Row]]:
    """The papers of people whom DBLP tells apart, and of the graph's rare names. A third of them are held out."""
    people = defaultdict(list)
    labelled = [row for row in read_rows(folder, "authors") if row["id"].startswith("dblp:")]
    for row in labelled:
        people[row["cluster"]].append(row)
    taken = {row["name"] for row in labelled}
    for row in read_rows(folder, "graph"):
        for position, name in enumerate(row.get("author", [])):
            if name not in taken and len(row["author"]) > 1 and namesakes(person_name({"literal": name})) < 15:
                people[name].append(row | {"position": position, "cluster": name})
    return [papers for person, papers in people.items() if (crc32(person.encode()) % 3 == 0) == held_out]


def made_namesakes(people: list[list[Row]], count: int) -> list[list[Row]]:
    """Sets of papers by several people of one field, who are no close colleagues, all given one common name."""
    random, sets = Random(0), []
    weights = [len(papers) ** 1.5 * (4 if papers[0]["cluster"].startswith("dblp:") else 1) for papers in people]
    for _ in range(count):
        rows: list[Row] = []
        circle: set[str] = set()
        for papers in random.choices(people, weights, k=random.randint(3, 16)):
            colleagues = {name for row in papers for name in row["author"]}
            if len(colleagues & circle) < 2 and not any(row["cluster"] == papers[0]["cluster"] for row in rows):
                circle |= colleagues
                kept = random.uniform(0.3, 0.9)
                rows += [_renamed(row) for row in papers if random.random() < kept]
        sets.append(rows)
    return sets


def _renamed(row: Row) -> Row:
    return row | {"author": [COMMON_NAME if i == row["position"] else name for i, name in enumerate(row["author"])]}


def score_sets(sets: Sequence[Sequence[Row]]) -> str:
    found = [(number, label) for number, rows in enumerate(sets) for label in labels_of(rows)]
    return scores(found, [(number, row["cluster"]) for number, rows in enumerate(sets) for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "linking"
    rows = read_rows(folder, "authors")
    acl = [row for row in rows if row["id"].startswith("acl:")]
    labelled = list(zip(labels_of(acl), acl, strict=True))
    for title, part in {
        "ACL": labelled,
        "    without the catch-all id": [pair for pair in labelled if pair[1]["cluster"] != CATCH_ALL],
        f"    without {COMMON_NAME}": [pair for pair in labelled if pair[1]["name"] != COMMON_NAME],
    }.items():
        print(f"{title}: {scores([label for label, _ in part], [row['cluster'] for _, row in part])}")
    print(f"DBLP: {score_sets([[row for row in rows if row['id'].startswith('dblp:')]])}")
    print(f"Made namesakes, held out: {score_sets(made_namesakes(known_people(folder, held_out=True), 100))}")


if __name__ == "__main__":
    main()
