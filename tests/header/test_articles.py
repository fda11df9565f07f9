from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from extraction.cleaning import clean
from extraction.header import read_header
from extraction.header.titles import title_text
from extraction.lines import Line
from extraction.pipeline import extract
from extraction.reading import read
from extraction.volumes import split_volume
from tests.reading.typeset import PROSE, Typesetter

TITLE = ("Winter storms and the transport of sediment", "in shallow estuaries")
ABSTRACT = (
    "We study how tidal currents move sediment in shallow estuaries during winter storms. A model",
    "is fitted to three years of measurements from nine moorings, and it explains most of the observed",
    "variation. Our results show that rare storms move more sand than all of the ordinary tides do.",
)
RUSSIAN_ABSTRACT = (
    "Рассмотрен перенос наносов приливными течениями в мелководных устьях во время зимних штормов.",
    "Предложена модель, построенная по данным трехлетних измерений. Показано, что редкие штормы",
    "переносят больше песка, чем все обычные приливы.",
)


def paper(page, number=1):
    return page(
        (8, "Journal of Coastal Sand 12 (2019) 101–118"),
        (18.5, *TITLE),
        (12, "Maria Okafor1,*, Jan van der Berg2 and Li Wei1"),
        (8, "1 Department of Geography, University of Northfield, UK", "2 Institute of Marine Science, Delft"),
        (10.5, "Abstract"),
        (9, *ABSTRACT, "Keywords: sediment; tides; storms"),
        (10.5, "1. Introduction"),
        page.english,
        (8, "https://doi.org/10.5555/jcs.2019.042"),
        number=number,
    )


def russian_header():
    return [
        (10, "УДК 551.468.6"),
        (12.5, "ПЕРЕНОС НАНОСОВ В МЕЛКОВОДНЫХ УСТЬЯХ", "ВО ВРЕМЯ ЗИМНИХ ШТОРМОВ"),
        (11, "М. А. Окунева, И. П. Бережной"),
        (9, "Северный государственный университет, Архангельск, Россия"),
        (9, *RUSSIAN_ABSTRACT, "Ключевые слова: наносы, приливы, штормы."),
    ]


def english_header():
    return [
        (12.5, *(text.upper() for text in TITLE)),
        (11, "M. A. Okuneva, I. P. Berezhnoy"),
        (9, "Northern State University, Arkhangelsk, Russia"),
        (9, *ABSTRACT, "Keywords: sediment, tides, storms."),
    ]


def families(names):
    return [name["family"] for name in names]


def test_a_journal_article(page):
    header = read_header(paper(page), [])
    assert header["title"] == " ".join(TITLE)
    assert families(header["author"]) == ["Okafor", "van der Berg", "Wei"]
    assert header["affiliations"][1] == "Institute of Marine Science, Delft"
    assert header["abstract"] == " ".join(ABSTRACT)
    assert header["keywords"] == ["sediment", "tides", "storms"]
    assert header["DOI"] == "10.5555/jcs.2019.042"
    assert header["issued"] == {"date-parts": [[2019]]}
    assert (header["container-title"], header["volume"], header["page"]) == ("Journal of Coastal Sand", "12", "101-118")
    assert (header["kind"], header["language"]) == ("article", "en")


def test_a_pdf_that_draws_its_title_last(page, tmp_path):
    canvas = Canvas(str(tmp_path / "paper.pdf"))
    lines = paper(page)
    for line in lines[4:] + lines[:4]:
        canvas.setFont("Times-Bold" if line.bold else "Times-Roman", line.size)
        canvas.drawString(line.left, 842 - line.bottom, line.text)
    canvas.save()
    (document,) = extract(tmp_path / "paper.pdf").documents
    assert document["title"] == " ".join(TITLE)
    assert families(document["author"]) == ["Okafor", "van der Berg", "Wei"]


def test_plain_text_gives_the_same_header(page):
    header = read_header([Line(line.text) for line in paper(page)], [])
    assert header["title"] == " ".join(TITLE)
    assert families(header["author"]) == ["Okafor", "van der Berg", "Wei"]
    assert header["abstract"] == " ".join(ABSTRACT)


