"""The titles of a record, as two records are compared by them."""

import re

from extraction.record import Record
from extraction.scripts import is_cyrillic, split_words, word_keys
from linking.decorations import SUBJECT_PLACE, without_notes
from linking.lazy import lazy
from linking.rarity import WORDS

LONGEST = 1000  # more is text that a parser ran on into

_MARKUP = re.compile(r"</?[a-z]{1,6}>|& ?[a-z]{2,6} ?;|&#\d+;")
_GLOSS = re.compile(r"(.{12,}?)\s*(?:\[([^\]]{12,})\]?|\s=\s(.{12,}))")
_RUSSIAN_ENDINGS = (
    *split_words("ia ya ja ogo yh ih ykh ikh yy yj oy oj skii skoi skie skom ost osti ov ami tsii cii"),
    *split_words("noi nyi nye noe nie niye nii nij niy nom"),
)
_RUSSIAN_WORDS = frozenset(split_words("v dlya dlja dlia pri po na iz osnovy"))
_ENGLISH_WORDS = frozenset(split_words("of the and for with on in to by"))


class Title:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = word_keys(text)
        self.letters = "".join(self.words)  # blind to lost spaces and hyphens

    @lazy
    def weights(self) -> dict[str, float]:
        return {word: WORDS[word] for word in self.words}

    @lazy
    def russian(self) -> bool:
        """Whether the title is in Russian, in either script."""
        if is_cyrillic(self.text):
            return True
        words = split_words(self.text)
        russian = sum([word.endswith(_RUSSIAN_ENDINGS) or word in _RUSSIAN_WORDS for word in words])
        return russian - 2 * len(_ENGLISH_WORDS.intersection(words)) >= max(1, len(words) / 5)


def titles_of(record: Record) -> list[Title]:
    """Its title in each language. A translation in brackets, or after "=", is a title of its own."""
    titles = []
    for text in (record.get("title", ""), *record.get("other-titles", ())):
        text = without_notes(text[:LONGEST])
        if "(" in text:
            text = SUBJECT_PLACE.sub("", text)
        if "<" in text or "&" in text:
            text = _MARKUP.sub(" ", text)
        gloss = _GLOSS.match(text) if "[" in text or "=" in text else None
        if gloss and len(translation := gloss[2] or gloss[3]) > len(gloss[1]) / 2:
            titles.append(Title(gloss[1]))
            text = translation
        titles.append(Title(text))
    return [title for title in titles if title.letters]
