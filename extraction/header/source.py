"""Where a paper was published: journal, volume, issue, pages and year, by a vote of the lines that say so."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extraction.cleaning import join_lines
from extraction.header.model import Labelled
from extraction.header.words import has, letters_of
from extraction.lines import Line
from extraction.record import Record, issued_in

HEADS_READ = 24
YEAR = r"(?<![\d/-])(?:19\d\d|20[0-4]\d)(?!\d|-\d{3})"
_YEAR = re.compile(YEAR)
_PAGE = r"(?P<page>[eES]?\d+(?: ?[-–—] ?[eES]?\d+)?)"
_VOLUME = r"(?P<volume>\d{1,4})(?: ?\((?P<issue>\d{1,3}(?:[-–/]\d+)?|Suppl[^()]{0,5})\))?"
_COMPACT = [
    re.compile(pattern)
    for pattern in (
        rf"\(?{YEAR}\)?(?: [A-Z][a-z]{{2}}[\w-]*)?[;,.]? ?{_VOLUME} ?[:,] ?(?:pp?\. ?)?{_PAGE}",  # 2016;6(2):12-19
        rf"\b{_VOLUME},? \({YEAR}\),? {_PAGE}",  # 45 (2010) 123-130
        rf"\b(?<!No\. )(?<!№ ){_VOLUME}, {YEAR}, pp?\. ?{_PAGE}",  # 92(3), 2015, pp. 633-635
        rf"\b{_VOLUME} ?: ?{_PAGE}(?=[.,;]| \(?{YEAR}|$)",  # 4(11): e7948
        rf"\b{_VOLUME}, {_PAGE},? \(?{YEAR}",  # 98, 012345 (2018)
    )
]
_NAMED = {
    "volume": re.compile(r"(?:\b(?i:vol(?:ume|\.)?|том|bd\.|band|jg\.)|(?<!\w)[ТTтv]\.) ?(\d{1,4})\b"),
    "issue": re.compile(
        r"(?:\b(?i:no\.?|issue|number|nr\.|в[ыи]п(?:уск|\.)|heft|номер)|\bn\.|[№#]) ?(\d{1,3}(?:[-–/]\d\b)?)\b"
    ),
    "page": re.compile(
        r"(?:\b(?:pp?|P|[СCсc]|стр|S)\.|\b[Pp]ages?:?) ?(\d+ ?[-–—]+ ?\d+)|(?:\bArticle(?: ID)? |\| (?=e\d))(e?\d+)"
    ),
}
_CITE_AS = re.compile(
    r"(?:(?:suggested|recommended) )?citation\b|(?:please |how to |to )?cite (?:this|as)|to cite|for citation"
    r"|(?:ссылка )?для цитирования|образец цитирования|как цитировать|empfohlene zitierung",
    re.IGNORECASE,
)
_DATED = [
    (2.5, re.compile(r"(?i:published|опубликован\w*|publication date)\D{0,25}(?:\d\d?\D{1,12}){0,2}(\d{4})")),
    (2.0, re.compile(rf"(?:©|Copyright|\(c\))\D{{0,80}}({YEAR})")),
    (0.6, re.compile(r"(?i:accepted|принята|available online)\D{0,25}(?:\d\d?\D{1,12}){0,2}(\d{4})")),
    (0.3, re.compile(r"(?i:received|поступила|получена|arxiv:\S+)\D{0,25}(?:\d\d?\D{1,12}){0,2}(\d{4})")),
]
_LINK = re.compile(r"(?i:https?://|www\.|doi:? ?10\.)\S+|\b10\.\d{4,}/\S+|[ep]?-?ISSN\W*\d{4}.?\d{3}\w(?: \(\w+\))?")
_NOT_SOURCE = re.compile(
    r"грант|проект|контракт|договор|лиценз|grant|contract|licen[cs]e|tel\b|fax\b|\bbox\b|\d{5},", re.I
)
_BEFORE_JOURNAL = re.compile(r".*(?:\bet al\b\.?,? ?/?|//| / )|^\d+ |^(?:In|Citation|Cite as):? ")
_SEASON = re.compile(
    r"(?i)\b(?:spring|summer|autumn|fall|winter|январ|феврал|март|апрел|ма[йя]\b|ию[нл]|август|\w+бр[ья])"
)
_PROCEEDINGS = re.compile(r"\b(Proceedings of (?:the )?[^.,(]{10,150})")


def _journal_name(text: str) -> str:
    """The text before the numbers, if it can be a journal's name."""
    for part in re.split(r"[|•●■]", _BEFORE_JOURNAL.sub("", text)):
        name = _YEAR.split(part)[0].strip(" ,.;:(–—-")
        words = name.split()
        while words and (has(words[-1], "month") or _SEASON.match(words[-1]) or words[-1].isdigit()):
            words.pop()
        name = " ".join(words).strip(" ,.;:")
        if (
            len(letters_of(name)) > 2
            and name[0].isupper()
            and len(words) < 16
            and not re.search(r"[©@]|^Page|^Copyr", name)
        ):
            return name
    return ""


