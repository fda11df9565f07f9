"""Pairs of records, and whether they are one work."""

import json
from pathlib import Path

import pytest

from linking.forms import with_parsed_fields
from linking.matching import cluster_labels
from linking.plan import Mention
from training.linking.sets import as_record

CASES = [json.loads(line) for line in Path(__file__).with_name("pairs.jsonl").read_text("utf-8").splitlines()]


def one_work(*records):
    mentions = [Mention(i, record) for i, record in enumerate(with_parsed_fields(records))]
    return len(set(cluster_labels(mentions).values())) == 1


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_pair(case):
    a, b = as_record(case["a"]), as_record(case["b"])
    assert one_work(a, b) == one_work(b, a) == case["same"]


def test_every_form_of_a_record_is_used():
    russian = {"title": "Солевой режим степных прудов", "author": [{"family": "Гармашев", "given": "Д. К."}]}
    english = {"title": "Salt regime of steppe ponds", "author": [{"family": "Garmashev", "given": "D."}]}
    assert one_work(russian | {"parallel": english}, english)
    assert one_work(russian | {"other-titles": [english["title"]]}, english)
