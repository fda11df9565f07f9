import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.lines import Line
from extraction.reading import read, text_layer
from extraction.reading.characters import LOWER, RAISE, finish, tidy
from tests.reading.typeset import PROSE, Typesetter

SENTENCES = [
    "Уровень воды в каждом пруду измеряли дважды в день на протяжении всего лета.",
    "Показания сравнивали с фазой луны, направлением ветра и давлением воздуха.",
    "Иванов А. П. и Müller нашли, что ветер объясняет большую часть изменений.",
    "Остаток оказался заметно больше в глубоких водоемах, чем в мелких.",
]


def repaired(texts):
    lines = [Line(text) for text in texts]
    return text_layer.repair(lines), [line.text for line in lines]


def test_windows_1251_shown_as_latin_is_repaired_without_ocr(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf")
    for sentence in SENTENCES:
        pdf.line("".join(c.encode("cp1251").decode("latin-1") if c >= "А" else c for c in sentence))
    warnings = []
    assert [line.text for line in read(pdf.save(), warnings)] == SENTENCES
    assert "repaired" in warnings[0]


@pytest.mark.parametrize(("start", "skipped"), [(0x23A, "ё"), (0x160, ""), (0xF0C0, "ё")])
def test_an_alphabet_at_any_offset_is_repaired(start, skipped):
    alphabet = text_layer.ALPHABET.replace(skipped, "")
    table = {ord(letter): code for code, letter in enumerate(alphabet.upper() + alphabet, start)}
    assert repaired([sentence.translate(table) for sentence in SENTENCES]) == (True, SENTENCES)


def test_latin_letters_mapped_to_russian_ones_are_repaired():
    table = {ord(letter): ord(letter) + 0x3B9 for letter in "acdefghi"}
    assert repaired([PROSE.translate(table)]) == (True, [PROSE])


def test_sound_text_with_many_accents_is_left_alone():
    texts = ["Příliš žluťoučký kůň úpěl ďábelské ódy; été à Sète, 5 × 3 °C", *SENTENCES] * 10
    assert repaired(texts) == (False, texts)


def test_a_control_character_that_ends_lines_is_a_hyphen():
    assert repaired(["коле\x17", "бания уров\x17", "ня"])[1] == ["коле-", "бания уров-", "ня"]


def test_lost_letters_are_learnt_from_one_recognised_page():
    lines = [Line("\x1dизика прудов", 1), *(Line("новая \x1dормула", page) for page in range(2, 8))]
    assert len(text_layer.pages_with_lost_letters(lines, most=4)) == 1
    text_layer.restore_letters(lines, [Line("физика прудов", 1)])
    assert lines[-1].text == "новая формула"


def test_garbled_text_is_not_legible():
    garbled = "".join(chr(ord(letter) - 29) for letter in PROSE)
    assert text_layer.legibility(garbled) < text_layer.LEGIBLE < min(map(text_layer.legibility, [PROSE, *SENTENCES]))


@pytest.mark.parametrize(
    ("stored", "seen"),
    [
        ("ﬁrst  eﬀect", "first effect"),
        ("M¨uller and Garc´ıa", "Müller and García"),
        ("новои\u032e модели", "новой модели"),
        ("soft\xadware of the fu\xad", "software of the fu-"),
        ("a \ud835\udc65 and a lone \ud835\x00", "a 𝑥 and a lone"),
        ("the `even' case", "the `even' case"),
    ],
)
def test_tidy(stored, seen):
    assert tidy(stored) == seen


@settings(derandomize=True, max_examples=300)
@given(st.text(st.sampled_from([*"ab ,´\x00\n\ud835ﬁ", RAISE, LOWER])))
def test_finished_lines_can_be_stored_and_sliced(raw):
    for line in finish([Line(raw)]):
        assert line.text.strip()
        assert line.text.isprintable()
        assert all(0 <= start < end <= len(line.text) for start, end in line.superscripts)
