"""Printed names, in English and Russian conventions, split into family and given names."""

import re
from functools import lru_cache

from extraction.record import Name

PARTICLES = frozenset(
    re.findall(r"\S+", "van von der den de del della di da das do dos du la le el ten ter te zu vom st фон ван де дер")
)
ORGANISATION = re.compile(
    r"\b(?:organi[sz]ation|institut|universit|associa[tcç]|society|committee|commission|council|department|minist[eèré]"
    r"|agency|cent(?:er|re)s?\b|bureau|office|foundation|consortium|collaboration|group\b|team\b|network|project"
    r"|program|administration|authority|academy|college|government|nations\b|union\b|board\b|services?\b|federation"
    r"|corporation|inc\b|ltd\b|gmbh|laborator|national|international|world\b|europe|health|statisti|panel\b|task force"
    r"|investigators|initiative|bundes|deutsche[rs]?\b|министерств|институт|университет|комитет|агентств|академи[яи]"
    r"|федера|организаци|правительств|служба|research\b|conference\b|company|trust\b|(?:of|for|für) \w)"
    r"|(?:verband|stiftung|kommission|ministerium|gesellschaft|gruppe|forschung|zentrum|verein|bundesamt)\b"
)
ACRONYM = re.compile(r"\([A-Z]{3,}\)")
NOT_A_NAME = re.compile(
    r"\b(?:et\.? ?al+(?:ii)?|et coll|and others|PhD|(?:Dr|Prof|Mrs?|Ms|проф|акад)(?=\. \w)"
    r"|u\. ?a|[иi] (?:др|dr)|with|Jr|Sr|2nd|3rd|III|Hrsg|Hgg?(?=\.|\))|[Ee]ditors?|[Cc]ompilers?"
    r"|eds?(?=[.)]|$)|Eds?(?=\.?\))|Eds|(?:[Пп]од )?(?:общ\. ?|[Оо]тв\. ?|науч\. ?)?ред(?=\.))\b\.?|…|\.\.\."
)
BETWEEN_PEOPLE = re.compile(r"[;/&·•|]|(?<![^\s,.])(?:and|AND|und|et|и|u\.)(?![^\s,])|\s[–—]\s")
# The one after "L." in "Pell, L. Orlebar, T., Kroll, E."
LOST_COMMA = re.compile(r"(, ?(?:[A-Z]\.)+) (?=\w\w+, ?(?:[A-Z]\.)+(?:,|$))")
WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’´`¨\u0300-\u036f]|\.?[-‐‑](?=[^\W\d_]))*\.?")
TWO_LETTER_INITIAL = re.compile(
    r"(?:Y[uaeo]|[ZKSCTP]h|Ts|I[ua]|J[ua]|Shch|Chr|Дж|Вл|Ал|Вс|Вяч)\.|(?:Y[ua]|Zh|[A-Z]d)[A-Z]\.?"
)
ENDS_ABBREVIATED = re.compile(r"\b[^\W\d_][a-zа-я]{0,2}\.$")
PATRONYMIC = re.compile(r"(?:[ое]вич|ьич|[ое]вна|ична|[oe]vich|[oe]vna|ichna)$", re.IGNORECASE)
RUSSIAN_FAMILY = re.compile(r"(?:[оеё]ва?|[иы]н|[сц]к(?:ий|ая)|[её]нко|[ую]к|ых|ян)$", re.IGNORECASE)

Words = list[str]


def split_names(text: str) -> list[Name]:
    """The people and organisations of a printed list, in order. "et al." and "(eds.)" are dropped."""
    text = NOT_A_NAME.sub(",", text)
    if _mentions_organisation(text):
        return _with_organisations(text)
    return _people(text)


def split_name(text: str) -> Name:
    """One name in any order. Empty if the text has no letters."""
    text = NOT_A_NAME.sub("", text)
    if _mentions_organisation(text):
        return {"literal": text.strip(" ,;.")}
    pieces = _pieces(text)
    if len(pieces) > 1:
        return _name(pieces[0], [word for piece in pieces[1:] for word in piece])
    return _person(pieces[0]) if pieces else {}


def _mentions_organisation(text: str) -> bool:
    return bool(ORGANISATION.search(text.lower()) or ("(" in text and ACRONYM.search(text)))


def _with_organisations(text: str) -> list[Name]:
    names: list[Name] = []
    for part in text.split(";"):
        pieces = part.split(",")
        bodies = [i for i, piece in enumerate(pieces) if _is_organisation(piece)]
        if not bodies:
            names += _people(part)
            continue
        # Commas also occur inside a body's name: only pieces with initials around it are people.
        signed = [i for i, piece in enumerate(pieces) if any(map(_is_initial, WORD.findall(piece)))]
        start = max((i + 1 for i in signed if i < bodies[0]), default=0)
        end = bodies[-1] + 1 if signed and signed[-1] > bodies[-1] else len(pieces)
        literal = ",".join(pieces[start:end]).strip(" ,.&").removesuffix("(,)").removeprefix("and ").strip()
        names += [*_people(",".join(pieces[:start])), {"literal": literal}, *_people(",".join(pieces[end:]))]
    return names


def _is_organisation(piece: str) -> bool:
    words = WORD.findall(piece)
    return _mentions_organisation(piece) and not (len(words) == 2 and len(words[1].strip(".")) < 3)


def _people(text: str) -> list[Name]:
    names = []
    for group in BETWEEN_PEOPLE.split(LOST_COMMA.sub(r"\1, ", text)):
        pieces = _pieces(group)
        at = 0
        while at < len(pieces):
            if at + 1 < len(pieces) and _is_inverted(pieces[at], pieces[at + 1]):
                names.append(_name(pieces[at], pieces[at + 1]))
                at += 2
            else:
                names += map(_person, _unseparated(pieces[at]))
                at += 1
    return names


def _pieces(text: str) -> list[Words]:
    return [words for piece in text.split(",") if (words := WORD.findall(piece))]


@lru_cache(maxsize=1 << 14)
def _is_initial(word: str) -> bool:
    """True for "A.", "AB", "J.-p." and "Yu."."""
    if "-" in word:
        first, *others = word.split("-")
        return _is_initial(first) and all(map(_is_initial, others))
    letters = word.rstrip(".")
    return len(letters) == 1 or (len(letters) <= 3 and letters.isupper()) or bool(TWO_LETTER_INITIAL.fullmatch(word))


def _is_inverted(first: Words, second: Words) -> bool:
    """Whether two pieces around a comma are one person's family and given names."""
    if any(_is_initial(word) and (len(word) == 1 or "." in word) for word in first[:-1]):
        return False
    if len(first) > 1 and _is_initial(first[-1]) and "." not in second[0]:
        return False
    if all(_is_initial(word) or word in PARTICLES for word in second):
        return True
    if len(first) > 1 and _is_initial(first[-1]):
        return False
    if len(second) == 1 or sum(word.lower() not in PARTICLES for word in first) == 1:
        return not (len(second) == 2 and len(second[1]) > 1 and second[1].isalpha() and _is_initial(second[1]))
    return len(second[-1].rstrip(".")) == 1 and not _is_initial(second[0])


def _unseparated(words: Words) -> list[Words]:
    """Splits where commas are missing: "Ivanov I. I. Petrov P. P."."""
    if len(words) < 4:
        return [words]
    initial = [_is_initial(word) for word in words]
    if initial[0] == initial[-1]:
        return [words]
    starts = [0, *(i for i in range(1, len(words)) if initial[i] == initial[0] != initial[i - 1])]
    return [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=True)]


def _person(words: Words) -> Name:
    """A name printed without a comma."""
    if len(words) == 1:
        acronym = words[0].isupper() and words[0].isascii() and 2 < len(words[0]) < 7
        return {"literal": words[0].rstrip(".")} if acronym else _name(words, [])
    full = [i for i, word in enumerate(words) if not _is_initial(word)]
    if len(words) > 2 and words[-1] in ("Yu", "Ya") and full == [0, len(words) - 1]:  # "Ivanov A.Yu"
        full.pop()
    if not full:  # a short family name in capitals: "LI X", "X. LI"
        full = [max(range(len(words)), key=lambda i: len(words[i].rstrip(".")))]
    if full[0] == 0 and full[-1] < len(words) - 1:
        return _name(words[: full[-1] + 1], words[full[-1] + 1 :])
    if len(full) == len(words) and _family_comes_first(words):
        return _name(words[:1], words[1:])
    start = full[-1]
    if len(full) < len(words):
        while start - 1 in full and full[0] > 0:
            start -= 1
    start = next((i for i in range(start) if words[i].lower() in PARTICLES and (i or words[i].islower())), start)
    return _name(words[start:], words[:start])


def _family_comes_first(words: Words) -> bool:
    first, last = words[0], words[-1].rstrip(".")
    if len(words) == 3 and PATRONYMIC.search(last) and not PATRONYMIC.search(words[1]):
        return True
    if first.isupper() and not last.isupper():
        return True
    if len(last) == 4 and last.isupper() and not first.isupper() and not set(last[1:3]) & set("AEIOUY"):
        return True  # four initials: "Osterhaus ADMJ"
    return len(words) == 2 and bool(RUSSIAN_FAMILY.search(first)) and not RUSSIAN_FAMILY.search(last)


def _name(family: Words, given: Words) -> Name:
    if len(given) > 1 and given[-1] in PARTICLES:  # "Beethoven, L. van"
        count = next(i for i, word in enumerate(given) if word in PARTICLES)
        family, given = given[count:] + family, given[:count]
    name: Name = {"family": " ".join(family).rstrip(".")}
    if given:
        text = " ".join(given)
        name["given"] = text if ENDS_ABBREVIATED.search(text) else text.rstrip(".")
    return name
