"""Retrains linking's word weights and pair model."""

from collections import Counter, defaultdict
from math import log
from pathlib import Path

import numpy as np
import orjson

from extraction.scripts import word_keys
from linking.features import pair_features
from linking.learning import fit
from linking.model import MODEL_FILE
from linking.rarity import RARITY, RARITY_FILE
from training.linking.examples import examples
from training.linking.sets import read_rows, training_rows

LEAST_TEXTS = 6  # a word in fewer texts than this is as telling as an unknown one
SOURCE_WEIGHTS = {"crossref-styles": 0.5, "russian-twins": 2.0}


def train(data: Path) -> None:
    train_rarity(data)
    sources = examples(data)
    pairs = [pair for listed in sources.values() for pair in listed]
    features = np.array([pair_features(a, b) for a, b, _ in pairs], np.float32)
    weights = np.repeat([SOURCE_WEIGHTS.get(name, 1) for name in sources], [len(listed) for listed in sources.values()])
    fit(features, np.array([same for *_, same in pairs]), weights.astype(np.float32)).save(MODEL_FILE)


def train_rarity(data: Path) -> None:
    """A word is as common as it is in the English or the Russian texts, whichever has it more often."""
    folder = data / "linking"
    english = [row.get("title", "") for row in training_rows(folder, "dblp-scholar")[::3]]
    english += [row["raw"] for row in read_rows(folder, "crossref-styles") if row["id"].startswith("apa")]
    english += [row["text"] for row in read_rows(data / "references", "train")]
    russian = [row["raw"] for row in training_rows(folder, "russian-twins") if row["id"].endswith("ru")]
    records = [row for row in read_rows(data / "russian", "records") if row["custom"]["use"] == "train"]
    russian += [
        f"{row.get('title', '')} {row.get('container-title', '')} {row.get('publisher', '')}" for row in records
    ]
    rarity: dict[str, float] = {}
    for texts in (english, russian):
        counts = Counter(word for text in texts for word in set(word_keys(text)) if not word.isdigit())
        for word, count in counts.items():
            if count >= LEAST_TEXTS:
                rarity[word] = min(rarity.get(word, 1), log(len(texts) / count) / log(len(english) / 2))
    words = defaultdict(list)
    for word, value in sorted(rarity.items()):
        words[str(max(1, round(100 * value)))].append(word)
    RARITY_FILE.write_bytes(
        orjson.dumps({key: " ".join(listed) for key, listed in words.items()}, option=orjson.OPT_INDENT_2)
    )
    RARITY.load()
