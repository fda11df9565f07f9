"""Picks people's names out of a byline, among its marks, degrees, addresses and organisations."""

import re
from collections.abc import Iterable, Iterator, Sequence

from extraction.header.languages import is_cyrillic
from extraction.header.russian_names import russian_names
from extraction.header.words import BIT, MARKS, describe, has, letters_of, name_case
from extraction.lines import Line
from extraction.names import PARTICLES, split_name
from extraction.record import Name

_NOISE = re.compile(r"\([^()]*\)|©")
_ADDRESS = re.compile(r"(?<!\S)(?:[^\s@]*@|https?://)\S*")
_SEPARATOR = re.compile(r"[,;·•|&∙⋅/]| \.(?= |$)|\b(?:and|AND|And|und|et al|with)\b|\s[eyи]\s(?=[A-Z]\w+\s[A-Z])")
_DEGREES = re.compile(
    r"(?<![\w.-])(?:Ph\.?\s?D|PHD|M\.?Sc|B\.?Sc|D\.?Sc|Sc\.?D|D\.?Phil|M\.?Phil|Pharm\.?D|DrPH|MPH|MBBS|MBChB|MBA|MD|RN"
    r"|DVM|DDS|FRC[A-Z]+|Dr|Prof(?:essor)?|Mr|Mrs|Ms|Jr|Sr"
    r"|(?i:filho|neto|júnior)|II|III|(?:Senior |Student )?Member|Fellow|IEEE|ID|Abstract)\b\.?"
)
_LEAD = re.compile(r"^(?:by|authors?(?:\(s\))?:?|presented by|submitted by|written by)\s+", re.IGNORECASE)
_GROUP = re.compile(r"\b(?:on behalf of|for the)\b[^,;]*", re.IGNORECASE)
_LOST_SPACE = re.compile(r"(?<=[a-zà-ÿ]{3})(?<!Mac|Van|Del)(?<!Fitz)(?<!Vander)(?=[A-Z])|(?<=[A-Z]\.)(?=[A-Z][a-z])")
_LETTER_MARKS = re.compile(r"(?<=[a-z]{2})[a-h](?:, ?[b-k]\b)+")  # "Smitha,c" in a text layer that does not raise them
_FAMILY_PREFIXES = PARTICLES | {"al", "abu", "abdel", "bin", "st."}
_NOT_NAME = BIT["organisation"] | BIT["thesis"] | BIT["abstract"]
_PORTUGUESE = re.compile(r" d[ao]s? |[ãõ]")
_COLLECTIVE = re.compile(
    r"\b(?:group|team|consortium|collaboration|investigators|committee|network|study|organi[sz]ation|international|research|labs?)\b",
    re.I,
)


def _is_initial(word: str) -> bool:
    return (has(word, "initials") and len(letters_of(word)) < 5) or len(word) == 1


def _with_lost_spaces(word: str, alone: bool) -> list[str]:
    """Splits "MaryJ.Smith", but not "FitzGerald"."""
    parts = _LOST_SPACE.split(word)
    return parts if alone or has(parts[0], "given") or _is_initial(parts[0]) or not parts[0].isascii() else [word]


def _name_words(piece: str) -> list[str]:
    """The piece's words, less the lower-case letters that mark affiliations."""
    words = [word for word in piece.split() if any(map(str.isalpha, word))]
    words = [part for word in words for part in _with_lost_spaces(word, alone=len(words) == 1)]
    while words and words[-1].islower() and len(words[-1]) < 3:
        words.pop()
    while words and words[0].islower() and len(words[0]) < 2:
        words.pop(0)
    return words


def _is_name(words: Sequence[str]) -> bool:
    full = [word for word in words if not _is_initial(word)]
    if len(words) < 2 or not full or _COLLECTIVE.search(" ".join(words)):
        return False
    if any(word.islower() and word not in PARTICLES and has(word, "common") for word in full):
        return False
    if len(full) == len(words) and all(
        has(word, "common") and len(word) > 5 and not has(word, "given") for word in words
    ):
        return False
    return not any(describe(word) & _NOT_NAME and len(word) > 5 for word in full)


def _is_one(words: Sequence[str]) -> bool:
    """Whether the words between two separators are few enough for one name."""
    return len(words) < 5 or (len(words) == 5 and not (_is_initial(words[2]) and not _is_initial(words[3])))


