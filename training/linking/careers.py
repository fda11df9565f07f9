"""Fits the model that says whether two sets of papers are one person's, on the DBLP authors."""

from collections import defaultdict
from copy import deepcopy
from pathlib import Path
from random import Random

import orjson
from sklearn.linear_model import LogisticRegression

from linking.careers import WEIGHTS_FILE, Career, career_features
from linking.people import join_by_clues
from training.linking.sets import as_record, read_rows

PAIRS = 6000


def train_careers(data: Path) -> None:
    """Each example is a part of one person's papers beside the rest, or beside a part of a colleague's."""
    signatures = defaultdict(list)
    rows = [row for row in read_rows(data / "linking", "authors") if row["id"].startswith("dblp:")]
    records = [as_record(row) for row in rows]
    for i, row in enumerate(rows):
        signatures[row["cluster"]].append(Career(i, records[i], row["position"]))
    people = [pieces for pieces in map(join_by_clues, signatures.values()) if len(pieces) > 1]
    random = Random(0)
    features, same = [], []
    for person, colleague in zip(
        *(random.choices(people, [len(pieces) for pieces in people], k=PAIRS) for _ in "ab"), strict=True
    ):
        if person is not colleague:
            (ours, rest), (_, theirs) = _split(person, random), _split(colleague, random)
            features += [career_features(ours, rest), career_features(ours, theirs)]
            same += [True, False]
    weights = LogisticRegression(fit_intercept=False, C=10, max_iter=1000).fit(features, same).coef_[0]
    WEIGHTS_FILE.write_bytes(orjson.dumps(weights.round(3).tolist(), option=orjson.OPT_APPEND_NEWLINE))


def _split(pieces: list[Career], random: Random) -> tuple[Career, Career]:
    pieces = random.sample(pieces, len(pieces))[: random.randint(2, len(pieces))]
    cut = random.choice([1, random.randint(1, len(pieces) - 1)])
    return _joined(pieces[:cut]), _joined(pieces[cut:])


def _joined(pieces: list[Career]) -> Career:
    career = deepcopy(pieces[0])
    for piece in pieces[1:]:
        career.absorb(piece)
    return career
