import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.scripts import fold, mend_lookalikes, name_key, romanise


@pytest.mark.parametrize(
    "spellings",
    [
        "Воронцов Vorontsov Voroncov Vorontzov",
        "Хвощевский Khvoshchevsky Hvoŝevskij Khvoschevskii Xvoshhevskij",
        "Цыпляев Tsyplyaev Cyplâev Tsypliaev Cypljaev",
        "Семёнов Семенов Semenov Semyonov Semënov",
        "Горбачёв Gorbachev Gorbachov Gorbačëv",
        "Григорьев Grigor'ev Grigoryev Grigoriev Grigor’yev",
        "Евгений Evgeny Yevgeniy Evgenii",
        "Юдин Yudin Iudin Judin Ûdin",
        "Алексеев Alekseev Alexeev Alekseyev",
        "Смирнов Smirnov Smirnoff",
        "Müller Mueller MULLER",
        "Сорокоумцев Coрокоумцев",
    ],
)
def test_spellings_of_a_name_meet(spellings):
    assert len({name_key(spelling) for spelling in spellings.split()}) == 1


@pytest.mark.parametrize("a, b", [("Воронцов", "Воронков"), ("Иванов", "Иванова"), ("Liu", "Lu"), ("100", "10")])
def test_other_names_stay_apart(a, b):
    assert name_key(a) != name_key(b)


@settings(derandomize=True, max_examples=200)
@given(st.text())
def test_any_text_has_an_ascii_key(text):
    key = name_key(text)
    assert not key or (key.isascii() and key.isalnum())


def test_lookalike_letters_take_the_script_of_their_word():
    assert mend_lookalikes("Koppoзия oпop в Рhysics Letters") == "Коррозия опор в Physics Letters"


def test_folding_keeps_the_script():
    assert fold("Ёжиковый Café ﬁt") == "ежиковый cafe fit"
    assert romanise("Щукин") == "Shchukin"
