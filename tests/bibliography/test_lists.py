import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.bibliography import read_references, split_pasted
from extraction.cleaning import clean
from extraction.reading import read
from extraction.reading.text import text_lines
from tests.reading.typeset import ENGLISH, PROSE, ROMANISED, RUSSIAN, Typesetter

RUSSIAN_PROSE = "Уровень воды в каждом пруду измеряли дважды в день, а показания сравнивали с фазой луны. " * 3


def numbered(entries, marker="{}. "):
    return [marker.format(number) + entry for number, entry in enumerate(entries, 1)]


def references(*rows, kind="article"):
    return read_references(clean(text_lines("\n".join(rows))).lines, kind)


def raws(found):
    return [reference["raw"] for reference in found]


def from_pdf(pdf):
    return read_references(clean(read(pdf.save())).lines)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize(
    ("marker", "layout"),
    [
        ("[{}] ", {"hanging": 14}),
        ("{}. ", {}),
        ("({}) ", {}),
        ("", {"hanging": 14}),
        ("", {"indent": 14}),
        ("", {"gap": 6}),
    ],
)
def test_a_list_across_pages_and_columns(tmp_path, columns, marker, layout):
    pdf = Typesetter(tmp_path / "paper.pdf", "Journal of Invented Results 12 (2020)", columns)
    while pdf.canvas.getPageNumber() < 2 or pdf.column < columns - 1 or pdf.y > 190:
        pdf.paragraph(PROSE)
    pdf.heading("References")
    for entry in numbered(ENGLISH, marker):
        pdf.paragraph(entry, **layout)
    pdf.heading("Appendix A")
    pdf.paragraph(PROSE)
    found = from_pdf(pdf)
    assert raws(found) == ENGLISH
    assert (found[0]["source-page"], found[-1]["source-page"]) == (2, 3)


