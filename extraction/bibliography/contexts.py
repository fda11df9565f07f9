"""The sentences in which a document cites each of its references."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from extraction.cleaning import running_text
from extraction.lines import Line
from extraction.record import Context, Record, year_of

NUMBERS = r"\d{1,4}(?: ?[,;–—−-] ?\d{1,4})*"
RAISED = "\ufdd2"  # stands for the brackets of a superscript while markers are sought
BRACKETED = r"(?:\][,–-] ?\[|[\d,;–—− -]|(?<=\d)[a-h]|[A-ZА-Я](?=\d)){1,200}"  # "1, 3-5", "1]-[3", "2a", "A4"
LOCATOR = r"[,;.:] ?(?:[сcpS]|стр|гл)[^\[\]]{0,30}"
NUMBERED_STYLES = [
    re.compile(rf"\[({BRACKETED})(?:{LOCATOR})?\]"),
    re.compile(rf"{RAISED}({NUMBERS}),?{RAISED}"),
    re.compile(rf"\( ?({NUMBERS}) ?\)"),
]
BEFORE_NO_CITATION = re.compile(r"(?:\[[^\]]*|\b(?:[cmkd]m|[скмд]м|10|\w))$")
RAISED_MARK = re.compile(f"{RAISED}([^{RAISED}]*){RAISED}")
RANGE = re.compile(r"(\d+)(?:[\] ]*[–—−-]+[\[ ]*(\d+))?")
YEAR = re.compile(r"([12][05-9]\d\d)([a-zа-д]?)\b")
EARLIER_CITATION = re.compile(r"^.*\d[a-z]?[;)]", re.MULTILINE)
KEY = re.compile(r"\[([^\[\]]{2,40})\]")
SENTENCE_END = re.compile(
    rf"[.!?](?<!\b[A-ZА-Я]\.)(?<!\bal\.)(?<!\b[Ff]ig\.)(?<!\bдр\.)(?<!\bсм\.)(?<!\.[ge]\.)(?<!\bcf\.)(?<!\bvs\.)"
    rf"[”»\")]?(?: ?{RAISED}[^{RAISED}]*{RAISED}| ?\[[\d,– -]+\])?(?= [“«\"]?[A-ZА-ЯЁ])|\n"
)
LONGEST_RANGE = 50
REACH = 400  # characters on each side of a marker
NAME_REACH = 80
MOST_CONTEXTS = 20

Citation = tuple[int, int]  # a position in the text, and an index into the references


def _is_byline(text: str) -> bool:
    words = re.findall(r"[^\W\d]{2,}", text)
    return sum(word[0].isupper() for word in words) > 0.6 * len(words)


def _with_raised_marks(line: Line) -> str:
    """Marks only the superscripts that may cite: not a byline's or a title's, a note's own number, or a power."""
    text = line.text
    if not line.superscripts or (line.page <= 2 and _is_byline(text)) or (line.bold and text.isupper()):
        return text
    for start, end in reversed(line.superscripts):
        if start and text[start].isdigit() and not BEFORE_NO_CITATION.search(text, max(start - 3, 0), start):
            text = f"{text[:start]}{RAISED}{text[start:end]}{RAISED}{text[end:]}"
    return text


class Body:
    """A document's running text, apart from its bibliography."""

    def __init__(self, lines: Sequence[Line]) -> None:
        pages = [(page, list(own)) for page, own in groupby(lines, lambda line: line.page)]
        texts = [running_text(own, _with_raised_marks) for _, own in pages]
        self.text = " ".join(texts)
        self.pages = [page for page, _ in pages]
        self.page_ends = list(accumulate(len(text) + 1 for text in texts))
        self.sentence_ends = [0, *(match.end() for match in SENTENCE_END.finditer(self.text)), len(self.text)]

    def context(self, position: int) -> Context:
        following = bisect_right(self.sentence_ends, position)
        start, end = self.sentence_ends[following - 1 : following + 1]
        if start < position - REACH:
            start = self.text.find(" ", position - REACH, position) + 1 or position
        if end > position + REACH:
            end = max(self.text.rfind(" ", position, position + REACH), position + 1)
        sentence = self.text[start:end]
        if RAISED in sentence:
            sentence = RAISED_MARK.sub(r"[\1]", sentence).replace(RAISED, "")
        return {"sentence": sentence.strip(), "page": self.pages[bisect_right(self.page_ends, position)]}


def _by_number(text: str, style: re.Pattern[str], indices: Mapping[int, list[int]]) -> Iterator[Citation]:
    for marker in style.finditer(text):
        ranges = [(int(first[:5]), int((last or first)[:5])) for first, last in RANGE.findall(marker[1])]
        # An interval such as [0, 1] names a number that the list does not have.
        if all(first in indices and last in indices and last - first < LONGEST_RANGE for first, last in ranges):
            for first, last in ranges:
                yield from ((marker.start(), index) for n in range(first, last + 1) for index in indices.get(n, ()))


def _by_key(text: str, references: Sequence[Record]) -> Iterator[Citation]:
    keys = {key[1]: index for index, each in enumerate(references) if (key := KEY.match(each["raw"]))}
    for marker in KEY.finditer(text) if keys else ():
        yield from ((marker.start(), keys[key]) for key in re.split(r"[,;] ?", marker[1]) if key in keys)


def _names(reference: Record) -> list[str]:
    people = reference.get("author") or reference.get("editor", [])
    names = [name.lower() for person in people[:2] if (name := person.get("family") or person.get("literal"))]
    return [" ".join(name.split()[:3]) for name in names]


def _by_author_and_year(text: str, references: Sequence[Record]) -> Iterator[Citation]:
    by_year: dict[str, dict[str, tuple[int, list[str], re.Pattern[str]]]] = defaultdict(dict)
    for index, reference in enumerate(references):
        if names := _names(reference):
            first_name = re.compile(rf"\b{re.escape(names[0])}\w{{0,2}}\b")
            by_year[str(year_of(reference))].setdefault(reference["raw"], (index, names, first_name))
    for year in YEAR.finditer(text):
        before = text[max(year.start() - NAME_REACH, 0) : year.start()].lower()
        before = EARLIER_CITATION.sub("", before)
        candidates = [
            (year[0] in references[index]["raw"], sum(name in before for name in names), -len(names), index)
            for index, names, first_name in by_year[year[1]].values()
            if names[0] in before and first_name.search(before)
        ]
        if candidates:
            yield year.start(), max(candidates)[-1]


def add_contexts(lines: Sequence[Line], references: Sequence[Record], numbers: Sequence[int | None]) -> None:
    """Sets `contexts` on the references, by the style of marker that cites most of them."""
    body = Body(lines)
    indices = defaultdict(list)  # a note may cite several works
    for index, number in enumerate(numbers):
        if number is not None:
            indices[number].append(index)
    styles = [_by_number(body.text, style, indices) for style in NUMBERED_STYLES if indices]
    best: list[Citation] = []
    most = 0
    for style in (*styles, _by_key(body.text, references), _by_author_and_year(body.text, references)):
        citations = list(style)
        # Powers and the numbers of formulas look like the second and third styles.
        least = 0.25 * len(references) if style in styles[1:] else 0
        if (cited := len({index for _, index in citations})) > max(most, least):
            best, most = citations, cited
        if 2 * most > len(references):
            break
    for position, index in best:
        contexts, context = references[index].setdefault("contexts", []), body.context(position)
        if len(contexts) < MOST_CONTEXTS and context not in contexts:
            contexts.append(context)
