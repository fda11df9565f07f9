import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.cleaning import clean, join_lines, running_text
from extraction.reading import read
from extraction.reading.text import text_lines
from tests.reading.typeset import PROSE, Typesetter


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("a measure-|ment of", "a measurement of"),
        ("изме-|рение уров-|ня", "измерение уровня"),
        ("ИЗМЕ-|РЕНИЕ", "ИЗМЕРЕНИЕ"),
        ("информационно-|поисковые системы", "информационно-поисковые системы"),
        ("self-|similar, model-|based", "self-similar, model-based"),
        ("pre-|and post-test", "pre- and post-test"),
        ("Smith-|Jones, COVID-|19", "Smith-Jones, COVID-19"),
        ("pp. 101-|118, 5–|9", "pp. 101-118, 5–9"),
        ("2004. –|С. 5", "2004. – С. 5"),
        ("doi:10.5555/pond-|physics.12", "doi:10.5555/pond-physics.12"),
        ("doi:10.|5555/|lm.|2011.0755", "doi:10.5555/lm.2011.0755"),
        ("https://|example.org/a_|b.html", "https://example.org/a_b.html"),
        ("http://example.org/a.|Accessed 1 May", "http://example.org/a. Accessed 1 May"),
        ("10.5555/a.1|2215-0161/© 2020", "10.5555/a.1 2215-0161/© 2020"),
    ],
)
def test_join_lines(broken, whole):
    assert join_lines(broken.split("|")) == whole


@settings(derandomize=True)
@given(st.lists(st.text("aBя1 -./:")))
def test_joining_changes_only_spaces_and_hyphens(texts):
    def kept(text):
        return text.replace(" ", "").replace("-", "")

    assert kept(join_lines(texts)) == kept("".join(texts))


def rows(count):
    words = PROSE.split()
    return [
        " ".join(words[(7 * row + step * (row // 7 + 1)) % len(words)] for step in range(9)) for row in range(count)
    ]


def test_heads_and_page_numbers_go_but_the_title_that_they_repeat_stays(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf", running_head="Tides in Small Ponds")
    pdf.heading("Tides in Small Ponds", size=18)
    for row in rows(150):
        pdf.line(row)
    lines, heads = clean(read(pdf.save()))
    assert [line.text for line in lines] == ["Tides in Small Ponds", *rows(150)]
    assert [line.text for line in heads if line.page == 2] == ["Tides in Small Ponds", "102"]


def test_like_references_at_the_top_of_two_pages_are_not_a_running_head(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf")
    for ending in ("J Pond Phys. 2004;12:101-118.", "J Pond Phys. 2011;19:55-63."):
        pdf.line(ending)
        pdf.line(ending[::-1])
        pdf.end_page()
    assert clean(read(pdf.save())).running_heads == []


def test_a_text_with_no_page_breaks_is_cleaned_by_its_page_numbers():
    body = rows(80)
    pages = ["\n".join(["Journal of Ponds", *body[20 * n : 20 * n + 20], f"- {n + 1} -"]) for n in range(4)]
    assert [line.text for line in clean(text_lines("\n".join(pages))).lines] == body


def test_the_line_numbers_of_a_manuscript_are_removed():
    body = textwrap.wrap(f"{PROSE} " * 20, 70)
    numbered = "\n".join(f"{number} {row}" for number, row in enumerate(body, 1))
    assert [line.text for line in clean(text_lines(numbered)).lines] == body


@pytest.mark.parametrize(
    ("elsewhere", "broken", "whole"),
    [
        ("Two cluster-randomized trials.", "A Cluster-|randomized trial", "A Cluster-randomized trial"),
        ("Each case-patient swam.", "all case-|patients, too", "all case-patients, too"),
        ("It spreads pond-to-pond.", "by pond-to-|pond flow", "by pond-to-pond flow"),
        ("У бизнес-процессов есть цель.", "о бизнес-|процессах", "о бизнес-процессах"),
        ("The land lost its cover.", "maps of land-|cover", "maps of land-cover"),
        ("A frame at work is a framework.", "this frame-|work", "this framework"),
        ("We stand under it.", "to under-|stand", "to understand"),
        ("A dataset or a data-set.", "the data-|set", "the dataset"),
        ("They are correlated.", "not cor-|related", "not correlated"),
        ("Здесь много летних дней.", "для много-|летних трав", "для многолетних трав"),
        ("A measure-\nment.", "one measure-|ment, self-|made", "one measurement, self-made"),
    ],
)
def test_the_document_shows_whether_a_hyphen_is_part_of_the_word(elsewhere, broken, whole):
    lines = clean(text_lines("\n".join([elsewhere, *broken.split("|")]))).lines
    assert running_text(lines).endswith(whole)
