"""Picks people's names out of a byline, among its marks, degrees, addresses and organisations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from extraction.header.languages import is_cyrillic
from extraction.header.words import BIT, describe, has
from extraction.lines import Line
from extraction.names import PARTICLES, split_name
from extraction.record import Name

_TO_CYRILLIC = str.maketrans("ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху")
_UPPER, _LOWER = "А-ЯЁІЇЄЎ", "а-яёіїєўґ'’"
_WORD = rf"[{_UPPER}](?:[{_LOWER}]+|[{_UPPER}]+)(?:-[{_UPPER}{_LOWER}]{{2,}})?"
_INITIALS = rf"[{_UPPER}]ж?\s?\.(?:\s?-?[{_UPPER}](?:\s?\.|(?![\w])))?"
_PATRONYMIC = rf"[{_UPPER}]\w+(?i:вич|ьич|мич|вна|чна)"
_START = r"(?<![^\W\d])"
_RUSSIAN_NAME = re.compile(
    _START
    + "(?:"
    + "|".join(
        [
            rf"(?P<family1>{_WORD})\s(?P<given1>{_WORD}\s{_PATRONYMIC})\b(?!\s{_PATRONYMIC})",
            rf"(?P<given2>{_WORD}\s(?:{_PATRONYMIC}|[{_UPPER}]\.))\s(?P<family2>{_WORD})(?!\s[{_UPPER}]\.)",
            rf"(?P<given3>{_INITIALS})\s?(?P<family3>{_WORD})",
            rf"(?P<family4>{_WORD}),?\s?(?P<given4>{_INITIALS})",
        ]
    )
    + ")"
)
_TWO_WORDS = re.compile(rf"(?:^|(?<=[,;:]\s)|(?<=\sи\s))({_WORD})\s({_WORD})(?=\s?(?:[,;]|и\s|$))")
_NAMED_AFTER = re.compile(rf"(?i:\b(?:им\.|имени|ул\.|памяти)\s?(?:[а-я.]+\s){{0,3}}?)(?:{_INITIALS}\s?)?{_WORD}")
_NOISE = re.compile(r"\([^()]*\)|©")
_ADDRESS = re.compile(r"(?<!\S)(?:[^\s@]*@|https?://)\S*")
_MARKS = re.compile(r"[\d¹²³⁴-⁹⁰*∗†‡§¶#‖✉⁎☯¤⇑+^{}]+|\[[a-z, ]+\]|(?<=[a-z])(?:ID|iD)\b")
_SEPARATOR = re.compile(r"[,;·•|&∙⋅/]| \.(?= |$)|\b(?:and|AND|And|und|et al|with)\b|\s[eyи]\s(?=[A-Z]\w+\s[A-Z])")
_DEGREES = re.compile(
    r"(?<![\w.-])(?:Ph\.?\s?D|PHD|M\.?Sc|B\.?Sc|D\.?Sc|Sc\.?D|D\.?Phil|M\.?Phil|Pharm\.?D|DrPH|MPH|MBBS|MBChB|MBA|MD|RN"
    r"|DVM|DDS|FRC[A-Z]+|Dr|Prof(?:essor)?|Mr|Mrs|Ms|Jr|Sr"
    r"|(?i:filho|neto|júnior)|II|III|(?:Senior |Student )?Member|Fellow|IEEE|ID)\b\.?"
)
_LEAD = re.compile(r"^(?:by|authors?(?:\(s\))?:?|presented by|submitted by|written by)\s+", re.IGNORECASE)
_GROUP = re.compile(r"\b(?:on behalf of|for the)\b[^,;]*", re.IGNORECASE)
_LOST_SPACE = re.compile(r"(?<=[a-zà-ÿ]{3})(?<!Mac)(?=[A-Z])|(?<=[A-Z]\.)(?=[A-Z][a-z])")
_LETTER_MARKS = re.compile(r"(?<=[a-z]{2})[a-h](?:, ?[b-k]\b)+")  # "Smitha,c" in a text layer that does not raise them
_FAMILY_PREFIXES = PARTICLES | {"al", "abu", "abdel", "bin", "st."}
_COLLECTIVE = re.compile(
    r"\b(?:group|team|consortium|collaboration|investigators|committee|network|study|organi[sz]ation|international|research|labs?)\b",
    re.I,
)


def _cased(word: str) -> str:
    return word.title() if word.isupper() and len(word) > 2 and "." not in word else word


def russian_names(text: str) -> list[Name]:
    text = " ".join(_MARKS.sub(" ", _NAMED_AFTER.sub(" ; ", text.translate(_TO_CYRILLIC))).split())
    pairs = []
    position = 0
    while match := _RUSSIAN_NAME.search(text, position):
        parts = {name[:-1]: value for name, value in match.groupdict().items() if value}
        # "Россия, А. Б. Иванов": the initials belong to the word after them.
        misread = (
            match["family4"] and "," in match[0] and re.match(rf"\s?{_WORD}(?!,?\s?{_INITIALS})", text[match.end() :])
        )
        if misread or has(parts["family"], "organisation") or has(parts["family"], "role"):
            position = match.start() + 2
        else:
            pairs.append((parts["family"], parts["given"]))
            position = match.end()
    if not pairs:
        for first, second in _TWO_WORDS.findall(text):
            if has(first, "given") and not (has(second, "given") and has(first, "surname")):
                pairs.append((second, first))
            elif has(second, "given"):
                pairs.append((first, second))
    return [
        {"family": _cased(family), "given": " ".join(map(_cased, re.sub(r"\s?\.(?!-)", ". ", given).split()))}
        for family, given in pairs
    ]


def without_leading_names(text: str) -> str:
    """A Russian description without its heading, "Иванов, И. И., Петров П. П."."""
    return re.sub(rf"^(?:{_WORD},? (?:{_INITIALS}|{_WORD} {_PATRONYMIC}\b)[ ,.]*)+(?:и др\. ?)?", "", text)


def _is_initial(word: str) -> bool:
    return has(word, "initials") or len(word) == 1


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
    return not any(describe(word) & BIT["organisation"] and has(word, "common") and len(word) > 5 for word in full)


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


def _pieces(texts: Iterable[str]) -> list[list[str]]:
    """The words between separators. A line break separates too, unless it falls inside a name."""
    pieces: list[list[str]] = []
    for text in texts:
        text = _LEAD.sub("", text)
        for pattern in (_GROUP, _LETTER_MARKS, _MARKS, _DEGREES):
            text = pattern.sub(",", text)
        first, *rest = map(_name_words, _SEPARATOR.split(text))
        last = pieces[-1] if pieces else []
        if last and first and last[-1].endswith("-"):
            last[-1:] = [last[-1].removesuffix("-" if first[0].islower() else "") + first[0], *first[1:]]
        elif last and first and (min(len(last), len(first)) == 1 or _is_initial(last[-1]) or first[0] in PARTICLES):
            last += first
        else:
            pieces.append(first)
        pieces += rest
    return [piece for piece in pieces if piece]


def _person(words: list[str]) -> Name:
    """A byline, unlike a reference, spells out middle names: the family name is the last word, with its particles."""
    capitals = [word.isupper() and not _is_initial(word) for word in words]
    initials_last = _is_initial(words[-1]) or (capitals[-1] and len(words[-1]) < 3 and not capitals[0])
    if initials_last or has(words[-1], "patronymic") or (capitals[0] and not capitals[-1]):
        return split_name(" ".join(map(_cased, words)))
    start = len(words) - 1
    while start > 1 and (
        words[start - 1].lower() in _FAMILY_PREFIXES or (capitals[start - 1] and capitals[-1] and not capitals[0])
    ):
        start -= 1
    return {"family": " ".join(map(_cased, words[start:])), "given": " ".join(map(_cased, words[:start]))}


def latin_names(texts: Sequence[str]) -> list[Name]:
    if any(map(_LETTER_MARKS.search, texts)):  # then the other names carry single letters too
        texts = [re.sub(r"(?<=[a-z]{2})[a-d](?=\s*(?:,(?! ?[b-k]\b)|and\b|$))", "", text) for text in texts]
    pieces = _pieces(texts)
    families, givens = pieces[::2], pieces[1::2]
    if len(families) == len(givens) and all(len([w for w in p if w.lower() not in PARTICLES]) == 1 for p in families):
        return [{"family": " ".join(a), "given": " ".join(b)} for a, b in zip(families, givens, strict=True)]
    listed = any(_SEPARATOR.search(text) or _MARKS.search(text) for text in texts)
    names = [name for piece in pieces for name in ([piece] if listed and len(piece) < 6 else _unseparated(piece))]
    return [_person(name) for name in names if _is_name(name) and len(name) < 7]


def names_in(lines: Sequence[Line]) -> list[Name]:
    """The people that these lines name, each once."""
    texts = [_ADDRESS.sub(";", _NOISE.sub(" ", line.without_superscripts(" * ")[:3000])) for line in lines]
    for index, (line, below) in enumerate(pairwise(lines)):
        if line.bottom and (below.top - line.top > 2.2 * line.size or line.italic != below.italic):
            texts[index] += ";"  # no name runs on into a line that is set apart
    whole = " ".join(texts)
    names = russian_names(re.sub(rf"-\s(?=[{_LOWER}])", "", whole)) if is_cyrillic(whole) else latin_names(texts)
    return list({(name.get("family"), name.get("given")): name for name in names if "family" in name}.values())
