import pytest

from extraction.bibliography import read_references
from extraction.bibliography.contexts import add_contexts
from extraction.lines import Line
from extraction.reading.text import text_lines
from tests.reading.typeset import ENGLISH, PROSE


def cited_by(sentence, marker):
    entries = [marker.format(number) + entry for number, entry in enumerate(ENGLISH, 1)]
    pages = ["Ann Smith<sup>4</sup>, Bo Li<sup>5</sup>\n" + PROSE, f"It is so. {sentence} And so on.", "References"]
    found = read_references(text_lines("\n".join(["\f".join(pages), *entries])))
    return {number: each["contexts"] for number, each in enumerate(found, 1) if "contexts" in each}


@pytest.mark.parametrize(
    ("sentence", "marker", "numbers"),
    [
        ("Wind matters [1, 3–5], e.g. on [0, 2].", "[{}] ", [1, 3, 4, 5]),
        ("Wind matters [1]–[3].", "[{}] ", [1, 2, 3]),
        ("Ветер важен [2, с. 5].", "{}. ", [2]),
        ("Wind matters (2, 6).", "{}. ", [2, 6]),
        ("Chen et al. (2011) agree with others (Abbott & Moreno, 2004; Baker 1998), as of 2015.", "", [1, 2, 3]),
        ("Wind matters [P2, P6].", "[P{}] ", [2, 6]),
    ],
)
def test_markers(sentence, marker, numbers):
    assert cited_by(sentence, marker) == {number: [{"sentence": sentence, "page": 2}] for number in numbers}


def test_superscripts_cite_but_affiliation_marks_and_powers_do_not():
    found = cited_by("Wind moves 5 cm<sup>3</sup> of water.<sup>1,2</sup>", "{}. ")
    assert found == {number: [{"sentence": "Wind moves 5 cm3 of water.[1,2]", "page": 2}] for number in (1, 2)}


def test_the_note_mark_of_a_title_in_a_volume_cites_nothing():
    title = Line("TIDES IN PONDS 1", page=40, bold=True, superscripts=((15, 16),))
    text = Line("Wind matters more than the moon.1", page=40, superscripts=((32, 33),))
    reference = {"raw": "Baker, T. (1998). Small Waters."}
    add_contexts([title, text], [reference], [1])
    assert [context["sentence"] for context in reference["contexts"]] == ["Wind matters more than the moon.[1]"]
