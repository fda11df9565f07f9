import pytest

from extraction.record import issued_in
from portal.exports.styles import apa, gost, initials


def people(*names):
    return [dict(zip(("family", "given"), name.split(", "), strict=True)) for name in names]


ARTICLE = {
    "type": "article-journal",
    "title": "Мхи на крышах",
    "author": people("Иванов, Иван Ильич", "Петрова, А.Б."),
    "container-title": "Вестник ботаники",
    "issued": issued_in(2003),
    "volume": "12",
    "issue": "4",
    "page": "16-23",
}
CROWD = ARTICLE | {
    "title": "Do roofs bloom?",
    "author": people("Ash, Ann", "Birch, B", "Cedar, CD", "Dock, Jean-Paul"),
    "container-title": "Urban Botany",
    "DOI": "10.5555/1",
}
BOOK = {
    "type": "book",
    "title": "Лишайники",
    "author": people("Орлов, Ю. П."),
    "edition": "2",
    "publisher-place": "Москва",
    "publisher": "Наука",
    "issued": issued_in(1999),
    "number-of-pages": "250",
}
THESIS = {
    "kind": "thesis_abstract",
    "title": "Рост мхов",
    "author": people("Орлов, Ю. П."),
    "speciality": "03.02.01",
    "publisher-place": "Томск",
    "institution": "ТГУ",
    "issued": issued_in(2010),
    "number-of-pages": "22",
}
CHAPTER = {
    "type": "chapter",
    "title": "Walls",
    "author": people("Ash, Ann"),
    "editor": people("Elm, Eve"),
    "container-title": "Stone habitats",
    "publisher": "Quarry Press",
    "issued": issued_in(2020),
    "page": "5-9",
}


@pytest.mark.parametrize(
    ("record", "in_gost", "in_apa"),
    [
        (
            ARTICLE,
            "Иванов И. И., Петрова А. Б. Мхи на крышах // Вестник ботаники. 2003. Т. 12, № 4. С. 16–23.",
            "Иванов, И. И., & Петрова, А. Б. (2003). Мхи на крышах. *Вестник ботаники, 12*(4), 16–23.",
        ),
        (
            CROWD,
            "Do roofs bloom? / A. Ash [et al.] // Urban Botany. 2003. Vol. 12, no. 4. P. 16–23. DOI: 10.5555/1.",
            "Ash, A., Birch, B., Cedar, C. D., & Dock, J.-P. (2003). Do roofs bloom? *Urban Botany, 12*(4), 16–23. "
            "https://doi.org/10.5555/1",
        ),
        (
            BOOK,
            "Орлов Ю. П. Лишайники. 2-е изд. М. : Наука, 1999. 250 с.",
            "Орлов, Ю. П. (1999). *Лишайники* (2nd ed.). Наука.",
        ),
        (
            THESIS,
            "Орлов Ю. П. Рост мхов : автореф. дис. : 03.02.01. Томск, 2010. 22 с.",
            "Орлов, Ю. П. (2010). *Рост мхов* [Dissertation abstract, ТГУ].",
        ),
        (
            CHAPTER,
            "Ash A. Walls // Stone habitats / ed. by E. Elm. Quarry Press, 2020. P. 5–9.",
            "Ash, A. (2020). Walls. In E. Elm (Ed.), *Stone habitats* (pp. 5–9). Quarry Press.",
        ),
        (
            {"title": "Roof code", "URL": "https://example.org/code"},
            "Roof code. URL: https://example.org/code.",
            "*Roof code*. (n.d.). https://example.org/code",
        ),
    ],
)
def test_styles(record, in_gost, in_apa):
    assert gost(record) == in_gost
    assert "*".join(apa(record)) == in_apa


def test_an_unparsed_reference_is_cited_as_printed():
    assert gost({"raw": "Ibid., 12"}) == str(apa({"raw": "Ibid., 12"})) == "Ibid., 12"


def test_initials():
    assert [initials(given) for given in ("Yu.V.", "Bo", "JRR", "Ann M", "")] == [
        "Yu. V.",
        "B.",
        "J. R. R.",
        "A. M.",
        "",
    ]
