"""Makes texts comparable across letter case, accents, look-alike letters and romanisations of Russian."""

import re
import unicodedata

from anyascii import anyascii

CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN = re.compile("[A-Za-z]")
_LETTERS = re.compile(r"[^\W\d_]+")
_ACCENT = re.compile("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]")  # the breve of "й" makes a letter of its own

_LATIN_TWINS, _CYRILLIC_TWINS = "ABCEHKMOPTXaceopxyëË", "АВСЕНКМОРТХасеорхуёЁ"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_ONLY_CYRILLIC = re.compile(f"(?![{_CYRILLIC_TWINS}])[\u0400-\u04ff]")
_ONLY_LATIN = re.compile(f"(?![{_LATIN_TWINS}])[A-Za-z]")

# Apostrophes stand for soft and hard signs, inside words; ISO 9 writes "я" and "ю" as "â" and "û".
_BEFORE_KEYS = re.compile("['’ʹʺ`´′″ʼâû\u00ad]")
_BEFORE_KEYS_TO = {"â": "ia", "û": "iu"}
_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(ord(chr(c).lower()) if chr(c).isalnum() and c < 128 else 32 for c in range(256))
_NOT_KEY = re.compile("[^a-z0-9]+")
_SILENT_H = re.compile("(?<=[cszt])h+")
_DOUBLED = re.compile(r"([a-z])(?=\1)")
_VOWELS = re.compile("i[eo]|(?<=[csz])o(?=va?$)")
_GLIDE_E = re.compile("(?<=[aou])e(?=[^aeiou])")
_MAY_CHANGE = re.compile(r"(.)\1|[aiou]e|io|ova?$")
_MOST_REMEMBERED = 300_000


def is_cyrillic(text: str) -> bool:
    """Whether the text has more Cyrillic letters than Latin ones."""
    return not text.isascii() and len(CYRILLIC.findall(text)) > len(_LATIN.findall(text))


def mend_lookalikes(text: str) -> str:
    """Put each word into one script: "Koppoзия" typed with Latin "Koppo" becomes Cyrillic throughout."""
    if text.isascii() or not (CYRILLIC.search(text) and _LATIN.search(text)):
        return text

    def mend(match: re.Match[str]) -> str:
        word = match[0]
        cyrillic, latin = _ONLY_CYRILLIC.search(word), _ONLY_LATIN.search(word)
        if cyrillic and latin:
            return word
        if not (cyrillic or latin):  # every letter has a twin, so the words around decide
            if len(word) > 1 and (word.isascii() or not _LATIN.search(word)):
                return word
            around = text[max(0, match.start() - 12) : match.end() + 12]
            return word.translate(
                _TO_CYRILLIC if len(_ONLY_CYRILLIC.findall(around)) > len(_ONLY_LATIN.findall(around)) else _TO_LATIN
            )
        return word.translate(_TO_CYRILLIC if cyrillic else _TO_LATIN)

    return _LETTERS.sub(mend, text)


def fold(text: str) -> str:
    """Lower case with no accents, ligatures or "ё"; each script stays what it is."""
    if text.isascii():
        return text.lower()
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", mend_lookalikes(text)).casefold())
    return unicodedata.normalize("NFC", plain)


def romanise(text: str) -> str:
    """The text in ASCII: "Щукин" is "Shchukin"."""
    return text if text.isascii() else anyascii(mend_lookalikes(text))


def split_words(text: str) -> list[str]:
    """The words and numbers of a text, in lower case, ready for `letter_key` or `word_key`."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS, b"'`").decode().split()
    plain = mend_lookalikes(unicodedata.normalize("NFKC", text)).lower()
    return _WORD.findall(_BEFORE_KEYS.sub(lambda match: _BEFORE_KEYS_TO.get(match[0], ""), plain))


def letter_key(word: str) -> str:
    """A lower-case word with each sound spelt one way. The key of an abbreviation begins the key of its word."""
    if not word.isascii():
        word = _NOT_KEY.sub("", anyascii(word).lower())
    if "h" in word:
        word = _SILENT_H.sub("", word.replace("kh", "h").replace("ph", "f").replace("tsch", "ch"))
    if "x" in word:
        word = "h" + word[1:] if word.startswith(("xv", "xr", "xl", "xm", "xo")) else word.replace("x", "ks")
    word = word.replace("y", "i").replace("j", "i").replace("w", "v")
    return word.replace("tc", "c").replace("ts", "c").replace("tz", "c").replace("cz", "c").replace("sc", "s")


class _WordKeys(dict[str, str]):
    """Remembers keys. Every word of every record passes here, and a plain dict is quicker than `lru_cache`."""

    def __missing__(self, word: str) -> str:
        key = letter_key(word)
        if key.endswith("off") and len(key) > 5:
            key = key[:-2] + "v"
        if _MAY_CHANGE.search(key):
            key = _GLIDE_E.sub("", _DOUBLED.sub("", _VOWELS.sub("e", _DOUBLED.sub("", key))))
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        self[word] = key
        return key


word_key = _WordKeys().__getitem__  # the `name_key` of one word from `split_words`


def word_keys(text: str) -> list[str]:
    """The key of each word and number of a text."""
    return list(filter(None, map(word_key, split_words(text))))


def name_key(text: str) -> str:
    """An ASCII key under which spellings of a word or family name meet: "Воронцов", "Vorontsov", "Voroncov"."""
    return "".join(word_keys(text))
