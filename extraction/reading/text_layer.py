"""Notices and repairs the text of PDFs whose fonts do not say what their glyphs mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

import numpy as np

from extraction.lines import Line

ALPHABET = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
# Letters in a thousand of Russian text, in the order of the alphabet.
FREQUENCIES = (80, 16, 45, 17, 30, 85, 1, 9, 16, 74, 12, 35, 44, 32, 67, 110, 28, 47, 55, 63, 26, 3, 10, 5, 14, 7, 4, 1,
               19, 17, 3, 6, 20)  # fmt: skip
COMMON_PAIRS = re.compile(
    "[aeiou][nrstl]|th|he|[rdt][ae]|[аеио][нвтрлмс]|ст|[нтркпв][оаи]|пр"
    "|[\u0370-\u03ff]{4}|[\u0590-\u06ff]{3}|[\u3040-\u9fff\uac00-\ud7af]{2}"  # alphabets that are not judged
)
LEGIBLE = 0.1  # common pairs a character; prose has about 0.25
FOREIGN = "\xa1-\u036f\ue000-\uf8ff"
FOREIGN_WORD = re.compile(f"[{FOREIGN}]{{4,}}")
WORD = re.compile(f"[A-Za-z{FOREIGN}]+")
LATIN = re.compile("[A-Za-z]")
ANY_WORD = re.compile("[A-Za-zА-я]+")
SCRIPT_BREAK = re.compile("[a-z][А-я]|[А-Я][a-z]")
CASE_BREAK = re.compile("[А-Я](?<=[a-z].)[a-z]")
LEAST_FOREIGN_WORDS = 5
WINDOWS_1251 = 0xE0  # the code of "а" there, and in TeX's Cyrillic encoding

# What TeX's fonts keep at the codes of control characters and, in Cyrillic fonts, of other signs.
TEX_MARKS = str.maketrans("\x10\x11\x12\x13\x14\x15\x16", "“”„«»–—")
TEX_CYRILLIC = {0xBC: "ё", 0x9C: "Ё", 0x9D: "№", 0xBE: "«", 0xBF: "»", 0xB8: "ё", 0xA8: "Ё", 0xB9: "№"}
TEX_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f\x0b\x0c\r\x0e\x0f", ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=True))
CONTROL = re.compile("[\x00-\x08\x0b-\x1f]")
LIGATURE = re.compile(r"[\x0b-\x0f\x1b-\x1f](?:(?<=[A-Za-z].)|(?=[a-z]{2}))")
LOST_LETTER = re.compile(r"[А-я]*[\x00-\x08\x0b-\x1f][А-я]{3,}")
HOLED_WORD = re.compile(r"[^\W\d]*[\x00-\x08\x0b-\x1f][^\W\d]*")


def legibility(text: str) -> float:
    """How much the text looks like a language; digits and punctuation do not count."""
    letters = re.sub(r"[\d .,()–-]+", "", text.lower())
    return len(COMMON_PAIRS.findall(letters)) / max(len(letters), 1)


def _shifted_alphabet(sample: str) -> tuple[int, dict[int, str]]:
    """Such fonts keep the Russian alphabet in order, somewhere: finds the place that fits its letters' frequencies."""
    counts = np.bincount([ord(character) for character in sample], minlength=0x200).astype(float)
    counts = np.concatenate((counts, np.zeros(40)))
    fits = []
    for alphabet in (ALPHABET, ALPHABET.replace("ё", "")):
        expected = np.array([FREQUENCIES[ALPHABET.index(letter)] for letter in alphabet])
        fit = np.correlate(counts, np.concatenate((0.5 * expected, expected)))
        fits.append((fit.max(), int(fit.argmax()), alphabet))
    _, start, alphabet = max(fits)
    return start + len(alphabet), dict(enumerate(alphabet.upper() + alphabet, start))


def _unshift(text: str, table: dict[int, str]) -> str:
    """Words with Latin letters keep their accents; so do the signs and lone letters of a line in a sound font."""
    least = 1 if FOREIGN_WORD.search(text) else 2

    def mend(word: re.Match[str]) -> str:
        latin = len(LATIN.findall(word[0]))
        is_initial = text[word.end() : word.end() + 1] == "."
        is_sign = word[0] in "×÷°±·" and not is_initial
        is_shifted = 2 * latin < len(word[0]) and (len(word[0]) >= least or is_initial or not LATIN.search(text))
        return word[0].translate(table) if is_shifted and not is_sign else word[0]

    return WORD.sub(mend, text)


