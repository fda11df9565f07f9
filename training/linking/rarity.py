"""Counts how common words and names are."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log
from pathlib import Path

import orjson

from extraction.scripts import word_keys
from linking.person_names import person_name
from linking.rarity import RARITY_FILE, UNKNOWN_NAME, load_tables
from training.linking.sets import read_rows, training_rows

LEAST_TEXTS = 6  # a word in fewer texts than this is as telling as an unknown one
LEAST_PEOPLE = 5


def train_rarity(data: Path) -> None:
    families, givens = _names(data)
    tables = {"words": _words(data), "family names": families, "given names": givens}
    packed = {name: _packed(table) for name, table in tables.items()}
    RARITY_FILE.write_bytes(orjson.dumps(packed, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
    load_tables()


def _words(data: Path) -> dict[str, float]:
    folder = data / "linking"
    english = [row.get("title", "") for row in training_rows(folder, "dblp-scholar")[::3]]
    english += [row["raw"] for row in read_rows(folder, "crossref-styles") if row["id"].startswith("apa")]
    english += [row["text"] for row in read_rows(data / "references", "train")]
    russian = [row["raw"] for row in training_rows(folder, "russian-twins") if row["id"].endswith("ru")]
    for row in read_rows(data / "russian", "records"):
        if row["custom"]["use"] == "train":
            russian.append(" ".join(row.get(name, "") for name in ("title", "container-title", "publisher")))
    tables = []
    for texts in (english, russian):
        counts = Counter(word for text in texts for word in set(word_keys(text)) if not word.isdigit())
        scale = log(len(english) / 2)
        tables.append({word: log(len(texts) / n) / scale for word, n in counts.items() if n >= LEAST_TEXTS})
    return _commonest(tables)


def _names(data: Path) -> tuple[dict[str, float], dict[str, float]]:
    """Counted over distinct names, not papers, so that a prolific author does not make a name common."""
    folder = data / "linking"
    russian = [row for row in read_rows(data / "russian", "records") if row["custom"]["use"] == "train"]
    populations = [[name for row in russian for name in row.get("author", [])]]
    for sets in (["graph", "digital-work"], ["dblp-scholar"]):
        rows = [row for name in sets for row in training_rows(folder, name)]
        populations.append([{"literal": name} for row in rows for name in row.get("author", [])])
    families, givens = [], []
    for names in populations:
        people = {(name.family, name.given[:1]) for name in map(person_name, names) if name.given}
        families.append(_shares([family for family, _ in people]))
        if spelt_out := [given[0].key for _, given in people if given[0].full]:
            givens.append(_shares(spelt_out) if len(spelt_out) > 5000 else {})
    return _commonest(families), _commonest(givens)


def _shares(keys: list[str]) -> dict[str, float]:
    return {key: log(n / len(keys)) / log(UNKNOWN_NAME) for key, n in Counter(keys).items() if n >= LEAST_PEOPLE}


def _commonest(tables: Iterable[dict[str, float]]) -> dict[str, float]:
    """A key is as common as it is in the language or field that has it most."""
    merged: dict[str, float] = {}
    for table in tables:
        for key, rarity in table.items():
            merged[key] = min(merged.get(key, 1), rarity)
    return merged


def _packed(table: dict[str, float]) -> dict[str, str]:
    keys = defaultdict(list)
    for key, rarity in sorted(table.items()):
        keys[max(1, round(100 * rarity))].append(key)
    return {str(hundredths): " ".join(keys[hundredths]) for hundredths in sorted(keys)}