def _read_citation(text: str) -> dict[str, str]:
    text = _LINK.sub("|", text)
    found: dict[str, str] = {}
    starts = []
    for field, pattern in _NAMED.items():
        if match := pattern.search(text):
            found[field] = match[match.lastindex or 0]
            starts.append(match.start())
    compact = (pattern.search(text) for pattern in _COMPACT if "volume" not in found and _YEAR.search(text))
    if match := next(filter(None, compact), None):
        found |= {field: value for field, value in match.groupdict().items() if value}
        starts.append(match.start())
    if _YEAR.fullmatch(found.get("volume", "")) and "page" not in found:
        found["year"] = found["volume"]
    elif year := _YEAR.search(re.sub(r"\d+ ?[-–—] ?\d+", "", text) if "page" in found else text):
        found["year"] = year[0]
    if starts and (journal := _journal_name(text[: min(starts)])):
        found["container-title"] = journal
    return found


def _after_title(text: str, title: str) -> str:
    """A suggested citation from the end of its title on, with the year that may precede the title."""
    ending = " ".join(title.lower().split()[-2:])
    position = text.lower().rfind(ending) if ending else -1
    if "//" in _LINK.sub("", text):
        return text
    year = _YEAR.search(text)
    rest = text[position + len(ending) :].lstrip(" .,?!\"”'’") if position >= 0 else "© " + text
    return f"{rest} ({year[0]})" if year else rest


def _statements(front: Labelled, running_heads: Sequence[Line], title: str) -> Iterator[tuple[float, str]]:
    """Texts that may cite the paper itself, each with its weight."""
    for text in dict.fromkeys(line.text[:300] for line in running_heads[:HEADS_READ]):
        if letters_of(text)[:30] not in letters_of(title) or not letters_of(text):
            yield 2.0, text
    lines = front.lines
    page = [index for index, line in enumerate(lines) if line.page == lines[0].page]
    lowest = max(lines[index].top for index in page)
    highest = min(lines[index].top for index in page)
    for index in page:
        line = lines[index]
        if _CITE_AS.match(line.text):
            block = [
                lines[i].text
                for i in range(index, min(index + 10, len(lines)))
                if front.blocks[i] <= front.blocks[min(index + 1, len(lines) - 1)]
            ]
            yield 3.0, _after_title(join_lines(block)[:700], title)
        elif index < 5 or (lowest and not highest + 35 < line.top < lowest - 25):
            if len(line.text) > 200 or front.best_field(index) or _NOT_SOURCE.search(line.text):
                continue
            yield 1.5, line.text


def _printed_pages(lines: Sequence[Line], running_heads: Sequence[Line]) -> str:
    """The range that the page numbers in the running heads give, unless they count from one."""
    numbered = {
        (line.page, int(word) - line.page)
        for line in running_heads[: 4 * HEADS_READ]
        for word in (line.text.split()[0], line.text.split()[-1])
        if word.isdecimal() and len(word) < 6
    }
    for offset, count in Counter(offset for _, offset in numbered).most_common(1):
        if count > 1 and lines[0].page + offset > 1:
            return f"{lines[0].page + offset}-{lines[-1].page + offset}"
    return ""


def find_source(front: Labelled, lines: Sequence[Line], running_heads: Sequence[Line], title: str) -> Record:
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for weight, text in _statements(front, running_heads, title):
        found = _read_citation(text) if re.search(r"\d", text) else {}
        if len(found) > 1 or weight > 1.5 or (found.keys() == {"year"} and not any(p.search(text) for _, p in _DATED)):
            for field, value in found.items():
                votes[field][value] += weight * min(len(found), 3) / 2
        if match := _PROCEEDINGS.search(text):
            votes["container-title"][match[1].strip()] += weight
    text = "\n".join(line.text[:300] for line in front.lines if "19" in line.text or "20" in line.text)
    for weight, pattern in _DATED:
        if (match := pattern.search(text)) and _YEAR.fullmatch(match[1]):
            votes["year"][match[1]] += weight
    best = {field: max(values, key=values.__getitem__) for field, values in votes.items()}
    record: Record = {}
    for key in ("container-title", "volume", "issue"):
        if key in best:
            record[key] = best[key]
    if "year" in best:
        record["issued"] = issued_in(int(best["year"]))
    if page := re.sub(r" ?[-–—]+ ?", "-", best.get("page", "")) or _printed_pages(lines, running_heads):
        record["page"] = page
    return record
