import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linking.similarity import measures
from linking.similarity.calibration import CRITERIA, Point, curve
from linking.similarity.methods import DEFAULT, METHODS
from linking.similarity.passages import Document, compare, marked
from linking.similarity.texts import Text, terms_of, text_of
from linking.similarity.vocabulary import Vocabularies
from tests.similarity.abstracts import CLONE, NEXT_STUDY, ORIGINAL, PASSAGE, RUSSIAN, RUSSIAN_CLONE

quick = settings(max_examples=60, derandomize=True, deadline=None)
terms = st.lists(st.sampled_from([*"bcdefg", "1", "2"]), max_size=12).map(tuple)
texts = st.builds(Text, terms, terms)
prose = st.lists(st.sampled_from(["ab", "cd", "cd,", "\n"]), max_size=80).map(" ".join)


def text(title, abstract):
    return Text(tuple(title), tuple(abstract))


def test_terms_are_stems_without_stop_words():
    assert terms_of("The “Sorting” of beaches—and tides") == ("sort", "beach", "tide")
    assert terms_of("Её ЗАЩИЩЁННЫЕ пляжи и приливы") == terms_of("защищенного пляжа при приливе")


def test_measures_on_a_worked_example():
    a, b = text("ab", "cdef"), text("axyz", "cdg")
    assert measures.jaccard(a, b) == 3 / 10
    assert measures.shingles(a, b) == 1 / 10
    assert measures.generalised(a, b) == (1 / max(1, 1, 3) + min(2 / 4, 2 / 3)) / 2
    assert measures.levenshtein(text("", "abc"), text("", "abd")) == pytest.approx(4 / 5)


@quick
@given(terms, terms, terms, terms)
def test_winnowing_notices_any_shared_run_of_four_words(before, after, other_before, other_after):
    run = tuple("wxyz")
    assert measures.winnowing(Text(before, run + after), Text(other_before, run + other_after)) > 0


@quick
@given(texts, texts, st.sampled_from(list(METHODS)))
def test_scores_are_symmetric_and_between_0_and_1(a, b, method):
    measure = METHODS[method].measure
    assert 0 <= measure(a, b) == pytest.approx(measure(b, a))
    assert measure(a, b) <= 1


@pytest.mark.parametrize(
    ("a", "b", "clones"),
    [
        (ORIGINAL, CLONE, True),
        (RUSSIAN, RUSSIAN_CLONE, True),
        (ORIGINAL, ORIGINAL | {"title": "An unrelated heading"}, True),
        (ORIGINAL, ORIGINAL | {"title": ""}, True),
        (ORIGINAL, NEXT_STUDY, False),
        (
            {"title": "Book review", "abstract": "Pebbles, tides and marshes. (Russian summary)"},
            {"title": "Book review", "abstract": "Crabs in gravel banks. (Russian summary)"},
            False,
        ),
        (ORIGINAL, NEXT_STUDY | {"title": ORIGINAL["title"], "abstract": PASSAGE}, False),
    ],
)
def test_the_default_method(a, b, clones):
    measure, threshold = METHODS[DEFAULT]
    assert (measure(text_of(a), text_of(b)) >= threshold) == clones


def test_an_authors_frequent_words_leave_the_abstracts_only():
    works = dict(enumerate([text("f", "fab"), text("f", "fac"), text("", "fx"), text("", "fy"), text("", "z")]))
    authors = {work: ["Marlowby"] for work in works}
    assert Vocabularies(works, authors).without_frequent(0, 1) == (text("f", "ab"), text("f", "ac"))
    assert Vocabularies(works, authors | {4: []}).without_frequent(0, 1) == (works[0], works[1])
    assert Vocabularies(works, authors | {1: []}).without_frequent(0, 1) == (works[0], works[1])


def test_the_criteria():
    points = curve([(0.9, True), (0.8, True), (0.7, False), (0.6, True), (0.4, False), (0.4, False), (0.4, True)])
    assert {name: choose(points) for name, choose in CRITERIA.items()} == {
        "precision": Point(0.4, 4 / 7, 1),
        "recall": Point(0.8, 1, 0.5),
        "sum": Point(0.4, 4 / 7, 1),
        "balance": Point(0.6, 0.75, 0.75),
    }
    assert CRITERIA["precision"](curve([(0.9, True)], missed=1)) is None


def test_a_shared_passage_is_found_across_a_changed_word_with_its_pages():
    a = Document(["An opening of its own.", f"Methods. {PASSAGE}"])
    b = Document([f"{PASSAGE.replace('five', 'ten').upper()} {NEXT_STUDY['abstract']}"], first_page=7)
    comparison = compare(a, b)
    ((ours, theirs),) = comparison.passages
    assert (ours.page, theirs.page) == (2, 7)
    assert "".join(piece for piece, _ in ours.pieces) == PASSAGE.rstrip(".")
    assert [piece for piece, shared in theirs.pieces if not shared] == [" TEN "]
    assert comparison.share == (len(PASSAGE.split()) - 1) / (len(PASSAGE.split()) + 6)


@quick
@given(prose, prose)
def test_excerpts_keep_the_text(a, b):
    comparison = compare(Document([a]), Document([b]))
    assert 0 <= comparison.share <= 1
    for passage in comparison.passages:
        for excerpt, whole in zip(passage, (a, b), strict=True):
            assert "".join(piece for piece, _ in excerpt.pieces) in whole
    assert "".join(piece for piece, _ in marked(Document([a]), Document([b]))) == a