def test_a_cover_sheet_is_passed_over(page):
    cover = page((20.5, "Northfield Open Archive"), (10, "This is a repository copy of a published paper."))
    header = read_header(cover + paper(page, number=2), [])
    assert (header["title"], header["abstract"]) == (" ".join(TITLE), " ".join(ABSTRACT))


def test_a_structured_abstract_runs_over_the_page(page):
    first = page(
        (18.5, *TITLE),
        (12, "Maria Okafor and Li Wei"),
        (10.5, "Abstract"),
        (9, "Background: Little is known of how much sediment winter storms move in shallow estuaries."),
        (9, "Methods: We fitted a model to three years of measurements from nine moorings, and we"),
        (7, "© 2019 The Authors. This is an open access article."),
    )
    second = page(
        (9, "compared it with surveys."),
        (9, "Conclusions: Rare storms move more sand than all of the ordinary tides do."),
        (12.5, "Introduction"),
        page.english,
        number=2,
    )
    abstract = read_header(first + second, [])["abstract"]
    assert "and we compared it with surveys. Conclusions:" in abstract
    assert abstract.endswith("ordinary tides do.")


@pytest.mark.parametrize("place", ["below", "above", "at the end"])
def test_a_bilingual_header_leads_with_the_language_of_the_text(page, place):
    blocks = {"below": russian_header() + english_header(), "above": english_header() + russian_header()}
    lines = page(*blocks.get(place, russian_header()), page.russian) + page.filler(2, 6)
    if place == "at the end":
        lines += page(*english_header(), number=7)
    header = read_header(lines, [])
    assert header["title"] == "ПЕРЕНОС НАНОСОВ В МЕЛКОВОДНЫХ УСТЬЯХ ВО ВРЕМЯ ЗИМНИХ ШТОРМОВ"
    assert header["other-titles"] == [" ".join(TITLE).upper()]
    assert families(header["author"]) == ["Окунева", "Бережной"]
    assert families(header["other-authors"]) == ["Okuneva", "Berezhnoy"]
    assert (header["abstract"], header["other-abstracts"]) == (" ".join(RUSSIAN_ABSTRACT), [" ".join(ABSTRACT)])
    assert (header["keywords"][0], header["other-keywords"][0]) == ("наносы", "sediment")
    assert (header["udc"], header["language"]) == ("551.468.6", "ru")


def test_running_heads_give_the_source_and_pages(page):
    lines = page(*russian_header(), page.russian) + page.filler(2, 3)
    heads = [Line("Вестник северных морей. 2015. Т. 7. № 3", 2), Line("46", 2), Line("47", 3)]
    header = read_header(lines, heads)
    assert [header[key] for key in ("container-title", "volume", "issue")] == ["Вестник северных морей", "7", "3"]
    assert (header["page"], header["issued"]) == ("45-47", {"date-parts": [[2015]]})


@pytest.mark.parametrize(
    "blocks",
    [
        [(10, "References"), (9, "Smith A. Sand. Geology 3, 1-9 (2001). doi:10.5555/other")],
        [(8, "DOI of original article: 10.5555/other")],
        [(8, "Data are available at https://doi.org/10.5061/dryad.12345")],
    ],
)
def test_another_works_doi_is_not_taken(page, blocks):
    lines = paper(page)[:-1] + [replace(line, top=line.top + 500) for line in page(*blocks)]
    assert "DOI" not in read_header(lines, [])


def test_no_lines():
    assert read_header([], []) == {"kind": "article", "type": "article-journal"}
    assert split_volume([]) == []


WORDS = (
    "Abstract|Keywords:|А. Б. Иванов|Ann Smith|УДК|2019|Москва|Автореферат|Сборник|10.1000/|)|«|-|,|и|of|©|Vol.|"
    "М.: Наука, 2001. – 20 с.|Title of a paper|Citation:|Учебное пособие|Введение|\u0301|²"
)
PIECES = st.sampled_from(WORDS.split("|"))
LINES = st.builds(
    Line,
    st.lists(PIECES, min_size=1, max_size=6).map(" ".join),
    *(st.sampled_from(values) for values in ([1, 1, 2, 70], [0, 60], [0, 400], [0, 90, 700], [0, 99], [0, 10, 18])),
    bold=st.booleans(),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(LINES, max_size=25), st.lists(LINES, max_size=3))