def _repair_alphabet(lines: Sequence[Line], text: str) -> bool:
    words = FOREIGN_WORD.findall(text)
    if len(words) < LEAST_FOREIGN_WORDS:
        return False
    sample = "".join(words[:: len(words) // 2000 + 1])
    start, table = _shifted_alphabet(sample)
    if legibility(sample.translate(table)) < 2 * LEGIBLE or len(set(sample)) < 15:
        return False
    signs = TEX_CYRILLIC if start == WINDOWS_1251 else {}
    unambiguous = {code: sign for code, sign in signs.items() if code in (0x9C, 0x9D, 0xBE, 0xBF)}
    for line in lines:
        if not line.text.isascii():
            line.text = _unshift(line.text.translate(unambiguous), table | signs)
    return True


def _repair_latin(lines: Sequence[Line], text: str) -> bool:
    """A font whose Latin letters are partly mapped to a stretch of Russian ones: "BullОtТn"."""
    if len(CASE_BREAK.findall(text)) < 2 * LEAST_FOREIGN_WORDS:
        return False
    sample = " ".join(word for word in ANY_WORD.findall(text) if CASE_BREAK.search(word))[:2000]
    tables = [dict(enumerate(ascii_lowercase, start)) for start in range(ord("А") - 25, ord("я"))]
    tables = [table for table in tables if sample.translate(table).isascii()]
    table = max(tables, key=lambda table: legibility(sample.translate(table)), default={})
    if not table or legibility(sample.translate(table)) < 2 * LEGIBLE:
        return False
    for line in lines:
        if SCRIPT_BREAK.search(line.text):
            latin = line.text.translate(table)
            mixed = ANY_WORD.sub(lambda word: word[0].translate(table) if LATIN.search(word[0]) else word[0], line.text)
            line.text = mixed if re.search("[А-я]", latin) else latin
    return True


def _with_controls(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not line.text.isprintable() and CONTROL.search(line.text)]


def _repair_controls(lines: Sequence[Line]) -> None:
    """A control character that ends lines in mid-word is a hyphen; others mostly mean what they do in TeX."""
    lines = _with_controls(lines)
    endings = Counter(line.text[-1] for line in lines if line.text[-4:-1].isalpha() and CONTROL.match(line.text[-1]))
    totals = Counter(code for line in lines for code in CONTROL.findall(line.text))
    hyphens = {ord(code): "-" for code, count in endings.items() if count >= max(2, 0.25 * totals[code])}
    for line in lines:
        line.text = line.text.translate(TEX_MARKS | hyphens)


def repair(lines: Sequence[Line]) -> bool:
    """Mends what the text itself shows how to mend, and tells whether that was its letters."""
    _repair_controls(lines)
    text = " ".join(line.text for line in lines if not line.text.isascii())
    return _repair_alphabet(lines, text) | _repair_latin(lines, text)


def restore_ligatures(text: str) -> str:
    return LIGATURE.sub(lambda match: TEX_LIGATURES[match[0]], text)


def pages_with_lost_letters(lines: Sequence[Line], most: int) -> list[int]:
    """If control characters stand for Russian letters, the pages that show most of them."""
    holed = _with_controls(lines)
    if sum(bool(LOST_LETTER.search(line.text)) for line in holed) < max(5, 0.01 * len(lines)):
        return []
    shown: dict[int, Counter[str]] = defaultdict(Counter)
    for line in holed:
        words = (word for word in HOLED_WORD.findall(line.text) if len(word) > 3)
        shown[line.page].update(CONTROL.findall("".join(words)))
    wanted = Counter(code for codes in shown.values() for code in codes.elements())
    pages: list[int] = []
    while len(pages) < most and max(wanted.values(), default=0) >= 3:
        gains = {page: sum(wanted[code] * min(n, 4) for code, n in codes.items()) for page, codes in shown.items()}
        pages.append(max(gains, key=gains.__getitem__))
        wanted = Counter({code: count for code, count in wanted.items() if code not in shown[pages[-1]]})
    return pages


def restore_letters(lines: Sequence[Line], recognised: Iterable[Line]) -> None:
    """Learns which letter each control character stands for from the same words as OCR reads them."""
    recognised = list(recognised)
    pages, seen = {line.page for line in recognised}, " ".join(line.text for line in recognised)
    votes: Counter[tuple[str, str]] = Counter()
    for word in (word for line in lines if line.page in pages for word in HOLED_WORD.findall(line.text)):
        before, after = CONTROL.split(word)
        if len(word) > 3 and (match := re.search(rf"\b{before}([^\W\d]){after}", seen)):
            votes[word[len(before)], match[1]] += 1
    letters = {ord(code): letter for (code, letter), _ in reversed(votes.most_common())}
    for line in _with_controls(lines):
        line.text = HOLED_WORD.sub(lambda word: word[0].translate(letters) if word[0][1:] else word[0], line.text)