def test_a_caption_inside_an_entry_is_left_out(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf")
    pdf.paragraph(PROSE)
    pdf.heading("References")
    first, rest = ENGLISH[0].split(" under ")
    pdf.paragraph(f"1. {first} under")
    pdf.end_page()
    pdf.paragraph(f"Figure 3. {PROSE}", size=8, gap=20)
    for entry in [rest, *numbered(ENGLISH)[1:]]:
        pdf.paragraph(entry)
    assert raws(from_pdf(pdf)) == ENGLISH


def test_footnotes_give_their_citations_and_not_their_remarks(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf")
    pages = [
        [f"1 See {ENGLISH[1]}", "2 The summer was an unusually dry one."],
        [f"3 {ENGLISH[3][:-1]}; {ENGLISH[5]}", "4 Ibid., p. 7."],
    ]
    for notes in pages:
        for _ in range(8):
            pdf.paragraph(PROSE, size=11)
        pdf.y = 140
        for note in notes:
            pdf.paragraph(note, size=8)
        pdf.end_page()
    found = from_pdf(pdf)
    assert raws(found) == [ENGLISH[1], ENGLISH[3][:-1], ENGLISH[5], "Ibid., p. 7."]
    assert found[3]["title"] == found[2]["title"]


def test_an_enumeration_is_not_a_bibliography():
    steps = ["Read the level twice a day.", "Compare it with the phase of the moon.", "Remove the effect of wind."]
    assert references(PROSE, *numbered(steps), PROSE) == []


def test_each_chapter_has_its_own_list_and_a_repeated_entry_comes_once():
    chapters = [("It blows [2].", ENGLISH[:3]), ("It rains [2].", ENGLISH[2:])]
    found = references(*(row for text, cited in chapters for row in (PROSE, text, "References", *numbered(cited))))
    assert raws(found) == ENGLISH
    assert [found[index]["contexts"][0]["sentence"] for index in (1, 3)] == ["It blows [2].", "It rains [2]."]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_parallel_lists_give_each_entry_once(order):
    twins = [ROMANISED[index] for index in order]
    found = references(RUSSIAN_PROSE, "Список литературы", *numbered(RUSSIAN), "References", *numbered(twins))
    assert [(each["raw"], each["parallel"]["raw"]) for each in found] == list(zip(RUSSIAN, ROMANISED, strict=True))


def test_a_different_second_list_is_not_a_twin():
    found = references(RUSSIAN_PROSE, "Литература", *numbered(RUSSIAN), "References", *numbered(ENGLISH[3:]))
    assert raws(found) == RUSSIAN + ENGLISH[3:]


def test_a_translation_inside_an_entry_becomes_its_parallel():
    entries = [f"{original} [{twin}]" for original, twin in zip(RUSSIAN, ROMANISED, strict=True)]
    found = references(RUSSIAN_PROSE, "Литература", *numbered(entries))
    assert [(each["raw"], each["parallel"]["raw"]) for each in found] == list(zip(RUSSIAN, ROMANISED, strict=True))


def test_a_list_run_into_one_paragraph():
    assert raws(references(RUSSIAN_PROSE, " ".join(["Литература.", *numbered(RUSSIAN)]))) == RUSSIAN


def test_a_number_in_a_formula_does_not_join_the_list():
    assert raws(references(RUSSIAN_PROSE, "0 f(x) dx", "Литература", *numbered(RUSSIAN), "4 x + y")) == RUSSIAN


def test_a_number_after_a_wrapped_issue_sign_opens_no_entry():
    rows = [f"1. {ENGLISH[1]} 764 pp.", f"2. {RUSSIAN[2].removesuffix(' 7. С. 55–63.')}", "3. С. 55–63."]
    assert len(raws(references(RUSSIAN_PROSE, "Литература", *rows))) == 2


def test_entries_with_keys_are_cited_by_them():
    keys = ["Abb04", "Bak98", "Che11"]
    rows = [row for key, entry in zip(keys, ENGLISH, strict=False) for row in textwrap.wrap(f"[{key}] {entry}", 70)]
    found = references(*textwrap.wrap(f"{PROSE} Ponds are small [Bak98].", 70), "References", *rows)
    assert ["contexts" in each for each in found] == [False, True, False]


def test_a_thesis_abstract_keeps_only_the_authors_publications():
    rows = ["Литература", *numbered(ENGLISH), "Публикации автора по теме диссертации", *numbered(RUSSIAN)]
    assert raws(references(RUSSIAN_PROSE, *rows, kind="thesis_abstract")) == RUSSIAN


def test_ibid_and_dashes_take_what_they_omit_from_the_entry_before():
    entries = [RUSSIAN[1], "Там же. С. 15.", "Он же. Химия прудов. М.: Наука, 1990. 180 с.", RUSSIAN[2]]
    book, same, later, _ = references(RUSSIAN_PROSE, "Литература", *numbered(entries))
    assert (same["title"], same["raw"]) == (book["title"], "Там же. С. 15.")
    assert (later["author"], later["title"]) == (book["author"], "Химия прудов")
    first, second, _ = references(
        PROSE, "References", ENGLISH[1], "———. (2001). Large Waters. Oxford: Heron Press.", ENGLISH[2]
    )
    assert (second["author"], second["title"]) == (first["author"], "Large Waters")


@pytest.mark.parametrize("marker", ["", "{}. ", "[{}] ", "• "])
@pytest.mark.parametrize("width", [70, 1000])
def test_split_pasted(marker, width):
    wrapped = (textwrap.fill(entry, width, break_on_hyphens=False) for entry in numbered(ENGLISH, marker))
    assert split_pasted("\n".join(["References", *wrapped])) == ENGLISH


@pytest.mark.parametrize("entries", [[], [RUSSIAN[1]], ["Baker 1998", "Small waters"], ["10.5555/a1", "10.5555/b2"]])
def test_split_pasted_loses_no_short_entry(entries):
    assert split_pasted("\n".join(entries)) == entries


def test_split_pasted_keeps_an_entry_a_line_despite_odd_ones():
    entries = [*ENGLISH, "de Jong, M. (2003). Ditches. Leiden: Reed,", *RUSSIAN]
    assert split_pasted("\n".join(entries)) == entries


def test_split_pasted_parts_a_list_copied_as_one_line():
    assert split_pasted(" ".join(numbered(ENGLISH))) == ENGLISH


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from([*numbered(RUSSIAN), *ENGLISH, PROSE, "References", "Notes", "[1]", "2.", "", "—", "Ibid."])
    )
)
def test_any_order_of_lines_gives_whole_records(rows):
    assert all(each["raw"] and each["source-page"] == 1 for each in references(*rows))
    assert all(split_pasted("\n".join(rows)))


