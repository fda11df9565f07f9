from itertools import product
from random import Random

import numpy as np

from extraction.references import iter_references, parse_references, shipped_tagger, use_lexicon
from extraction.references.attributes import word_key
from extraction.references.crf import WEIGHT_STEP, Crf
from extraction.references.lexicon import FIELDS, Lexicon
from extraction.references.tagger import Tagger
from training.references.examples import FOLDS, from_labelled
from training.references.fitting import fit
from training.references.generation import generate
from training.references.grammar import Grammar
from training.references.values import FIELD_OF_KIND, Value


def test_posteriors_equal_a_sum_over_all_label_sequences():
    random = np.random.default_rng(0)
    weights, transitions = random.integers(-60, 60, (7, 3)).astype(np.int8), random.normal(size=(3, 3))
    expected = np.zeros((7, 3))
    for words in ([0, 1], [2], [3, 4, 5, 6]):
        for path in map(np.array, product(range(3), repeat=len(words))):
            score = weights[words, path].sum() * WEIGHT_STEP + transitions[path[:-1], path[1:]].sum()
            expected[words, path] += np.exp(score)
    crf = Crf(np.array(["a", "b", "c"]), np.arange(7), weights, transitions)
    found = crf.posteriors(np.arange(7)[None], np.array([2, 1, 4]))
    assert np.allclose(found, expected / expected.sum(axis=1, keepdims=True), atol=1e-5)


def test_lexicons_add_up_and_survive_saving(tmp_path):
    first = Lexicon.of_records([{"title": "Marsh birds", "author": [{"family": "Marsh"}]}])
    (first + Lexicon.of_records([{"title": "A marsh"}]) + Lexicon.of_records([])).save(tmp_path / "lexicon.npz")
    marsh, unknown = Lexicon.load(tmp_path / "lexicon.npz").look_up(np.array([word_key("MARSH"), word_key("fen")]))
    assert {field: count for field, count in zip(FIELDS, marsh, strict=True) if count} == {"family": 1, "title": 2}
    assert not unknown.any()


def test_a_librarys_lexicon_teaches_the_parser_its_journals(tmp_path):
    text = "Pell, I. (1996). Salt intake among deckhands. Quillwort Tidings."
    (shipped_tagger().lexicon + Lexicon.of_records([{"publisher": "Quillwort Tidings"}] * 9)).save(tmp_path / "a.npz")
    (shipped_tagger().lexicon + Lexicon.of_records([{"container-title": "Quillwort Tidings"}] * 9)).save(
        tmp_path / "b.npz"
    )
    try:
        for name, field in (("a.npz", "publisher"), ("b.npz", "container-title")):
            use_lexicon(tmp_path / name)
            assert parse_references([text])[0].get(field) == "Quillwort Tidings"
    finally:
        use_lexicon(None)


def test_the_grammar_keeps_a_choice_and_knows_each_pieces_field():
    symbols = {"reference": ["<title:<~upper:$word>>@stop<date:1999>@stop"], "stop": [".", "2* {;}"]}
    grammar = Grammar(symbols, {"word": ["eels"]}, Random(0))
    assert {tuple(grammar.reference()) for _ in range(30)} == {
        (("EELS", "title"), (stop, "other"), ("1999", "date"), (stop, "other")) for stop in ".;"
    }


def test_an_issue_inside_a_labelled_volume_is_set_apart():
    example = from_labelled(
        {"id": "1", "source": "anystyle-core", "text": "1. 12, no. 3", "spans": [[3, 12, "volume"]]}
    )
    assert example.fields[-3:] == ["volume", "other", "issue"]


def test_a_model_fitted_to_generated_references_parses_a_new_one():
    texts = {"family": "Orlebar", "given": "Rhys", "journal": "Marsh Letters", "place": "Leeds", "publisher": "Fen"}
    values = [
        Value(kind, texts.get(kind, "Notes on the eel trade"), fold, language)
        for kind, fold, language in product(FIELD_OF_KIND, range(FOLDS), ("english", "german", "russian"))
    ]
    lexicon = Lexicon.of_values((FIELD_OF_KIND[value.kind], value.text) for value in values)
    crf = Crf(**fit(list(generate(values, scale=0.012)), [lexicon] * FOLDS, epochs=3))
    (record,) = iter_references(
        ["Pell, I. (1996). Notes on the salt trade. Marsh Letters, 4(2), 11-19."], Tagger(crf, lexicon)
    )
    assert (record["title"], record["page"]) == ("Notes on the salt trade", "11-19")
