"""Reading the data folder's files, which may be gzipped."""

import gzip
from pathlib import Path
from typing import Any

import orjson


def read_lines(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line.decode() for line in data.splitlines() if line.strip()]


def read_rows(path: Path) -> list[dict[str, Any]]:
    return [orjson.loads(line) for line in read_lines(path)]
