"""Reading the data folder's files, which may be gzipped."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

Row = dict[str, Any]


def iter_lines(path: Path) -> Iterator[str]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from (line.rstrip(b"\r\n").decode() for line in lines if line.strip())


def iter_rows(path: Path) -> Iterator[Row]:
    """Of JSON Lines."""
    return map(orjson.loads, iter_lines(path))


def read_rows(path: Path) -> list[Row]:
    return list(iter_rows(path))


def trainable_rows(path: Path) -> list[Row]:
    """Of a file whose rows each say whether they may train a model."""
    return [row for row in iter_rows(path) if row.get("custom", row)["use"] == "train"]


def read_column(path: Path, column: int) -> list[str]:
    """Of a TSV file, below its header."""
    _header, *lines = iter_lines(path)
    return [line.split("\t")[column] for line in lines]
