import pytest

from extraction.header.citations import read_citation
from extraction.header.codes import find_codes, find_speciality
from extraction.header.people import names_in
from extraction.lines import Line


@pytest.mark.parametrize(
    ("byline", "families"),
    [
        ("Ann Lee1,2*, J. Robert Kline3 & Piet de Vries†", ["Lee", "Kline", "de Vries"]),
        ("Ann Lee, MD, PhD; Omar Al Rashid, MPH", ["Lee", "Al Rashid"]),
        ("Ann Lee, Sarah\nFitzGerald and Tom Hay Jr.", ["Lee", "FitzGerald", "Hay"]),
        ("Ann Lee\nTom Hay", ["Lee", "Hay"]),
        ("Ann Lee ann@uni.example\nTom Hay tom@uni.example", ["Lee", "Hay"]),
        ("Maria Okafor Thomas Brandt", ["Okafor", "Brandt"]),
        ("Okafor, Maria; Brandt, Thomas", ["Okafor", "Brandt"]),
        ("Okafor MA, Brandt T", ["Okafor", "Brandt"]),
        ("Ana Paula DA COSTA · Luis PEREZ GIL", ["Da Costa", "Perez Gil"]),
        ("Ana da Costa, Luís de Abreu", ["Costa", "Abreu"]),
        ("MariaJ.Okafor,ThomasBrandt", ["Okafor", "Brandt"]),
        ("Ann Lee and Tom Hay, on behalf of the Tidal Study Group", ["Lee", "Hay"]),
        ("© 2019 г. М.А. Окунева*, И. П. Бережной**", ["Окунева", "Бережной"]),
        ("ОКУНЕВА М.А., канд. техн. наук, доцент, БЕРЕЖНОЙ И.П., аспирант", ["Окунева", "Бережной"]),
        ("Окунева Мария Андреевна, Иван Петрович Римский-Бережной", ["Окунева", "Римский-Бережной"]),
        ("М. А. Окунева, университет им. Н. Э. Баумана", ["Окунева"]),
        ("M. A. Окунева, Иван Бережной", ["Окунева", "Бережной"]),
        ("студентов Климова Андрея Павловича и Заозерской Марии Ильиничны", ["Климов", "Заозерская"]),
        ("Мария Окунева и Бережной Иван", ["Окунева", "Бережной"]),
    ],
)
def test_bylines(byline, families):
    lines = [Line(text) for text in byline.split("\n")]
    assert [name["family"] for name in names_in(lines, range(len(lines)))] == families


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("Lee et al. Coastal Sand (2017) 17:464", ("Coastal Sand", "17", None, "464", "2017")),
        ("A. Lee et al. / Coastal Sand 45 (2010) 123–130", ("Coastal Sand", "45", None, "123–130", "2010")),
        ("Coast Sand. 2014;6(3):197-204", ("Coast Sand", "6", "3", "197-204", "2014")),
        (
            "Coastal Sand | www.sand.org 2 May 2009 | Volume 4 | Issue 11 | e7948",
            ("Coastal Sand", "4", "11", "e7948", "2009"),
        ),
        ("COASTAL SAND B 98, 012345 (2018)", ("COASTAL SAND B", "98", None, "012345", "2018")),
        ("ВЕСТНИК МОРЕЙ, 2020, том 60, № 1, с. 1990–1999", ("ВЕСТНИК МОРЕЙ", "60", "1", "1990–1999", "2020")),
        ("Морской сборник №5/2021", ("Морской сборник", None, "5", None, "2021")),
        ("Lee and Hay", (None, None, None, None, None)),
    ],
)
def test_running_heads(head, expected):
    found = read_citation(head)
    assert tuple(map(found.get, ("container-title", "volume", "issue", "page", "year"))) == expected


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("УДК 004.272 (076.5) Поступила 22.02.2018", {"udc": "004.272 (076.5)"}),
        ("УДК: 517.5+517.9. ББК 22.16я73", {"udc": "517.5+517.9", "bbk": "22.16я73"}),
        ("ISBN 978–5–00000–123–4 © Окунева М. А., 2014", {"ISBN": "978-5-00000-123-4"}),
        ("ISSN (Print) 1234-567Х", {"ISSN": "1234-567X"}),
        ("УДК ______ ББК ISBN", {}),
    ],
)
def test_codes(text, codes):
    assert find_codes([Line(text)]) == codes


def test_specialities_are_told_from_dates():
    texts = ["05.13.11 – Программы", "2.3.5. Системы", "Приказ от 12.03.15"]
    assert find_speciality([Line(text) for text in texts]) == "05.13.11; 2.3.5"
