import argparse
from pathlib import Path

from benchmarks.similarity.speed import beside_datasketch
from benchmarks.similarity.tables import same_author, with_distractors

PARTS = {"a": with_distractors, "b": same_author, "speed": beside_datasketch}

parser = argparse.ArgumentParser(prog="python -m benchmarks.similarity")
parser.add_argument("data", type=Path, help="the data folder: see docs/development.md")
parser.add_argument("--only", nargs="+", choices=PARTS, default=["a", "b"], help="speed needs datasketch")
args = parser.parse_args()
for part in args.only:
    PARTS[part](args.data)
