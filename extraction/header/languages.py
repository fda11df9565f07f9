"""Tells a text's language by its script and its commonest words."""

import re
from collections.abc import Sequence

from extraction.lines import Line

_COMMONEST = {
    "en": "the of and in for to with on is was were from by",
    "de": "der die das und von den mit für im ist zur des eine",
    "es": "de la el los las en y del con para por una que",
    "pt": "de da do dos das em e com para por uma que foi os no na",
    "fr": "de la le les des et du en pour dans une sur est",
}
_WORDS = {language: frozenset(words.split()) for language, words in _COMMONEST.items()}
_CYRILLIC = re.compile("[а-яА-Я]+")
_LATIN = re.compile("[a-zA-Z]+")


def is_cyrillic(text: str) -> bool:
    """Whether a fair share of the letters are Cyrillic: Russian titles often hold Latin terms."""
    if text.isascii():
        return False
    return sum(map(len, _CYRILLIC.findall(text, 0, 300))) * 2 > sum(map(len, _LATIN.findall(text, 0, 300)))


def language_of(text: str) -> str:
    if is_cyrillic(text):
        return "uk" if len(re.findall("[іїє]", text)) > len(re.findall("[ыэ]", text)) + 2 else "ru"
    words = set(text.lower().split())
    return max(_WORDS, key=lambda language: len(words & _WORDS[language]))


def document_language(lines: Sequence[Line]) -> str:
    """Judged by long lines from before the bibliography, which is often in another language."""
    body = lines[len(lines) // 10 : len(lines) * 2 // 3 + 1]
    sample = [line.text[:100] for line in body[:: len(body) // 40 + 1]]
    sample = [text for text in sample if len(text) > 30] or sample
    cyrillic = [text for text in sample if is_cyrillic(text)]
    latin = [text for text in sample if not is_cyrillic(text)]
    return language_of(" ".join(cyrillic if len(cyrillic) * 2 > len(latin) else latin))
