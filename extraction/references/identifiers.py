"""Identifiers in a reference. Their forms are fixed, so patterns find them wherever they stand."""

import re
from urllib.parse import unquote

from extraction import identifiers
from extraction.identifiers import plain_isbn, plain_issn, trimmed_link

# A line break may have left a space after a separator. The link goes on unless a word, date or count follows.
GOES_ON = r" (?!https?:|www\.|pmid|doi|arXiv|(?:\d\d?\.\d\d?\.)?(?:19|20)\d\d[.,;)]*(?: |$)|\d+ [a-zс]+\b)"
DOI = re.compile(
    r"(?<![\d.])10\.(?:\d{4,9} ?| (?!19|20)\d{4,5})/ ?[^\s\"«»]+"
    rf"(?:(?:(?<=[-/_(]) |(?<=\.){GOES_ON})(?=[a-z]\S*\d|\d)[^\s\"«»]+)*"
)
URL = re.compile(
    rf"(?:(?:https?|ftp): ?// ?|\bwww\.)[^\s<>\"«»]+(?:(?<=[-/_=?.]){GOES_ON}[a-z\d][^\s<>]*[/_=.][^\s<>]+)*"
)
ARXIV = re.compile(
    r"(?:arxiv\W{0,4}(?:org/(?:abs|pdf)/|preprint\W{0,3}|e-?prints?\W{0,3})?|abs/)(\d{4}\. ?\d{4,5})"
    r"|\b((?:astro-ph|cond-mat|gr-qc|hep-\w{2,3}|math-ph|nucl-\w\w|quant-ph|physics|math|cs|nlin|q-bio|q-alg|alg-geom)"
    r"(?:\.[a-z]{2})?/\d{7})"
)
ISBN = re.compile(rf"ISBN(?:-1[03])?:? ?({identifiers.ISBN})")
ISSN = re.compile(rf"ISSN:? ?({identifiers.ISSN})")
PMID = re.compile(r"(?:pmid|pubmed(?: id)?)[:/ ]+(\d{4,9})\b")


def find_identifiers(text: str) -> dict[str, str]:
    found = {}
    lower = text.lower()
    if "10." in text and (match := DOI.search(unquote(text))):
        found["DOI"] = trimmed_link(re.split(r"\[|[.,;](?:PMID|http)", match[0])[0]).replace("–", "-")
    if ("//" in text or "www." in text) and (match := URL.search(text)) and "doi.org" not in match[0]:
        found["URL"] = trimmed_link(match[0])
    if ("arxiv" in lower or "/" in text) and (match := ARXIV.search(lower)):
        found["arxiv"] = (match[1] or match[2]).replace(" ", "")
    if "ISBN" in text and (match := ISBN.search(text)):
        found["ISBN"] = plain_isbn(match[1])
    if "ISSN" in text and (match := ISSN.search(text)):
        found["ISSN"] = plain_issn(match[1])
    if ("pmid" in lower or "pubmed" in lower) and (match := PMID.search(lower)):
        found["PMID"] = match[1]
    return found
