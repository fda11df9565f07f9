import pytest

from extraction.header import read_header
from extraction.lines import Line
from extraction.volumes import split_volume, within_volume

TITLE = ("ПЕРЕНОС НАНОСОВ В МЕЛКОВОДНЫХ УСТЬЯХ", "ВО ВРЕМЯ ЗИМНИХ ШТОРМОВ")
UNIVERSITY = "Северный государственный технический университет"
PAPERS = [
    ("ДИНАМИКА ПЕСЧАНЫХ КОС БЕЛОГО МОРЯ", "М. А. Окунева"),
    ("О МОДЕЛИРОВАНИИ ПРИЛИВНЫХ ТЕЧЕНИЙ В ПРОЛИВАХ", "И. П. Бережной, А. С. Климова"),
    ("ЛЕДОВЫЙ РЕЖИМ МАЛЫХ РЕК СЕВЕРА", "Т. В. Заозерская"),
]


def dissertation(page, *genre):
    return page(
        (12, "Федеральное государственное бюджетное образовательное учреждение высшего образования", f"«{UNIVERSITY}»"),
        (12, "На правах рукописи"),
        (14.5, "Окунева Мария Андреевна"),
        (16.5, *TITLE),
        (12, "Специальность 25.00.28 – Океанология"),
        (12, *genre, "кандидата географических наук"),
        (12, "Научный руководитель:", "доктор географических наук", "Бережной Иван Петрович"),
        (12, "Архангельск – 2016"),
        centred=True,
    )


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize(
    ("genre", "kind"),
    [
        (["А В Т О Р Е Ф Е Р А Т", "диссертации на соискание ученой степени"], "thesis_abstract"),
        (["Диссертация на соискание ученой степени"], "thesis"),
    ],
)
def test_a_dissertation(page, genre, kind, as_text):
    lines = dissertation(page, *genre) + page.filler(2, 4)
    header = read_header([Line(line.text) for line in lines] if as_text else lines, [])
    assert (header["kind"], header["title"]) == (kind, " ".join(TITLE))
    assert header["author"] == [{"family": "Окунева", "given": "Мария Андреевна"}]
    assert (header["speciality"], header["institution"]) == ("25.00.28", UNIVERSITY)
    assert (header["publisher-place"], header["issued"]) == ("Архангельск", {"date-parts": [[2016]]})


def test_an_english_thesis(page):
    lines = page(
        (20.5, "Sediment Transport in Shallow Estuaries"),
        (14, "Maria Okafor"),
        (12, "A thesis submitted for the degree of", "Doctor of Philosophy"),
        (12, "University of Northfield"),
        (12, "June 2011"),
        centred=True,
    )
    header = read_header(lines, [])
    assert (header["kind"], header["title"]) == ("thesis", "Sediment Transport in Shallow Estuaries")
    assert (header["author"][0]["family"], header["institution"]) == ("Okafor", "University of Northfield")


def test_a_book_is_described_by_its_catalogue_card(page):
    front = page((14, "М. А. Окунева, И. П. Бережной"), (22.5, *TITLE), (12, "Учебное пособие"), centred=True)
    back = page(
        (10, "УДК 551.468(075.8)", "ББК 26.221я73"),
        (10, "Рецензент: доктор наук, профессор А. С. Климова"),
        (
            10,
            "Окунева, М. А.",
            "О-52 Перенос наносов в мелководных устьях во время зимних штормов : учеб. пособие /",
            "М. А. Окунева, И. П. Бережной ; под ред. Т. В. Заозерской. – СПб. : Поморье, 2009. – 160 с.",
        ),
        (10, "ISBN 978-5-00000-123-4"),
        number=2,
    )
    header = read_header(front + back + page.filler(3, 10), [])
    assert (header["kind"], header["title"]) == ("book", " ".join(TITLE).capitalize())
    assert [name["family"] for name in header["author"]] == ["Окунева", "Бережной"]
    assert (header["publisher"], header["publisher-place"]) == ("Поморье", "Санкт-Петербург")
    assert (header["udc"], header["bbk"], header["ISBN"]) == ("551.468(075.8)", "26.221я73", "978-5-00000-123-4")
    assert (header["issued"], header["number-of-pages"]) == ({"date-parts": [[2009]]}, "160")


def paper(page, title, byline):
    return [
        (10, "УДК 551.46"),
        (12.5, title),
        (11, byline),
        (9, f"{UNIVERSITY}, Архангельск"),
        page.russian,
        page.russian,
        (10.5, "Литература"),
        (
            9,
            "1. Климова А. С. Приливы. М.: Наука, 1999. 200 с.",
            "2. Иванов И. И. Устья рек // Океан. 2001. № 2. С. 5–9.",
        ),
    ]


def volume_front(page):
    blocks = [(20.5, "БЕРЕГА СЕВЕРНЫХ МОРЕЙ"), (12, "Материалы V научной конференции"), (12, "Архангельск, 2018")]
    return page((12, UNIVERSITY), *blocks, centred=True)


def test_a_volume_is_split_into_its_papers(page):
    first, second, third = (paper(page, *each) for each in PAPERS)
    translation = [(12.5, "DYNAMICS OF SAND SPITS OF THE WHITE SEA"), (11, "M. A. Okuneva"), page.english]
    contents = [(10, byline, f"{title} ........ {number}") for number, (title, byline) in enumerate(PAPERS, 2)]
    lines = [
        *volume_front(page),
        *page(*first, *translation, number=2),
        *page(*second, *third, number=3),
        *page.filler(4, 5),
        *page((12.5, "СОДЕРЖАНИЕ"), *contents, number=6),
    ]
    volume = read_header(lines, [])
    assert (volume["kind"], volume["title"]) == ("proceedings", "БЕРЕГА СЕВЕРНЫХ МОРЕЙ")
    assert "author" not in volume

    parts = [lines[part] for part in split_volume(lines)]
    assert [(part[0].text, part[0].page, part[-1].page) for part in parts] == [
        ("УДК 551.46", 2, 2),
        ("УДК 551.46", 3, 3),
        ("УДК 551.46", 3, 5),
    ]
    papers = [within_volume(read_header(part, []), volume) for part in parts]
    assert [each["title"] for each in papers] == [title for title, _ in PAPERS]
    assert {(each["container-title"], each["issued"]["date-parts"][0][0]) for each in papers} == {
        (volume["title"], 2018)
    }


def test_one_paper_behind_its_volumes_title_page_is_an_article(page):
    lines = volume_front(page) + page(*paper(page, *PAPERS[0]), number=2) + page.filler(3, 8)
    header = read_header(lines, [])
    assert (header["kind"], header["title"]) == ("article", PAPERS[0][0])
    assert (header["container-title"], header["issued"]) == ("БЕРЕГА СЕВЕРНЫХ МОРЕЙ", {"date-parts": [[2018]]})