def test_a_compound_broken_in_an_entry_keeps_its_hyphen():
    entry = "Gray, P. (2020). A cluster-\nrandomized trial of pond covers. Hydrology Letters, 36(1), 1-9."
    found = references("Ours is a cluster-randomized trial.", PROSE, "References", *numbered([*ENGLISH, entry]))
    assert found[-1]["title"] == "A cluster-randomized trial of pond covers"


OWN_WORKS = [
    *RUSSIAN,
    "Орлова Т. И. Ветер и уровень воды в прудах // Труды озёрной станции. 2012. Вып. 4. С. 17–25.",
    "Орлова Т. И. Лунный прилив в колодце // Водные приборы. 2013. № 2. С. 5–11.",
    "Орлова Т. И., Кузнецов Б. Н. Испарение с малых водоёмов // Вестник озероведения. 2014. № 1. С. 31–40.",
]


@pytest.mark.parametrize("numbering", ["through", "afresh", "none"])
@pytest.mark.parametrize("width", [60, 1000])
@pytest.mark.parametrize(
    "subheadings",
    [
        ("Монографии", "Статьи в рецензируемых научных журналах", "Тезисы докладов на научных конференциях"),
        ("В изданиях из перечня ВАК:", "В других изданиях:", "Патенты и свидетельства о регистрации программ:"),
        (
            "I. Книги",
            "II. Статьи в журналах, которые входят в международные базы Scopus и Web of Science",
            "III. Тезисы",
        ),
    ],
)
def test_subheadings_among_an_authors_publications_are_left_out(subheadings, width, numbering):
    rows = [RUSSIAN_PROSE * 3, "Публикации автора по теме диссертации"]
    for at, entry in enumerate(OWN_WORKS):
        marker = {"through": f"{at + 1}. ", "afresh": f"{at % 2 + 1}. ", "none": ""}[numbering]
        rows += [marker + entry] if at % 2 else [subheadings[at // 2], marker + entry]
    wrapped = [line for row in rows for line in textwrap.wrap(row, width)]
    assert raws(references(*wrapped, kind="thesis_abstract")) == OWN_WORKS


def test_a_subheading_in_any_words_is_known_by_its_type(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf")
    pdf.paragraph(PROSE)
    pdf.heading("References")
    for at, entry in enumerate(numbered(ENGLISH)):
        if at == 3:
            pdf.heading("Reports of the Lake Survey and Other Grey Literature", size=10)
        pdf.paragraph(entry)
    assert raws(from_pdf(pdf)) == ENGLISH


@pytest.mark.parametrize("ending", ["Тезисы докладов.", "Материалы конференции. С. 5–7", "(Из перечня ВАК)"])
def test_the_end_of_an_entry_is_no_subheading(ending):
    entry = "Орлова Т. И. Волны в пруду // Озёрные чтения. Тверь, 2015."
    found = references(textwrap.fill(RUSSIAN_PROSE), "Литература", *numbered([f"{entry}\n{ending}", *RUSSIAN]))
    assert raws(found) == [f"{entry} {ending}", *RUSSIAN]
