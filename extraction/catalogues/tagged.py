"""Formats of tagged lines: RIS, EndNote's .enw, PubMed's .nbib and Web of Science."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from extraction.catalogues.entries import Entry, Fields, entry_at, page_range
from extraction.catalogues.kinds import csl_type
from extraction.catalogues.text_files import MAX_RECORD, TOO_LONG, lines_of
from extraction.catalogues.values import text
from extraction.errors import UnreadableFile

Tags = defaultdict[str, list[str]]


@dataclass(frozen=True)
class TaggedFormat:
    name: str
    line: re.Pattern[str]  # a tag and its value
    first: str
    fields: dict[str, str]  # for each field its tags, the preferred one first
    complete: Callable[[Fields, Tags], Fields]
    last: str | None = None  # without one, an empty line may end a record
    item_per_line: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()

    def read(self, path: Path) -> Iterator[Entry]:
        number = 0
        for number, tags in self._records(path):
            yield entry_at(f"line {number}", self._convert, tags)
        if not number:
            raise UnreadableFile(f"No {self.name} record was found. Each begins with a “{self.first}” line.")

    def _records(self, path: Path) -> Iterator[tuple[int, Tags]]:
        lines: list[tuple[str, list[str]]] = []
        start = size = 0
        after_gap = False
        for number, line in enumerate(lines_of(path), 1):
            match = self.line.match(line if line.isascii() else _untypeset(line))
            tag = match[1] if match else None
            if lines and tag and self._ends(tag, lines, after_gap):
                yield start, self._gathered(lines)
                lines = []
            if match and tag != self.last and tag not in self.outside:
                if not lines:
                    start, size = number, 0
                lines.append((match[1], [match[2].strip()]))
            elif lines and not match and line.strip():
                lines[-1][1].append(line.strip())
            after_gap = not line.strip()
            if (size := size + len(line)) > MAX_RECORD:
                raise UnreadableFile(TOO_LONG)
        if lines:
            yield start, self._gathered(lines)

    def _ends(self, tag: str, lines: list[tuple[str, list[str]]], after_gap: bool) -> bool:
        if tag in (self.first, self.last):
            return True
        return after_gap and not self.last and lines[0][0] != self.first

    def _gathered(self, lines: list[tuple[str, list[str]]]) -> Tags:
        tags: Tags = defaultdict(list)
        for tag, parts in lines:
            tags[tag] += filter(None, parts if tag in self.item_per_line else [" ".join(parts)])
        return tags

    def _convert(self, tags: Tags) -> Fields:
        fields = {
            field: next((tags[tag] for tag in names.split() if tags.get(tag)), [])
            for field, names in self.fields.items()
        }
        return fields | self.complete(fields, tags)


def _untypeset(line: str) -> str:
    """Web pages and word processors put no-break spaces and a dash after the tag."""
    return re.sub(r"^(\w\w  ?)[–—]", r"\1-", line.replace("\xa0", " "))


def by_type(fields: Fields) -> Fields:
    """RIS and EndNote give some fields another meaning for a book, thesis or report."""
    kind = csl_type(fields["type"])
    if kind not in ("book", "thesis", "report"):
        return {}
    changes = {"container-title": None, "collection-title": fields["collection-title"] or fields["container-title"]}
    if kind != "report" and not re.search(r"\d\s*[-–]+\s*\d", extent := text(fields["page"])):
        count = max(re.findall(r"\d+", extent), key=len, default=None)
        changes |= {"page": None, "number-of-pages": count}
    if kind == "thesis":
        changes |= {"publisher": None, "institution": fields["publisher"]}
    return changes


def _complete_ris(fields: Fields, tags: Tags) -> Fields:
    page = page_range(text(tags["SP"]), text(tags["EP"])) or tags["C7"]
    scopus_lists = [note.removeprefix("References:") for note in tags["N1"] if note.startswith("References:")]
    changes = {
        "page": page,
        "note": [note for note in tags["N1"] if not note.startswith(("References:", "Cited By", "Export Date"))],
        "genre": [genre for genre in tags["M3"] if not genre.startswith(("10.", "doi:", "http"))],
        "references": tags["CR"] or [cited for listed in scopus_lists for cited in listed.split("; ")],
    }
    return changes | by_type(fields | changes)


def _complete_pubmed(fields: Fields, tags: Tags) -> Fields:
    return {
        "type": ("chapter" if tags["TI"] else "book") if tags["BTI"] else "article-journal",
        "title": text(fields["title"], 2000).removesuffix("."),
        "container-title": fields["container-title"] if tags["TI"] else None,
        "author": fields["author"] + [{"literal": name} for name in tags["CN"]],
        "DOI": [value for value in tags["LID"] + tags["AID"] if value.endswith("[doi]")],
    }


def cited_in_web_of_science(raw: str) -> Fields:
    """A reference such as "BACH T, 2005, OPT EXPRESS, V13, P9890, DOI 10.1364/OPEX.13.009890"."""
    match = re.fullmatch(r"([^,]*), (\d{4}), ([^,]+)(.*)", raw)
    if not match:
        return {"raw": raw}
    author, year, source, rest = match.groups()
    place = dict(re.findall(r", (V|[Pp]|DOI )\[?([^\s,\]]+)", rest))
    name = re.fullmatch(r"([^*\[]+?) ((?:[A-Z]\.? ?){1,4})", author)
    return {
        "raw": raw,
        "author": [{"family": name[1].title(), "given": name[2]} if name else author.replace("[Anonymous]", "")],
        "issued": year,
        "container-title" if place else "title": source,
        "volume": place.get("V"),
        "page": place.get("P") or place.get("p"),
        "DOI": place.get("DOI "),
    }


def _complete_web_of_science(fields: Fields, tags: Tags) -> Fields:
    return {
        "type": [*text(tags["DT"]).split(";")[::-1], *tags["PT"]],
        "page": page_range(text(tags["BP"]), text(tags["EP"])) or tags["AR"],
        "references": [cited_in_web_of_science(text(cited)) for cited in tags["CR"]],
    }


RIS = TaggedFormat(
    name="RIS",
    line=re.compile(r"\s*([A-Z][A-Z\d]) {1,2}-(?:\s|$)(.*)"),
    first="TY",
    last="ER",
    item_per_line=("KW", "UR", "CR"),
    complete=_complete_ris,
    fields={
        "id": "ID",
        "type": "TY",
        "title": "TI T1 CT BT",
        "other-titles": "TT",
        "author": "AU A1",
        "editor": "ED A2",
        "translator": "A4",
        "container-title": "JF T2 JO BT JA J2 J1",
        "collection-title": "T3",
        "issued": "PY Y1 DA",
        "volume": "VL",
        "issue": "IS CP",
        "edition": "ET",
        "publisher": "PB",
        "publisher-place": "CY PP",
        "affiliations": "AD",
        "DOI": "DO DI M3 L3",
        "ISBN": "SN",
        "ISSN": "SN",
        "URL": "UR L2",
        "language": "LA",
        "abstract": "AB N2",
        "keywords": "KW",
    },
)
ENDNOTE = TaggedFormat(
    name="EndNote",
    line=re.compile(r"\s*(%\S)(?:\s|$)(.*)"),
    first="%0",
    item_per_line=("%K", "%U"),
    complete=lambda fields, tags: by_type(fields),
    fields={
        "id": "%F",
        "type": "%0",
        "title": "%T",
        "other-titles": "%Q",
        "author": "%A",
        "editor": "%E",
        "container-title": "%J %B",
        "collection-title": "%S",
        "issued": "%D %8",
        "volume": "%V",
        "issue": "%N",
        "page": "%P",
        "edition": "%7",
        "genre": "%9",
        "publisher": "%I",
        "publisher-place": "%C",
        "affiliations": "%+",
        "DOI": "%R",
        "ISBN": "%@",
        "ISSN": "%@",
        "URL": "%U",
        "language": "%G",
        "abstract": "%X",
        "keywords": "%K",
        "note": "%Z",
    },
)
PUBMED = TaggedFormat(
    name="PubMed",
    line=re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-(.*)"),
    first="PMID",
    complete=_complete_pubmed,
    fields={
        "id": "PMID",
        "PMID": "PMID",
        "title": "TI BTI",
        "other-titles": "TT",
        "author": "FAU AU",
        "editor": "FED ED",
        "container-title": "JT TA BTI",
        "collection-title": "CTI",
        "issued": "DP",
        "volume": "VI",
        "issue": "IP",
        "page": "PG",
        "edition": "EN",
        "publisher": "PB",
        "affiliations": "AD",
        "ISBN": "ISBN",
        "ISSN": "IS",
        "language": "LA",
        "abstract": "AB",
        "keywords": "OT MH",
    },
)
WEB_OF_SCIENCE = TaggedFormat(
    name="Web of Science",
    line=re.compile(r"([A-Z][A-Z\d])(?:\s|$)(.*)"),
    first="PT",
    last="ER",
    item_per_line=("AU", "AF", "BE", "CR"),
    outside=("FN", "VR", "EF"),
    complete=_complete_web_of_science,
    fields={
        "id": "UT",
        "title": "TI",
        "author": "AF AU CA",
        "editor": "BE",
        "container-title": "SO",
        "collection-title": "SE",
        "event-title": "CT",
        "issued": "PY EA",
        "volume": "VL",
        "issue": "IS",
        "publisher": "PU",
        "publisher-place": "PI",
        "DOI": "DI",
        "ISBN": "BN",
        "ISSN": "SN EI",
        "PMID": "PM",
        "language": "LA",
        "abstract": "AB",
        "keywords": "DE ID",
    },
)
