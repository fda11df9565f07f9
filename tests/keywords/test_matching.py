import json
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.keywords.matching import TermIndex
from tests.support.installation import CHECKOUT
from tests.support.papers import papers


def counted(terms, text):
    return dict(TermIndex((term, term) for term in terms).count(text))


@pytest.mark.parametrize(
    "term, text, count",
    [
        ("нейронная сеть", "Нейронные сети, нейронной сетью, о нейронных сетях", 3),
        ("база данных", "базами данных и в базе\nданных", 2),
        ("нержавеющая сталь", "из нержавеющей стали", 1),
        ("морской лёд", "морского льда, МОРСКОЙ ЛЕД", 2),
        ("человек", "люди и людьми", 2),
        ("коррозия", "кoppoзии и корро\u0301зия и кор\u00adрозией", 3),
        ("фуллерит", "фуллеритами, фуллерита, фуллеритов", 3),
        ("физика", "законы физики", 1),
        ("физика", "много физиков", 0),
        ("распределённая система", "распределенных систем; распределить систему", 1),
        ("альфа-частица", "альфа-частицами и альфа частиц", 2),
        ("case study", "Case studies and a case-study", 2),
        ("neural networks", "a neural network's layers", 1),
        ("sparse matrix", "sparse matrices", 1),
        ("analysis", "two analyses", 1),
        ("leaf", "leaves", 1),
        ("mouse", "mice", 1),
        ("nucleus", "nuclei", 1),
        ("gas", "gases", 1),
        ("rat", "rates", 0),
        ("news", "new", 0),
        ("economics", "economic growth", 0),
        ("antibiotics", "an antibiotic", 1),
        ("IT", "It is what IT does", 1),
        ("CPU", "two CPUs", 1),
        ("C++", "C, C# and C++", 1),
        ("green roof", "It is green. Roofs are, if green, roofs. Green\n\nRoof", 0),
        ("E. coli", "in E. coli", 1),
    ],
)
def test_a_term_is_found_in_its_forms_and_nowhere_else(term, text, count):
    assert counted([term], text).get(term, 0) == count


def test_a_longer_match_swallows_those_inside_it_but_not_those_it_overlaps():
    terms = ["сеть", "нейронная сеть", "свёрточная нейронная сеть", "сеть связи"]
    text = "Свёрточные нейронные сети лучше нейронной сети связи и прочих сетей."
    assert counted(terms, text) == dict.fromkeys(terms, 1)


def test_synonyms_that_match_the_same_words_count_once():
    assert TermIndex([(1, "roof"), (1, "roofs"), (2, "Roof")]).count("roofs") == {1: 1, 2: 1}


phrases = st.lists(st.sampled_from(["moss", "peat", "bog"]), min_size=1, max_size=4).map(tuple)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sets(phrases, max_size=8), st.lists(phrases, max_size=8))
def test_counts_agree_with_trying_every_term_at_every_place(terms, parts):
    words = sum(parts, ())
    spans = {(at, at + len(term)) for term in terms for at in range(len(words)) if words[at : at + len(term)] == term}
    kept = [span for span in spans if not any(a <= span[0] and span[1] <= b for a, b in spans - {span})]
    expected = Counter(" ".join(words[start:end]) for start, end in kept)
    assert counted(map(" ".join, terms), " ".join(words)) == expected


def keywords(*arguments, given=b""):
    command = [sys.executable, CHECKOUT / "manage.py", "keywords", *arguments]
    return subprocess.run(command, input=given, capture_output=True)


def test_the_command_reads_a_pdf_and_a_list_as_it_was_typed(tmp_path):
    (tmp_path / "tides.pdf").write_bytes(papers()["tides.pdf"])
    done = keywords(tmp_path / "tides.pdf", "--terms", "-", given=b"upper shores\r\n\r\n winter \r\nWinter\r\nmoss\r\n")
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"term": "upper shores", "count": 32},
        {"term": "winter", "count": 3},
    ]


def test_the_command_names_the_file_at_fault(tmp_path):
    done = keywords("-", "--terms", tmp_path / "lost.txt")
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"lost.txt: No such file" in done.stderr
