"""JSON and JSON Lines: one record, a list, or an API's reply around either."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import ijson
import orjson

from extraction.catalogues import json_records
from extraction.catalogues.entries import Entry, Fields, Problem, entry_at
from extraction.catalogues.text_files import BLOCK, MAX_RECORD, lines_of, open_text
from extraction.errors import UnreadableFile

ENVELOPES = ("message", "items", "results", "data", "records", "works")
LISTS = {"", *ENVELOPES, "message.items"}
MAX_DEPTH = 100
DEPTH_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
BRIEF = ("title", "issued", "container-title", "volume", "issue", "page", "DOI", "type")


def read_json(path: Path) -> Iterator[Entry]:
    @cache
    def openalex_works() -> dict[str, bytes]:
        """OpenAlex cites by its own ids, which only the file's other records can explain."""
        works = {}
        for _, value in _values(path):
            if json_records.is_openalex(value):
                work = entry_at("", json_records.from_openalex, value)
                if not isinstance(work, Problem):
                    brief = {name: work.get(name) for name in BRIEF} | {"author": work.get("author", [])[:6]}
                    works[value["id"]] = orjson.dumps(brief)
        return works

    def convert(value: Any) -> Fields:
        fields = json_records.from_json(value)
        if json_records.is_openalex(value) and (cited := value.get("referenced_works")):
            fields["references"] = [orjson.loads(known) for id in cited if (known := openalex_works().get(id))]
            if unknown := len(cited) - len(fields["references"]):
                fields["warnings"] = f"{unknown} references are bare OpenAlex ids of works outside this file: left out."
        return fields

    for place, value in _values(path):
        yield value if isinstance(value, Problem) else entry_at(place, convert, value)


def _values(path: Path) -> Iterator[tuple[str, Any]]:
    if _is_json_lines(path):
        for number, line in enumerate(lines_of(path), 1):
            if line := line.strip().removesuffix(","):
                try:
                    yield from ((f"line {number}", value) for value in _unwrapped(orjson.loads(line)))
                except orjson.JSONDecodeError as error:
                    yield "", Problem(f"line {number}", f"This line is not valid JSON: {error.msg}.")
        return
    try:
        _check_depth(path)
        items = ijson.items(_stream(path), _list_prefix(path), multiple_values=True, use_float=True)
        for number, value in enumerate((value for item in items for value in _unwrapped(item)), 1):
            yield f"record {number}", value
    except (ijson.JSONError, UnicodeError) as error:
        cause = str(error).removeprefix("b'").replace("\\n", "\n").partition("\n")[0].rstrip(". ")
        raise UnreadableFile(f"The JSON is broken ({cause}).") from error


def _is_json_lines(path: Path) -> bool:
    with open_text(path) as file:
        lines = list(islice(filter(None, (line.strip() for line in file.read(MAX_RECORD // 4).split("\n"))), 3))
    whole = [line.startswith("{") and line.endswith(("}", "},")) for line in lines]
    if path.suffix.lower() in (".jsonl", ".ndjson") and lines[:1] != ["{"]:
        return not lines or not lines[0].startswith("[")
    return len(lines) > 1 and not lines[0].startswith("[") and whole[0]


def _stream(path: Path) -> Any:
    def blocks() -> Iterator[bytes]:
        with open_text(path) as file:
            while block := file.read(BLOCK):
                yield block.encode()

    return ijson.from_iter(blocks())


def _check_depth(path: Path) -> None:
    """ijson names each value by its path, so its cost grows with the square of the depth."""
    depth = 0
    with suppress(ijson.JSONError):  # reported later, after the records that precede it
        for event, _ in ijson.basic_parse(_stream(path), multiple_values=True, use_float=True):
            if (depth := depth + DEPTH_STEPS.get(event, 0)) > MAX_DEPTH:
                raise UnreadableFile(f"The JSON is nested more than {MAX_DEPTH} levels deep.")


def _list_prefix(path: Path) -> str:
    """Where the file keeps its list of records, as an ijson prefix; the top if it has none."""
    for prefix, event, _ in ijson.parse(_stream(path), multiple_values=True):
        if event == "start_array" and prefix in LISTS:
            return f"{prefix}.item".lstrip(".")
        if prefix == "title" or (event == "end_map" and not prefix):
            break
    return ""


def _unwrapped(value: Any) -> list[Any]:
    while isinstance(value, dict) and "title" not in value:
        inner = next((value[key] for key in ENVELOPES if isinstance(value.get(key), dict | list)), None)
        if inner is None:
            break
        value = inner
    return value if isinstance(value, list) else [value]
