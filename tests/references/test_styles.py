"""Invented references; the answers are model-labelled."""

import json
from pathlib import Path

import pytest

from extraction.record import year_of
from extraction.references import parse_references

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_fields(case):
    (record,) = parse_references([case["text"]])
    found = record | {"year": year_of(record)}
    for key, role in (("families", "author"), ("editors", "editor")):
        found[key] = [name.get("family") or name["literal"] for name in record.get(role, [])]
    assert {key: found.get(key) for key in case["expect"]} == case["expect"]


def test_a_record_does_not_depend_on_its_batch():
    texts = [case["text"] for case in CASES]
    for together, text in zip(parse_references(["", *texts, "..."])[1:], texts, strict=False):
        (alone,) = parse_references([text])
        assert together.pop("confidence") == pytest.approx(alone.pop("confidence"), abs=0.002)
        assert together == alone
