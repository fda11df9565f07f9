"""Reads the way a journal cites its own paper in a running head: "Hoehnea 49 (2022) 12-19", "Вестник. 2012. № 3"."""

import re

from extraction.header.codes import YEAR
from extraction.header.words import has, letters_of

_YEAR = re.compile(YEAR)
_PAGE = r"(?:pii=)?(?P<page>[eES]?\d+(?: ?[-–—] ?[eES]?\d+)?)"
_VOLUME = r"(?P<volume>\d{1,4})(?: ?\((?P<issue>\d{1,3}(?:[-–/]\d+)?|Suppl[^()]{0,5})\))?"
_COMPACT = [
    re.compile(pattern)
    for pattern in (
        rf"\(?{YEAR}\)?(?: [A-Z][a-z]{{2}}[\w-]*)?[;,.]? ?(?:· )?{_VOLUME} ?[:,] ?(?:pp?\. ?)?{_PAGE}",  # 2016;6:12-19
        rf"\b{_VOLUME},? \({YEAR}\),? {_PAGE}",  # 45 (2010) 123-130
        rf"\b(?<!No\. )(?<!№ ){_VOLUME}, {YEAR}, pp?\. ?{_PAGE}",  # 92(3), 2015, pp. 633-635
        rf"\b{_VOLUME} ?: ?{_PAGE}(?=[.,;]| \||  ?\(?{YEAR}|$)",  # 4(11): e7948
        rf"\b{_VOLUME}, {_PAGE}(?:[.,] ?| )(?:\(?{YEAR}|\||[A-Z][a-z]+ {YEAR})",  # 98, 012345 (2018)
        rf"(?:\(?{YEAR}\)?[;,] ?)?\b(?P<volume>\d{{1,3}}) ?\((?P<issue>\d{{1,2}})\)",  # 126(12)
    )
]
_NAMED = {
    "volume": re.compile(r"(?:\b(?i:vol(?:ume|\.)?|том|bd\.|band|jg\.)|(?<!\w)[ТTтv]\.) ?(\d{1,4})\b"),
    "issue": re.compile(
        r"(?:\b(?i:no\.?|issue|number|nr\.|в[ыи]п(?:уск|\.)|heft|номер)|\bn\.|№|(?<!Art\. )#)"
        r" ?(\d{1,3}(?:[-–/]\d\b)?)\b"
    ),
    "page": re.compile(
        r"(?:\b(?:pp?|P|[СCсc]|стр|S)\.|\b[Pp]ages?:?) ?(\d+ ?[-–—]+ ?\d+)|(?:\bArticle(?: ID)? |\| (?=e\d))(e?\d+)"
    ),
}
_LINK = re.compile(
    r"(?i:https?://|www\.|doi:? ?10\.)\S+|\b10\.\d{4,}/\S+|\S+\.(?:com|org|ru)/\S*|(?i:[ep]?-?ISSN)\W*\d{4}.?\d{3}\w"
)
_ISSUE_AND_YEAR = re.compile(r"([№#] ?\d{1,2})[/'’]?((?:19|20)\d\d)\b")
_BEFORE_JOURNAL = re.compile(r".*(?:\bet al\b\.?,? ?/?|//| / )|^\d+ |^(?:In|Citation|Cite as):? ")
_SEASON = re.compile(r"(?i)spring\b|summer|autumn|fall|winter|январ|феврал|март|апрел|ма[йя]\b|ию[нл]|август|\w+бр[ья]")
_NOT_JOURNAL = re.compile(r"[©@]|^(?:Page|Copyright|DOI|Available|Received|Published)\b")


def journal_name(text: str) -> str:
    """The part of the text that can be a journal's name."""
    for part in re.split(r"[|•●■]", _BEFORE_JOURNAL.sub("", _LINK.sub("|", text))):
        words = _YEAR.split(part)[0].strip(" ,.;:(–—-").split()
        while words and (
            has(words[-1].split("-")[0], "month") or _SEASON.match(words[-1]) or not letters_of(words[-1])
        ):
            words.pop()
        name = " ".join(words).strip(" ,.;:")
        if len(letters_of(name)) > 2 and name[0].isupper() and len(words) < 16 and not _NOT_JOURNAL.search(name):
            return name
    return ""


def read_citation(text: str) -> dict[str, str]:
    """Any of "container-title", "volume", "issue", "page" and "year"."""
    text = _ISSUE_AND_YEAR.sub(r"\1 \2", _LINK.sub("|", text))
    found: dict[str, str] = {}
    starts = []
    for field, pattern in _NAMED.items():
        if match := pattern.search(text):
            found[field] = match[match.lastindex or 0]
            starts.append(match.start())
    if "volume" not in found and "issue" not in found and ("|" in text or _YEAR.search(text)):
        for match in filter(None, (pattern.search(text) for pattern in _COMPACT)):
            found |= {field: value for field, value in match.groupdict().items() if value}
            starts.append(match.start())
            break
    dated = text.replace(found["page"], "") if len(found.get("page", "")) > 4 else text
    if years := _YEAR.findall(re.sub(r"© ?\d{4}", "", dated)):
        found["year"] = years[0]
    if starts and (journal := journal_name(text[: min(starts)])):
        found["container-title"] = journal
    return found
