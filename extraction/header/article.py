"""The header of a paper: its lines are labelled, then each field's finaliser cuts out the value."""

import math
from collections.abc import Sequence
from typing import cast

from extraction.header.abstracts import find_abstract, find_keywords
from extraction.header.authors import find_affiliations, find_authors
from extraction.header.codes import find_codes, find_doi
from extraction.header.front import front
from extraction.header.model import Labelled, shipped
from extraction.header.source import find_source
from extraction.header.titles import find_title
from extraction.header.words import is_cyrillic
from extraction.lines import Line
from extraction.record import Record


def filled(fields: dict[str, object]) -> Record:
    return cast(Record, {key: value for key, value in fields.items() if value})


def _describe(labelled: Labelled) -> Record:
    title = find_title(labelled)
    cyrillic = is_cyrillic(title.text)
    authors = find_authors(labelled, title)
    evidence = title.score + (max(labelled.scores["author"]) if authors else -1)
    return filled(
        {
            "title": title.text,
            "author": authors,
            "affiliations": find_affiliations(labelled, cyrillic),
            "abstract": find_abstract(labelled, cyrillic),
            "keywords": find_keywords(labelled, cyrillic),
            "confidence": round(0.5 + math.tanh(evidence) / 2, 2),
        }
    )


def read_article(pages: Sequence[Sequence[Line]], lines: Sequence[Line], running_heads: Sequence[Line]) -> Record:
    labelled = shipped("article").label(front(pages))
    record = _describe(labelled)
    record |= find_source(labelled, lines, running_heads, record.get("title", ""))
    record |= find_codes([*pages[0], *running_heads[:6]])
    return record | filled({"DOI": find_doi(pages[0], running_heads)})
