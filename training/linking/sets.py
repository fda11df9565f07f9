"""Reads the labelled record sets, and says which of their clusters are kept out of training."""

from collections import defaultdict
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from extraction.record import Record, issued_in
from linking.forms import with_parsed_fields
from training import data_files

Row = dict[str, Any]
_FIELDS = ("raw", "title", "container-title", "volume", "issue", "page", "DOI", "abstract")


def read_rows(folder: Path, name: str) -> list[Row]:
    path = folder / f"{name}.jsonl"
    return data_files.read_rows(path if path.exists() else folder / f"{name}.jsonl.gz")


def as_record(row: Row) -> Record:
    """A row as `dedupe` gets it: the cited string alone if there is one."""
    if "raw" in row:
        return {"raw": row["raw"]}
    record = cast(Record, {name: row[name] for name in _FIELDS if row.get(name)})
    if row.get("author"):
        record["author"] = [{"literal": name} for name in row["author"]]
    if row.get("year"):
        record["issued"] = issued_in(row["year"])
    return record


def records_of(rows: list[Row]) -> list[Record]:
    return with_parsed_fields([as_record(row) for row in rows])


def held_out(rows: list[Row]) -> set[str]:
    """A quarter of the clusters. The two DBLP sets share papers, so those are chosen by their DBLP title."""
    titles = defaultdict(list)
    for row in rows:
        if row.get("side") == "dblp":
            titles[row["cluster"]].append("".join(filter(str.isalpha, row.get("title", "").lower())))
    clusters = {row["cluster"] for row in rows}
    return {cluster for cluster in clusters if crc32(min(titles.get(cluster, [cluster])).encode()) % 4 == 0}


def training_rows(folder: Path, name: str) -> list[Row]:
    rows = read_rows(folder, name)
    kept_out = held_out(rows)
    return [row for row in rows if row["cluster"] not in kept_out]