def _unseparated(words: list[str]) -> Iterator[list[str]]:
    """Splits names that only spaces keep apart."""
    start = 0
    for index in range(2, len(words) - 1):
        previous, word = words[index - 1], words[index]
        if index - start < 2 or _is_initial(previous) or previous.lower() in PARTICLES or has(previous, "given"):
            continue
        # Pairs of words, if nothing tells otherwise.
        paired = index - start == 2 and (len(words) - index) % 2 == 0 and all(len(each) > 3 for each in words)
        if has(word, "given") or _is_initial(word) or paired:
            yield words[start:index]
            start = index
    yield words[start:]


def _is_broken(head: Sequence[str], tail: Sequence[str], in_list: bool) -> bool:
    """Whether the words on both sides of a line break are one name."""
    return (
        len(head) == 1
        or _is_initial(head[-1])
        or tail[0] in PARTICLES
        or head[-1].islower()
        or (len(tail) == 1 and in_list)
    )


def _pieces(texts: Iterable[str]) -> list[list[str]]:
    """The words between separators. A line break separates too, unless it falls inside a name."""
    pieces: list[list[str]] = []
    for text in texts:
        text = _LEAD.sub("", text)
        for pattern in (_GROUP, _LETTER_MARKS, MARKS, _DEGREES):
            text = pattern.sub(",", text)
        first, *rest = map(_name_words, _SEPARATOR.split(text))
        last = pieces[-1] if pieces else []
        if last and first and last[-1].endswith("-"):
            last[-1:] = [last[-1].removesuffix("-" if first[0].islower() else "") + first[0], *first[1:]]
        elif last and first and _is_broken(last, first, len(pieces) > 1):
            last += first
        else:
            pieces.append(first)
        pieces += rest
    return [piece for piece in pieces if piece]


def _person(words: list[str], portuguese: bool) -> Name:
    """A byline, unlike a reference, spells out middle names: the family name is the last word, with its particles."""
    capitals = [word.isupper() and not _is_initial(word) for word in words]
    initials_last = _is_initial(words[-1]) or (capitals[-1] and len(words[-1]) < 3 and not capitals[0])
    if initials_last or has(words[-1], "patronymic") or (capitals[0] and not capitals[-1]):
        return split_name(" ".join(map(name_case, words)))
    start = len(words) - 1
    while start > 1 and (
        words[start - 1].lower() in _FAMILY_PREFIXES or (capitals[start - 1] and capitals[-1] and not capitals[0])
    ):
        start -= 1
    while portuguese and words[start].islower() and start < len(words) - 1:
        start += 1  # Portuguese names are filed under the word after the particle
    return {"family": " ".join(map(name_case, words[start:])), "given": " ".join(map(name_case, words[:start]))}


def latin_names(texts: Sequence[str]) -> list[Name]:
    if any(map(_LETTER_MARKS.search, texts)):  # then the other names carry single letters too
        texts = [re.sub(r"(?<=[a-z]{2})[a-d](?=\s*(?:,(?! ?[b-k]\b)|and\b|$))", "", text) for text in texts]
    pieces = _pieces(texts)
    families, givens = pieces[::2], pieces[1::2]
    if len(families) == len(givens) and all(len([w for w in p if w.lower() not in PARTICLES]) == 1 for p in families):
        return [{"family": " ".join(a), "given": " ".join(b)} for a, b in zip(families, givens, strict=True)]
    portuguese = any(map(_PORTUGUESE.search, texts))
    listed = any(_SEPARATOR.search(text.rstrip(";")) or MARKS.search(text) for text in texts)
    pieces = [piece for piece in pieces if _is_name(piece)]
    names = [name for piece in pieces for name in ([piece] if listed and _is_one(piece) else _unseparated(piece))]
    return [_person(name, portuguese) for name in names if _is_name(name) and len(name) < 7]


def names_in(lines: Sequence[Line], chosen: Sequence[int]) -> list[Name]:
    """The people that the chosen lines name, each once."""
    texts = []
    for index in chosen:
        line, below = lines[index], lines[min(index + 1, len(lines) - 1)]
        text = _ADDRESS.sub(";", _NOISE.sub(" ", line.without_superscripts(" * ")[:3000]))
        apart = index + 1 not in chosen or line.italic != below.italic or below.top - line.top > 2.2 * line.size
        texts.append(text + ";" * apart)
    whole = " ".join(texts)
    names = russian_names(re.sub(r"-\s(?=[а-яё])", "", whole)) if is_cyrillic(whole) else latin_names(texts)
    return list({(name.get("family"), name.get("given")): name for name in names if "family" in name}.values())
