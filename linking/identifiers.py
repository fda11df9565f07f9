"""The identifiers of a record, each spelt one way."""

import re

from extraction.record import Record

_SOURCES = frozenset(("DOI", "PMID", "ISBN", "URL", "arxiv", "raw"))
_ADDRESS = re.compile(r"\w+://\S+(?:(?<=[/_=-]) [\w%]*[./_=%][!-~]+)*", re.ASCII)  # line breaks leave spaces in it
_URL = re.compile(r"^(?:\w+://)?(?:www\.)?|[\s/.,;]+$|\s")
_DOI = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]")
_ARXIV = re.compile(r"arxiv\W{0,3}(?:org/\w+/)?(\d{4}\.\d{4,5})|^(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})", re.IGNORECASE)


def identifiers_of(record: Record) -> dict[str, str]:
    found: dict[str, str] = {}
    if _SOURCES.isdisjoint(record):
        return found
    if "DOI" in record and (doi := _DOI.search(record["DOI"].lower())):
        found["DOI"] = doi[0]
    if "PMID" in record:
        found["PMID"] = record["PMID"]
    if "ISBN" in record and len(isbn := re.sub(r"[^\dXx]", "", record["ISBN"])) >= 10:
        found["ISBN"] = isbn[3:12] if isbn.startswith(("978", "979")) and len(isbn) >= 13 else isbn[:9]
    address = _ADDRESS.search(record["raw"][:2000]) if "://" in record.get("raw", "") else None
    url = _URL.sub("", address[0].lower() if address else record["URL"].lower()) if address or "URL" in record else ""
    if "/" in url and "doi.org/" not in url:  # a site's front page names no work
        found["URL"] = url
    if arxiv := _ARXIV.search(record.get("arxiv") or found.get("DOI") or found.get("URL") or ""):
        found["arxiv"] = arxiv[1] or arxiv[2]
    return found