def test_any_lines_give_a_record_without_empty_fields(lines, heads):
    lines.sort(key=lambda line: line.page)
    assert all(read_header(lines, heads).values())
    assert all(lines[part] for part in split_volume(lines))


@pytest.mark.parametrize(
    "credit",
    [
        ["Editor: Ruth Calder, University of Southmoor, Canada"],
        ["Academic Editors: Ruth Calder and Tom Hay, Department of Geology,", "University of Southmoor, Canada"],
        ["Reviewed by:", "Ruth Calder,", "Institute of Geology, University of Southmoor, Canada"],
    ],
)
def test_an_editors_institution_is_no_affiliation(page, credit):
    own = ["Department of Geography, University of Northfield, UK", "Institute of Marine Science, Delft"]
    lines = page(
        (18.5, *TITLE),
        (12, "Maria Okafor1 and Li Wei2"),
        (8, f"1 {own[0]}", f"2 {own[1]}"),
        (8, *credit),
        (9, *ABSTRACT),
        page.english,
    )
    assert read_header(lines, [])["affiliations"] == own


@pytest.mark.parametrize("credit", ["Editor: Ruth Calder", "Editor: Ruth Calder, University of Southmoor."])
def test_an_affiliation_below_an_editors_line_stays(page, credit):
    own = "Department of Geography, University of Northfield, UK"
    lines = page((18.5, *TITLE), (12, "Maria Okafor and Li Wei"), (8, credit, own), (9, *ABSTRACT), page.english)
    assert read_header(lines, [])["affiliations"] == [own]


def test_a_title_and_an_abstract_keep_the_hyphens_of_compounds(page):
    lines = page(
        (18.5, "Winter storms and the transport of wind-", "blown sand in shallow estuaries"),
        (12, "Maria Okafor and Li Wei"),
        (10.5, "Abstract"),
        (9, *ABSTRACT, "Most of the wind-blown sand that reaches the estuary stays there, and little of the wind-"),
        (9, "blown silt does."),
    )
    header = read_header(*clean(lines))
    assert header["title"] == "Winter storms and the transport of wind-blown sand in shallow estuaries"
    assert header["abstract"].endswith("wind-blown silt does.")


@pytest.mark.parametrize(
    ("printed", "raised", "kept"),
    [
        ("TIDES IN SHALLOW ESTUARIES ", "1", ""),
        ("TIDES IN SHALLOW ESTUARIES", "12", ""),
        ("Tides in shallow estuaries ", "5 6", ""),
        ("Tides in shallow estuaries ", "1,#", ""),
        ("Tides in the winter of 2008", "1)", ""),
        ("Tides in estuaries of type 2", "", ""),
        ("WAVES IN THE SPACE R", "3", "3"),
        ("WAVES OF ORDER 10", "3", "3"),
    ],
)
def test_a_note_mark_leaves_a_title_on_any_page(tmp_path, printed, raised, kept):
    pdf = Typesetter(tmp_path / "volume.pdf")
    for _ in range(3):
        pdf.paragraph(PROSE)
        pdf.end_page()
    pdf.put(printed, 60, 700, 12, "Times-Bold")
    pdf.put(raised, 60 + pdf.canvas.stringWidth(printed), 704.4, 8, "Times-Bold")
    assert title_text([line for line in read(pdf.save()) if line.page == 4]) == printed.strip() + kept


@pytest.mark.parametrize(
    ("typed", "title"),
    [("Приливы в устьях¹", "Приливы в устьях"), ("Spring tides ¹,²", "Spring tides"), ("Waves in R³", "Waves in R³")],
)
def test_a_typed_note_mark_leaves_a_title(typed, title):
    assert title_text([Line(typed)]) == title
