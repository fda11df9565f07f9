"""Where a paper was published: journal, volume, issue, pages and year, by a vote of the lines that say so."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extraction.cleaning import join_lines
from extraction.header.citations import journal_name, read_citation
from extraction.header.codes import CITE_AS, YEAR
from extraction.header.model import Labelled
from extraction.header.records import filled
from extraction.header.words import letters_of
from extraction.lines import Line
from extraction.record import Record, issued_in

HEADS_READ = 24
LAST_LINES = 120  # where dates and a suggested citation may close a paper
SUGGESTED, RUNNING, MARGINAL = 3.0, 2.0, 1.5  # what a statement weighs, by where it stands

_DATE = rf"\D{{0,25}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})"
_DATED = [
    (2.5, re.compile(rf"(?i:published(?! by)|опубликован\w*|publication date){_DATE}")),
    (2.0, re.compile(rf"(?:©|Copyright|\(c\))\D{{0,80}}({YEAR})")),
    (0.7, re.compile(rf"\b10\.\d{{4,}}/\S*[.-]({YEAR})[.-]")),
    (0.6, re.compile(rf"(?i:accepted|принята|available online){_DATE}")),
    (0.3, re.compile(rf"(?i:received|поступила|получена|dated|arxiv:\S+){_DATE}")),
]
_CLOSING_DATES = ("Received", "Accepted", "Поступила", "Статья поступила", "©")
_NOT_SOURCE = re.compile(
    r"(?i)грант|проект|контракт|договор|лиценз|grant|contract|licen[cs]e|tel\b|fax\b|\bbox\b|time: "
)
_SERIAL = re.compile(r"(?i)journal|transactions|bulletin|annals|журнал|вестник|известия|ученые записки")
_PROCEEDINGS = re.compile(r"\b(?:Proceedings of|Материалы \S+ ?\S* ?\S* конференции)[^.,(]{0,150}")

Votes = dict[str, dict[str, float]]


def _after_title(text: str, title: str) -> str:
    """A suggested citation from the end of its title on, with the year that may precede the title."""
    if re.search(r"(?<!:)//", text):
        return text
    ending = " ".join(title.lower().split()[-2:])
    position = text.lower().rfind(ending) if ending else -1
    rest = text[position + len(ending) :].lstrip(" .,?!\"”'’") if position >= 0 else "© " + text
    year = re.search(rf"\(({YEAR})\)", text)
    return f"{rest} {year[0]}" if year else rest


def _suggested_citations(lines: Sequence[Line], title: str) -> Iterator[str]:
    for index, line in enumerate(lines):
        if CITE_AS.match(line.text):
            below = lines[index + 1 : index + 12]
            pairs = zip(lines[index : index + 12], below, strict=False)
            count = next(
                (n for n, (a, b) in enumerate(pairs) if n and not 0 < b.top - a.top < 1.9 * b.size), len(below)
            )
            yield _after_title(join_lines(x.text for x in [line, *below[:count]])[:900], title)


def _marginal_lines(front: Labelled) -> Iterator[tuple[str, str]]:
    """Lines above the title or at the foot of the first page, each with the line that it stands under."""
    page = [line for line in front.lines if line.page == front.lines[0].page]
    title = max(range(len(page)), key=front.scores["title"].__getitem__)
    lowest = max(line.top for line in page)
    for index, line in enumerate(page):
        marginal = (line.top < page[title].top or line.top > lowest - 25) if lowest else index < title
        dateline = title < index < title + 5 and len(line.text) < 40
        if (marginal or dateline) and len(line.text) < 200 and not front.best_field(index):
            adjoins = index > 0 and front.blocks[index] == front.blocks[index - 1]
            yield line.text, page[index - 1].text * adjoins


def _vote(votes: Votes, text: str, weight: float, above: str = "") -> None:
    if _NOT_SOURCE.search(text) and weight < SUGGESTED:
        return
    found = read_citation(text) if re.search(r"\d", text) else {}
    if "volume" in found and "container-title" not in found and (name := journal_name(above)):
        found["container-title"] = name
    if found.keys() == {"year"} and ((len(text) > 90 and weight < RUNNING) or any(p.search(text) for _, p in _DATED)):
        return
    if len(found) > 1 or "year" in found or weight > MARGINAL:
        for field, value in found.items():
            votes[field][value] += weight * len(found) / 2
    if match := _PROCEEDINGS.search(text):
        votes["container-title"][match[0].strip()] += weight
    elif "container-title" not in found and _SERIAL.search(text) and (name := journal_name(text)):
        votes["container-title"][name] += weight / 4


def _printed_pages(lines: Sequence[Line], running_heads: Sequence[Line]) -> str:
    """The range that the page numbers in the running heads give, unless they count from one."""
    numbered = {
        (line.page, int(word) - line.page)
        for line in running_heads[: 4 * HEADS_READ]
        for word in (*line.text.split()[:1], *line.text.split()[-1:])
        if word.isdecimal() and len(word) < 6
    }
    for offset, count in Counter(offset for _, offset in numbered).most_common(1):
        if (count > 1 or len(numbered) == 1) and lines[0].page + offset > 1:
            first, last = lines[0].page + offset, lines[-1].page + offset
            return f"{first}-{last}" if last > first else str(first)
    return ""


def _winners(votes: Votes) -> dict[str, str]:
    return {field: max(values, key=values.__getitem__) for field, values in votes.items()}


def issue_in_heads(running_heads: Sequence[Line]) -> Record:
    """A journal issue's title, volume, number and year."""
    votes: Votes = defaultdict(lambda: defaultdict(float))
    for line in running_heads[: 4 * HEADS_READ]:
        _vote(votes, line.text[:300], RUNNING)
    best = _winners(votes)
    fields = {"title": best.get("container-title"), "volume": best.get("volume"), "issue": best.get("issue")}
    return filled({**fields, "issued": "year" in best and issued_in(int(best["year"]))})


def find_publication(
    front: Labelled, cover: Sequence[Line], lines: Sequence[Line], running_heads: Sequence[Line], title: str
) -> Record:
    votes: Votes = defaultdict(lambda: defaultdict(float))
    spelled_title = letters_of(title)
    for text in dict.fromkeys(line.text[:300] for line in running_heads[:HEADS_READ]):
        if not (letters := letters_of(text)[:30]) or letters not in spelled_title:
            _vote(votes, text, RUNNING)
    for text, above in _marginal_lines(front):
        _vote(votes, text, MARGINAL, above)
    ending = lines[-LAST_LINES:]
    for text in _suggested_citations([*cover, *front.lines, *ending], title):
        _vote(votes, text, SUGGESTED)
    closing = [line for line in ending if line.text.startswith(_CLOSING_DATES) and len(line.text) < 90]
    dated = [line.text[:300] for line in (*cover, *front.lines, *running_heads[:6], *closing)]
    text = "\n".join(text for text in dated if "19" in text or "20" in text)
    for weight, pattern in _DATED:
        if match := pattern.search(text):
            votes["year"][match[1]] += weight

    best = _winners(votes)
    year = best.pop("year", None)
    page = re.sub(r" ?[-–—]+ ?", "-", best.get("page", "")) or _printed_pages(lines, running_heads)
    return filled({**best, "page": page, "issued": year and issued_in(int(year))})
