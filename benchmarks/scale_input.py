"""The input of the scale benchmark: real records that cite each other in generated, damaged strings."""

from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import orjson

from benchmarks.library import generate_citations, read_pool
from extraction.record import Record, name_text
from training.linking.citing import cited, printed

PAPER_REFERENCES = 40
TOPICS = "Tides Lichens Gravel Bridges Herons Lanterns Orchards Glaciers Ferries Quarries Marshes"


def write_input(pool: Path, works: int, folder: Path) -> None:
    """Write library.jsonl, further papers as text, and targets.npy: the record that each reference is printed from."""
    records = read_pool(pool, works)
    edges = generate_citations(records, {id: list(map(name_text, r.get("author", []))) for id, r in records.items()})
    chance = Random(0)
    references = defaultdict(list)
    for citing, target in edges:
        references[citing].append({"raw": _damaged(records[target], chance)})
    folder.mkdir(parents=True, exist_ok=True)
    lines = (orjson.dumps(record | {"references": references[id]}) for id, record in records.items())
    (folder / "library.jsonl").write_bytes(b"\n".join(lines))
    for topic in TOPICS.split():
        listed = (_damaged(records[target], chance) for _, target in chance.sample(edges, PAPER_REFERENCES))
        entries = "\n".join(f"[{number}] {text}" for number, text in enumerate(listed, 1))
        (folder / f"{topic}.txt").write_text(f"{topic} Reconsidered\n\nA short study.\n\nReferences\n\n{entries}\n")
    np.save(folder / "targets.npy", [target for _, target in edges])


def _damaged(record: Record, chance: Random) -> str:
    view: Any = cited(dict(record), chance)
    return view.get("raw") or printed(view, chance)
