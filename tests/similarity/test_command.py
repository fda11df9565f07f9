import json
import random

import pytest

from linking.similarity.candidates import MOST_PARTNERS, candidate_pairs
from linking.similarity.methods import METHODS
from linking.similarity.texts import Text, text_of
from portal.cli import run_standalone
from tests.similarity.abstracts import CLONE, NEXT_STUDY, ORIGINAL, RUSSIAN, RUSSIAN_CLONE


@pytest.fixture
def similar(tmp_path, capsys):
    def run(records, *options, tail=""):
        path = tmp_path / "records.jsonl"
        path.write_text("".join(json.dumps(record | {"id": id}) + "\n" for id, record in records.items()) + tail)
        status = run_standalone("similar", [str(path), *options])
        output, errors = capsys.readouterr()
        return status, {(row["a"], row["b"]): row["score"] for row in map(json.loads, output.splitlines())}, errors

    return run


def test_it_prints_each_pair_once(similar):
    status, pairs, _ = similar({"a": ORIGINAL, "b": NEXT_STUDY, 3: RUSSIAN, "c": CLONE, 5: RUSSIAN_CLONE})
    assert (status, set(pairs)) == (0, {("a", "c"), (3, 5)})


@pytest.mark.parametrize("method", [*METHODS, "ОКА"])
def test_every_method_finds_a_copy(similar, method):
    _, pairs, _ = similar({1: ORIGINAL, 2: RUSSIAN, 3: ORIGINAL}, "--method", method, "--drop-author-words")
    assert pairs == {(1, 3): pytest.approx(1, abs=0.05)}


def test_a_lower_threshold_shows_more(similar):
    assert set(similar({1: ORIGINAL, 2: NEXT_STUDY}, "--threshold", "0,0")[1]) == {(1, 2)}


def test_placeholders_make_no_pairs_and_a_bad_line_fails_alone(similar):
    blank = {"title": "Preface", "abstract": "No abstract available."}
    status, pairs, errors = similar({1: blank, 2: blank, 3: {"title": "Index"}, 4: ORIGINAL, 5: CLONE}, tail="{oops\n")
    assert (status, set(pairs)) == (1, {(4, 5)})
    assert "line 6" in errors
    assert "1 of 5 records have no abstract" in errors


def test_unrelated_records_give_nothing(similar):
    assert similar({1: ORIGINAL, 2: RUSSIAN}) == similar({1: ORIGINAL}) == (0, {}, "")


def test_the_index_finds_reworded_copies_among_thousands():
    chance = random.Random(0)
    texts = [Text((), tuple(f"w{chance.randrange(5000)}" for _ in range(60))) for _ in range(1200)]
    texts += [Text((), tuple(term if chance.random() < 0.7 else "new" for term in text.abstract)) for text in texts]
    assert set(candidate_pairs(texts)) == {(number, number + 1200) for number in range(1200)}


def test_a_copy_does_not_hide_a_reworded_clone():
    shared, own = (tuple(f"{letter}{number}" for number in range(30)) for letter in "so")
    assert set(candidate_pairs([Text((), shared + own), Text((), shared + own), Text((), shared)])) == {
        (0, 1),
        (0, 2),
        (1, 2),
    }


def test_one_blurb_on_many_records_gives_a_bounded_output():
    pairs = list(candidate_pairs([text_of(ORIGINAL)] * 400))
    assert len(pairs) <= 400 * MOST_PARTNERS
    assert {place for pair in pairs for place in pair} == set(range(400))
