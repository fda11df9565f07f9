"""The paper's Table 1, on each set."""

from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.similarity import sets
from extraction.record import Record
from linking.similarity.calibration import Point, best_precision, curve
from linking.similarity.candidates import candidate_pairs
from linking.similarity.methods import METHODS
from linking.similarity.texts import Text, text_of
from linking.similarity.vocabulary import Vocabularies, author_keys

FOLDS = 10
Judged = Sequence[tuple[float, bool]]


def _at(threshold: float, judged: Judged, missed: int = 0) -> str:
    return _rates([(score >= threshold, clone) for score, clone in judged], missed)


def _rates(decided: Sequence[tuple[bool, bool]], missed: int = 0) -> str:
    right = sum(found and clone for found, clone in decided)
    found, true = map(sum, zip(*decided, strict=True))
    return f"{right / (true + missed):.3f} / {right / max(found, 1):.3f}"


def _cells(point: Point | None) -> str:
    return f"{point.threshold:.2f} | {point.recall:.3f} | {point.precision:.3f}" if point else "none | |"


def _cross_validated(judged: Judged) -> str:
    """Each fold is decided by the threshold that the others choose. Folds hold equal shares of clones."""
    dealt = sorted(judged, key=lambda pair: pair[1])
    decided = []
    for fold in range(FOLDS):
        point = best_precision(curve(pair for place, pair in enumerate(dealt) if place % FOLDS != fold))
        assert point
        decided += [(score >= point.threshold, clone) for score, clone in dealt[fold::FOLDS]]
    return _rates(decided)


def with_distractors(data: Path) -> None:
    labelled, true = sets.citeseerx(data)
    records = [record for record in labelled + sets.pool(data) if text_of(record).comparable]
    texts, known = [text_of(record) for record in records], {record["id"] for record in labelled}
    pairs = [
        (texts[a], texts[b], frozenset([records[a]["id"], records[b]["id"]]) in true)
        for a, b in candidate_pairs(texts)
        if records[a]["id"] in known
    ]
    missed = len(true) - sum(clone for _, _, clone in pairs)
    print(f"\n(a) {len(true)} true pairs; {len(pairs)} candidates, which miss {missed}")
    print("| Method | Threshold | Recall | Precision | Recall / precision as shipped |")
    for name, (measure, threshold) in METHODS.items():
        judged = [(measure(a, b), clone) for a, b, clone in pairs]
        print(f"| `{name}` | {_cells(best_precision(curve(judged, missed)))} | {_at(threshold, judged, missed)} |")


def same_author(data: Path) -> None:
    records: list[Record] = sets.pool(data) + sets.russian(data)
    places = {record["id"]: place for place, record in enumerate(records)}
    labels = {(places[a], places[b]): clone for (a, b), clone in sets.same_author_labels().items()}
    texts = dict(enumerate(map(text_of, records)))
    vocabularies = Vocabularies(texts, dict(enumerate(map(author_keys, records))))
    print(f"\n(b) {len(labels)} pairs, {sum(labels.values())} of them near-duplicates")
    print(
        "| Method | Threshold | Recall | Precision | Cross-validated | As shipped | Precision without author's words |"
    )
    for name, (measure, threshold) in METHODS.items():
        whole = _judged(labels, measure, lambda a, b: (texts[a], texts[b]))
        pruned = best_precision(curve(_judged(labels, measure, vocabularies.without_frequent)))
        assert pruned
        cells = [_cells(best_precision(curve(whole))), _cross_validated(whole), _at(threshold, whole)]
        print(f"| `{name}` | {' | '.join(cells)} | {pruned.precision:.3f} |")


def _judged(
    labels: dict[tuple[int, int], bool],
    measure: Callable[[Text, Text], float],
    texts: Callable[[int, int], tuple[Text, Text]],
) -> Judged:
    return [(measure(*texts(a, b)), clone) for (a, b), clone in labels.items()]
