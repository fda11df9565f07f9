"""Entries that lean on an earlier one: "Ibid.", "Там же", "op. cit.", or a dash for the same authors."""

import re
from collections.abc import Sequence

from extraction.record import Record
from extraction.references import parse_references

SAME_WORK = re.compile(r"(?:(?:see|cf\.|vgl\.|см\.):? )?(?:ibid(?:em)?|ebd|ebenda|там\s?же|id(?=\.,? at ))\b\.?", re.I)
SAME_AUTHORS = re.compile(
    r"(?:(?:[—–_―⸺⸻-] ?){2,}|[—―⸺⸻]|(?:idem|eadem|ders|dies(?=\.)|он же|она же|его же|они же)\b)[.,:]? ?", re.I
)
CITED_BEFORE = re.compile(
    r"\b(?:op\.? ?cit|loc\.? ?cit|a\. ?a\. ?O\.|указ\. ?соч|цит\. ?соч|\((?:Anm\.|note|n\.) ?\d+\))", re.I
)
PAGE = re.compile(r"\b(?:pp?|[сsc]|стр|at)\.? ?(\d+(?:[-–—]\d+)?)", re.I)
LONGEST_SHORT_FORM = 90
SEARCH_DEPTH = 500
STAND_IN = "Smith, J. "  # lets the parser see an entry of the usual shape


def _same_work(earlier: Record, text: str) -> Record:
    record = earlier.copy()
    if "page" not in record and (page := PAGE.search(text)) and "container-title" not in record:
        record["note"] = page[0]
    return record


def _by_named_author(text: str, earlier: Sequence[Record]) -> Record | None:
    for record in reversed(earlier[-SEARCH_DEPTH:]):
        if (authors := record.get("author")) and (family := authors[0].get("family")) and family in text:
            return record
    return None


def parse_entries(texts: Sequence[str]) -> list[Record]:
    """A record for each entry of a list, with what it leaves out taken from the entries before it."""
    dashes = [SAME_AUTHORS.match(text) for text in texts]
    whole = [STAND_IN + text[dash.end() :] if dash else text for text, dash in zip(texts, dashes, strict=True)]
    records: list[Record] = []
    for text, dash, record in zip(texts, dashes, parse_references(whole), strict=True):
        if dash:
            others = record.pop("author", [])[1:]
            previous = records[-1] if records else Record()
            if authors := [*(previous.get("author") or previous.get("editor", [])), *others]:
                record["author"] = authors
        elif records and SAME_WORK.match(text) and len(text) <= LONGEST_SHORT_FORM:
            record = _same_work(records[-1], text)
        elif len(text) <= LONGEST_SHORT_FORM and CITED_BEFORE.search(text):
            record = _same_work(_by_named_author(text, records) or record, text)
        record["raw"] = text
        records.append(record)
    return records
