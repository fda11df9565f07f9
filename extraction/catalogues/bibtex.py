"""BibTeX and BibLaTeX. The file is parsed an entry at a time, so that a broken one spoils no other."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from bibtexparser import model
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.splitter import Splitter

from extraction.catalogues.entries import Entry, Fields, Problem, entry_at, with_subtitle
from extraction.catalogues.normal import FIELDS
from extraction.catalogues.text_files import MAX_RECORD, TOO_LONG, lines_of
from extraction.errors import UnreadableFile
from extraction.tidying.tex import plain_text

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its complaints are reported as problems

ENTRY_START = re.compile(r"\s*@\w+\s*[{(]")
COMMENTED_OUT = re.compile(r"\s*%\s*(?:@|[\w-]+\s*=|\}\s*$)")
TEX = re.compile(r"[\\{$]")
MAX_VALUE = 200_000
PARENT_TYPES = ("proceedings", "book", "collection", "mvbook")
SYNONYMS = {
    "container-title": "journal journaltitle booktitle",
    "collection-title": "series",
    "event-title": "eventtitle",
    "issued": "year date",
    "issue": "number issue",
    "page": "pages eid",
    "number-of-pages": "pagetotal numpages",
    "genre": "type",
    "publisher-place": "address location",
    "institution": "school institution organization",
    "language": "language langid",
    "keywords": "keywords keyword author_keywords",
}
NAMES = {field: SYNONYMS.get(field, field.lower()).split() for field in sorted(FIELDS - {"type"})}

Values = dict[str, str]


def read_bibtex(path: Path) -> Iterator[Entry]:
    @cache
    def parents() -> dict[str, Values]:
        """Entries that others inherit from come after them, so finding them takes a pass of its own."""
        entries = (entry for _, entry in _entries(path) if entry and entry["@"] in PARENT_TYPES)
        return {entry["@key"].lower(): entry for entry in entries}

    line = 0
    for line, entry in _entries(path):
        if entry is None:
            yield Problem(f"line {line}", "This entry is not valid BibTeX. Check its braces, quotes and commas.")
            continue
        if "crossref" in entry and (parent := parents().get(entry["crossref"].lower())):
            inherited = {name: parent[name] for name in parent.keys() - {"title", "subtitle", "doi", "url", "pages"}}
            entry = {"booktitle": parent.get("title", "")} | inherited | entry
        yield entry_at(f"line {line}", _convert, entry)
    if not line:
        raise UnreadableFile("No BibTeX entry was found. Each begins like “@article{key,”.")


def _pieces(path: Path) -> Iterator[tuple[int, str]]:
    start, size = 1, 0
    lines: list[str] = []
    for number, line in enumerate(lines_of(path), 1):
        if ENTRY_START.match(line):
            yield start, "".join(lines)
            start, size, lines = number, 0, []
        lines.append("\n" if COMMENTED_OUT.match(line) else line.replace("\xa0", " "))
        if (size := size + len(line)) > MAX_RECORD:
            raise UnreadableFile(TOO_LONG)
    yield start, "".join(lines)


def _entries(path: Path) -> Iterator[tuple[int, Values | None]]:
    """Each entry's line and its values, with its type and key under "@" and "@key"; None for a broken one."""
    strings: Values = {}
    for start, piece in _pieces(path):
        for block in Splitter(piece).split().blocks:
            line = start + (block.start_line or 0)
            if isinstance(block, model.ParsingFailedBlock):
                if block.ignore_error_block is None:
                    yield line, None
                    continue
                block = block.ignore_error_block  # merely a repeated key or field
            if isinstance(block, model.String):
                strings[block.key.lower()] = _expanded(block.value, strings) or ""
            elif isinstance(block, model.Entry):
                values = {_field_name(field): _expanded(field.value, strings) for field in reversed(block.fields)}
                entry = {name: value for name, value in values.items() if value}
                entry |= {"@": block.entry_type.lower(), "@key": block.key}
                yield line, None if None in values.values() else entry


def _field_name(field: model.Field) -> str:
    """A comment after the previous field's comma arrives as a part of the key."""
    return field.key.rpartition("\n")[2].strip().lower()


def _expanded(value: str, strings: Values) -> str | None:
    """A value without its delimiters, with abbreviations and # resolved. None if a comma is missing after it."""
    parts, start, depth, quoted = [], 0, 0, False
    for mark in re.finditer(r'\\.|[{}"#=]', value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth and mark[0] == '"':
            quoted = not quoted
        elif not depth and not quoted and mark[0] == "=":
            return None
        elif not depth and not quoted and mark[0] == "#":
            parts.append(value[start : mark.start()].strip())
            start = mark.end()
    parts.append(value[start:].strip())
    texts = (part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part) for part in parts[:100])
    return "".join(texts)[:MAX_VALUE]


def _convert(entry: Values) -> Fields:
    fields: Fields = {"id": entry["@key"], "type": entry["@"], "original": {}}
    for field, names in NAMES.items():
        if value := next((entry[name] for name in names if name in entry), None):
            if TEX.search(value):
                fields["original"][field] = value
            if field in ("author", "editor", "translator"):
                fields[field] = [_name(name) for name in split_multiple_persons_names(value) if name != "others"]
            elif field in ("DOI", "URL"):
                fields[field] = re.sub(r"\\url|\\(?=[_%&#~$])|[{}]", "", value)
            else:
                fields[field] = plain_text(value)
    fields["title"] = with_subtitle(fields.get("title", ""), plain_text(entry.get("subtitle", "")))
    if (entry.get("archiveprefix") or entry.get("eprinttype", "")).lower() == "arxiv":
        fields["arxiv"] = entry.get("eprint")
    if addresses := re.findall(r"https?://[^\s{}]+", entry.get("howpublished", "")):
        fields.setdefault("URL", addresses)
    else:
        fields.setdefault("container-title", plain_text(entry.get("howpublished", "")))
    if entry["@"] in PARENT_TYPES and fields["title"]:
        fields.pop("container-title", None)
    if cited := entry.get("cited-references"):  # Web of Science
        fields["references"] = [plain_text(line) for line in cited.splitlines()]
    elif cited := entry.get("references"):  # Scopus
        fields["references"] = plain_text(cited).split("; ")
    return fields


def _name(written: str) -> object:
    if re.fullmatch(r"\{(?!\\)(?:[^{}]|\{[^{}]*\})*\}", written):
        return {"literal": plain_text(written)}
    family, *rest = plain_text(written).split(",")
    return {"family": family, "given": rest[-1]} if rest else family
