"""Finalisers for the codes that a pattern identifies: УДК, ББК, ISBN, ISSN, speciality and DOI."""

import re
from collections import Counter
from collections.abc import Sequence

from extraction.cleaning import join_lines
from extraction.identifiers import DOI_PREFIX, ISBN, ISSN, plain_isbn, plain_issn, trimmed_link
from extraction.lines import Line
from extraction.record import Record

YEAR = r"(?<![\d/])(?:19\d\d|20[0-4]\d)(?!\d|-\d{3})"
CITE_AS = re.compile(
    r"(?:(?:suggested|recommended) )?citation\b|(?:please |how to |to )?cite (?:this|as)|(?:how )?to cite|for citation"
    r"|(?:ссылка )?для цитирования|образец цитирования|как цитировать|c[oó]mo citar|empfohlene zitierung",
    re.IGNORECASE,
)
_UDC = re.compile(r"\b(?:[УY]Д[КK]|UD[CK])[\s:.]*(\[?\(?\d(?:[\d.,:;+/()\[\]=*'’\"«»“”–-]| (?=[\d(\[+:]))*)")
_BBK = re.compile(r"\bББ[КK][ :.]*((?:[А-ЯA-Z] ?)?\d(?:[\w.,:;+/()*–-]| (?=[(+]|я ?\d)|(?<=[+;,я]) (?=\w?\d))*)")
_ISBN = re.compile(rf"ISBN(?:-1[03])?[\s:]*({ISBN})")
_ISSN = re.compile(rf"ISSN\D{{0,16}}({ISSN})\b")
_SPECIALITY = re.compile(r"(?<![\d.])(?:\d\d\. ?\d\d\. ?\d\d|[1-5]\.\d{1,2}\.\d{1,2}|\d-\d\d \d\d \d\d)(?!\.?\d)")
_DOI = re.compile(rf"\b{DOI_PREFIX} ?[^\s\"|]{{1,200}}")
_FOREIGN_DOI = re.compile(r"10\.(?:13039|5061|6084|5281|17605)/")  # funders and data sets
_OTHER_WORK = re.compile(r"(?i)of original|original article:|(?:erratum|correction|comment|reply) (?:to|on)")
_PART = re.compile(r"\.[gts]\d{3}$|/-/.*")
_BIBLIOGRAPHY = re.compile(r"(?:\d\.? )?(?:references|bibliography|(?:список )?литератур[аы])\W*$", re.IGNORECASE)
_ENTRY = re.compile(r"\[?\d{1,3}[.\]] ")


def find_codes(lines: Sequence[Line]) -> Record:
    text = "\n".join(line.text[:400] for line in lines)
    record: Record = {}
    if ("Д" in text or "UD" in text) and (match := _UDC.search(text)):
        record["udc"] = match[1].rstrip(" .,;:")
    if "ББ" in text and (match := _BBK.search(text)):
        record["bbk"] = match[1].rstrip(" .,;:")
    if match := _ISBN.search(text):
        record["ISBN"] = plain_isbn(match[1])
    if match := _ISSN.search(text):
        record["ISSN"] = plain_issn(match[1])
    return record


def find_speciality(title_page: Sequence[Line]) -> str:
    """Codes of the old (05.13.11) and new (2.3.5) nomenclature, of fields of study, and of Belarus (1-40 80 02)."""
    codes = []
    for line in title_page:
        for match in _SPECIALITY.finditer(line.text):
            if not re.match(r"\s*г\b", line.text[match.end() :]) and not line.text[: match.start()].endswith("от "):
                codes.append(match[0].replace(". ", "."))
    return "; ".join(dict.fromkeys(codes))


def find_doi(first_page: Sequence[Line], running_heads: Sequence[Line], ending: Sequence[Line] = ()) -> str:
    """The DOI printed most often in the running heads and on the first page, outside any list of references.

    Failing that, the one beside a suggested citation at the paper's end.
    """
    votes: Counter[str] = Counter()
    texts = [line.text for line in running_heads if "10." in line.text]
    in_bibliography = False
    for index, line in enumerate(first_page):
        in_bibliography |= len(line.text) < 30 and bool(_BIBLIOGRAPHY.match(line.text))
        if "10." in line.text and not in_bibliography and len(line.text) < 600:
            in_entry = any(_ENTRY.match(x.text) for x in first_page[max(index - 1, 0) : index + 1])
            if not in_entry or line.text.lower().startswith(("doi", "http")):
                texts.append(join_lines(x.text for x in first_page[index : index + 2]))
    if not any(map(_DOI.search, texts)):
        for index, line in enumerate(ending):
            if CITE_AS.match(line.text):
                above = [x.text for x in ending[max(index - 1, 0) : index] if x.text.lower().startswith("doi:")]
                texts.append(join_lines([*(x.text for x in ending[index : index + 5]), *above]))
    for text in texts:
        if (match := _DOI.search(text)) and not _FOREIGN_DOI.match(match[0]) and not _OTHER_WORK.search(text):
            votes[_PART.sub("", trimmed_link(match[0]))] += 1
    whole = [doi for doi in votes if doi[-1] not in "/-" and not any(x != doi and x.startswith(doi) for x in votes)]
    return max(whole, key=votes.__getitem__, default="")
