import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.names import split_name, split_names


def shown(name):
    return name.get("literal") or f"{name['family']}|{name.get('given', '')}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dunmarrow PL, Achterveld J, et al.", ["Dunmarrow|PL", "Achterveld|J"]),
        ("van der Hoolte, M., & O'Dwyrane, S.", ["van der Hoolte|M.", "O'Dwyrane|S."]),
        (
            "L. Farrowgate; M.-J. Oduya-Klein; and B. T. Renshawe",
            ["Farrowgate|L.", "Oduya-Klein|M.-J.", "Renshawe|B. T."],
        ),
        ("Edevane, Rhys, Ida M. Pell and Tom de Wit", ["Edevane|Rhys", "Pell|Ida M.", "de Wit|Tom"]),
        ("Yang X, Yu Y, WU J, Kudelina YuA", ["Yang|X", "Yu|Y", "WU|J", "Kudelina|YuA"]),
        ("Pell, L. Orlebar, T., Kroll, E.", ["Pell|L.", "Orlebar|T.", "Kroll|E."]),
        ("PELL, Ida, Ying WANG, Dr. Tom LUNT", ["PELL|Ida", "WANG|Ying", "LUNT|Tom"]),
        ("Kudelin A.Yu", ["Kudelin|A. Yu"]),
        ("Rhys Edevane, Ida Pell", ["Edevane|Rhys", "Pell|Ida"]),
        ("Brandt, Uwe/Kroll, Eva Maria (Hrsg.)", ["Brandt|Uwe", "Kroll|Eva Maria"]),
        ("Иванов И.И., Петрова-Водкина А. Б. [и др.]", ["Иванов|И. И.", "Петрова-Водкина|А. Б."]),
        ("Иванов И. И. Петров П. П.", ["Иванов|И. И.", "Петров|П. П."]),
        ("Kudelina Yu.A., Zh. T. Merzlyakova i dr.", ["Kudelina|Yu. A.", "Merzlyakova|Zh. T."]),
        ("Centers for Disease Control and Prevention", ["Centers for Disease Control and Prevention"]),
        ("Pell I, Orlebar TW; Deckhand Study Group", ["Pell|I", "Orlebar|TW", "Deckhand Study Group"]),
    ],
)
def test_lists(text, expected):
    assert [shown(name) for name in split_names(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ivanov, I. I.", "Ivanov|I. I."),
        ("Brackwater S", "Brackwater|S"),
        ("Rhys Edevane", "Edevane|Rhys"),
        ("Иванов Иван Иванович", "Иванов|Иван Иванович"),
        ("Иван Иванович Иванов", "Иванов|Иван Иванович"),
        ("cg soares", "soares|cg"),
        ("wei li", "li|wei"),
        ("Ludwig van Beek", "van Beek|Ludwig"),
    ],
)
def test_one_name(text, expected):
    assert shown(split_name(text)) == expected


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"Aя.,;-()& ", "van ", "Lee", "Group", " and "])).map("".join) | st.text())
def test_no_name_has_an_empty_part(text):
    assert all(name and all(name.values()) for name in split_names(text))
    assert all(split_name(text).values())
