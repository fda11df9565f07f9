"""What every index engine must do. `make test` runs it on Tantivy, `make test-services` on the server."""

import secrets

import pytest

from portal.index.backends import open_index
from portal.index.interface import AllOf, AnyOf, Fuzzy, IndexUnavailable, Phrase, Prefix, Range, Schema, Term

SCHEMA = Schema(1, words=["text"], numbers=["year", "people"], labels=["kind"])
ENTRIES = [
    {"id": 1, "text": "red fox river", "year": 2001, "people": [7, 8], "kind": "book"},
    {"id": 2, "text": "fox red red", "year": 2005, "people": [8], "kind": "thesis abstract"},
    {"id": 3, "text": ["рыжая лиса", "doi:10.1/A(b)"], "year": 2010, "kind": "book"},
    {"id": 4, "text": "river", "year": []},
]


@pytest.fixture
def index(settings, tmp_path):
    settings.HOME = tmp_path
    index = open_index(f"test-{secrets.token_hex(4)}", SCHEMA)
    index.create()
    index.write(ENTRIES)
    yield index
    index.drop()


def test_queries(index):
    fox, river = Term("text", "fox"), Term("text", "river")
    for query, expected in [
        (fox, {1, 2}),
        (Term("text", "лиса"), {3}),
        (Term("text", "doi:10.1/A(b)"), {3}),
        (Term("people", 8), {1, 2}),
        (Term("kind", "thesis abstract"), {2}),
        (Phrase("text", ["red", "fox"]), {1}),
        (Phrase("text", ["river"]), {1, 4}),
        (Phrase("text", ["лиса", "doi:10.1/A(b)"]), set()),
        (Range("year", 2005, 2010), {2, 3}),
        (Range("year", high=2001), {1}),
        (AnyOf([fox, river]), {1, 2, 4}),
        (AnyOf([]), set()),
        (AnyOf([fox, river, Term("text", "red")], at_least=2), {1, 2}),
        (AnyOf([fox, river, Term("text", "otter")], at_least=3), set()),
        (Prefix("text", "ri"), {1, 4}),
        (Prefix("text", "рыж"), {3}),
        (Prefix("text", "r.*"), set()),
        (Fuzzy("text", "rievr", 1), {1, 4}),
        (Fuzzy("text", "рижая", 1), {3}),
        (Fuzzy("text", "fox", 0), {1, 2}),
        (Fuzzy("text", "rovor", 1), set()),
        (Fuzzy("text", "rovor", 2), {1, 4}),
        (AllOf([fox, river]), {1}),
        (AllOf(excluded=[fox]), {3, 4}),
        (AllOf(filters=[fox], preferred=[river]), {1, 2}),
        (AllOf(preferred=[river]), {1, 2, 3, 4}),
    ]:
        hits = index.search(query, 10)
        assert (set(hits.ids), hits.total) == (expected, len(expected)), query


def test_ranking_order_and_pages(index):
    assert index.search(Term("text", "red"), 10).ids == [2, 1]
    assert index.search(AllOf([Term("text", "red")], preferred=[Term("text", "river", 5)]), 10).ids == [1, 2]
    assert index.search(AllOf(), 10, order="year").ids == [3, 2, 1, 4]
    assert index.search(AllOf(), 2, offset=1, order="year").ids == [2, 1]


def test_facets(index):
    hits = index.search(AllOf(), 0, facets={"people": 5, "kind": 1})
    assert (hits.ids, hits.total, hits.facets) == ([], 4, {"people": {8: 2, 7: 1}, "kind": {"book": 2}})


def test_facet_counts_are_exact_over_many_writes(index):
    index.write([{"id": 100 + number, "people": [5]} for number in range(9)])
    crowd = list(range(1000, 2200))
    index.write([{"id": 10, "people": crowd}, {"id": 11, "people": crowd}, {"id": 12, "people": [5]}])
    assert index.search(AllOf(), 0, facets={"people": 1}).facets == {"people": {5: 10}}


def test_all_ids(index, monkeypatch):
    monkeypatch.setattr("portal.index.elastic_index.IDS_PER_REQUEST", 2)
    assert index.all_ids(AllOf(), order="year") == [3, 2, 1, 4]
    assert index.all_ids(Term("text", "red")) == [2, 1]
    assert index.all_ids(Term("text", "otter")) == []


def test_writing_replaces_and_deletes(index):
    index.write([{"id": 1, "text": "otter"}], deleted=[2, 99])
    assert index.search(Term("text", "fox"), 10).ids == []
    assert index.search(AllOf(), 10).total == 3


def test_similar_finds_entries_by_terms_that_occur_once(index):
    unknown = [f"unknown{number}" for number in range(30)]
    queries = [["red", "fox", "river"], [*unknown, "лиса"], unknown, []]
    assert index.similar("text", queries, 1) == [[1], [3], [], []]


def test_similar_counts_a_key_double_and_drops_weak_matches(index):
    index.write([{"id": 5, "text": "p_7 heron"}, {"id": 6, "text": "otter mink"}, {"id": 7, "text": "aa bb cc dd"}])
    assert index.similar("text", [["otter", "p_7"]], 5) == [[5, 6]]
    assert index.similar("text", [["aa", "bb", "cc", "dd", "otter"]], 5) == [[7, 6]]
    assert index.similar("text", [["aa", "bb", "cc", "dd", "otter"]], 5, least_share=0.5) == [[7]]


def test_a_lost_index_says_so_and_is_not_made_again_empty(index):
    index.drop()
    with pytest.raises(IndexUnavailable):
        index.write(ENTRIES)
    with pytest.raises(IndexUnavailable):
        index.search(AllOf(), 1)
    assert not index.exists()
