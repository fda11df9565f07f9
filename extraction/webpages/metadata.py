"""What a page says of itself: Google Scholar's `citation_*` tags, JSON-LD, Dublin Core and PRISM."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import orjson

from extraction.catalogues.entries import Fields, page_range
from extraction.catalogues.values import doi, listed, prose, text
from extraction.scripts import is_cyrillic
from extraction.webpages.page import Page

Tags = defaultdict[str, list[str]]

WORK_TYPES = {"ScholarlyArticle", "MedicalScholarlyArticle", "Article", "Book", "Chapter", "Thesis", "Report"}
MATHML = re.compile(r"</?(?:math|m[a-z]{1,9}|semantics)\b[^<>]*>")
CONTAINERS = {
    "citation_journal_title": "article-journal",
    "citation_conference_title": "paper-conference",
    "citation_inbook_title": "chapter",
    "citation_book_title": "chapter",
    "citation_dissertation_institution": "thesis",
    "citation_technical_report_institution": "report",
}


def embedded_fields(page: Page) -> Fields:
    """Each field from the most exact scheme that has it. Nothing, unless the page describes a publication."""
    metas = (
        (meta.get("name") or meta.get("property") or "", meta.get("content", "")) for meta in page.tree.iter("meta")
    )
    tags = _tags(metas)
    fields: Fields = {}
    for scheme in (_dublin_core(tags), _json_ld(page), _scholar(tags)):
        fields |= {name: value for name, value in scheme.items() if value}
    # Any page of a site may carry a Dublin Core title.
    if not (tags["citation_title"] or fields.get("author") or fields.get("DOI")):
        return {}
    for name, other in (("title", "other-titles"), ("abstract", "other-abstracts")):
        fields[other] = [*fields.get(other, []), *listed(fields.get(name))[1:]]
    return {name: value for name, value in (fields | _by_script(fields.get("author", []))).items() if value}


def _tags(pairs: Iterable[tuple[str, str]]) -> Tags:
    tags: Tags = defaultdict(list)
    for name, content in pairs:
        if content := MATHML.sub("", content).strip():
            tags[re.sub(r"^dcterms[.:]|^dc:", "dc.", name.strip().lower())].append(content)
    return tags


def _first(tags: Tags, prefix: str, names: str) -> list[str]:
    return next((list(dict.fromkeys(tags[prefix + name])) for name in names.split() if tags[prefix + name]), [])


def _scholar(tags: Tags) -> Fields:
    def of(names: str) -> list[str]:
        return _first(tags, "citation_", names)

    return {
        "type": [kind for name, kind in CONTAINERS.items() if tags[name]],
        "title": of("title"),
        "author": tags["citation_author"] or text(of("authors"), 100_000),
        "affiliations": of("author_institution"),
        "container-title": of("journal_title conference_title inbook_title book_title"),
        "institution": of("dissertation_institution technical_report_institution"),
        "issued": of("publication_date date cover_date year online_date"),
        "page": page_range(text(of("firstpage pages")), text(of("lastpage"))),
        "keywords": _keywords(of("keywords keyword")),
        "references": list(map(_reference, tags["citation_reference"])),
        "pdf": of("pdf_url"),
        **{name: of(name.lower()) for name in ("volume", "issue", "publisher", "abstract", "language")},
        **{name: of(name.lower()) for name in ("DOI", "ISSN", "ISBN", "PMID")},
    }


def _reference(content: str) -> Fields | str:
    """Either the reference as printed, or "citation_title=...; citation_author=..."."""
    if not content.startswith("citation_"):
        return prose(content, 5000)
    parts = (part.partition("=") for part in re.split(r";\s*(?=citation_\w+=)", content.rstrip("; ")))
    return _scholar(_tags((name, value) for name, _, value in parts if name != "citation_reference"))


def _dublin_core(tags: Tags) -> Fields:
    def of(names: str) -> list[str]:
        return _first(tags, "", names)

    return {
        "type": of("dc.type"),
        "title": of("dc.title"),
        "other-titles": of("dc.title.alternative dc.alternative"),
        "author": of("dc.creator dc.creator.personalname dc.contributor.author"),
        "container-title": of("prism.publicationname dc.relation.ispartof dc.ispartof dc.source"),
        "issued": of("dc.issued dc.date.issued prism.publicationdate dc.date dc.date.created"),
        "volume": of("prism.volume dc.source.volume dc.citation.volume"),
        "issue": of("prism.number dc.source.issue dc.citation.issue"),
        "page": page_range(text(of("prism.startingpage dc.identifier.pagenumber")), text(of("prism.endingpage"))),
        "publisher": of("dc.publisher"),
        "DOI": doi(of("dc.identifier.doi prism.doi dc.identifier")),
        "ISSN": of("prism.issn dc.source.issn"),
        "language": of("dc.language"),
        "abstract": of("dc.abstract dc.description.abstract dc.description"),
        "keywords": _keywords(of("dc.subject")),
        "udc": of("dc.subject.udc"),
    }


def _keywords(values: list[Any]) -> object:
    """A lone string is a list with separators."""
    return values[0] if len(values) == 1 else values


def _json_ld(page: Page) -> Fields:
    things = list(_things(page))
    named = {thing["@id"]: thing for thing in things if isinstance(thing.get("@id"), str)}

    def each(thing: Fields, key: str) -> list[Any]:
        found = listed(thing.get(key))
        return [
            item.get("@value") or named.get(text(item.get("@id")), item) if isinstance(item, dict) else item
            for item in found
        ]

    works = [thing for thing in things if WORK_TYPES.intersection(map(text, listed(thing.get("@type"))))]
    if len({text([work.get("headline"), work.get("name")]) for work in works}) != 1:  # none, or a table of contents
        return {}
    work = works[0]
    wholes = [work]  # the article, then its issue, volume and journal
    while len(wholes) < 5 and (above := [whole for whole in each(wholes[-1], "isPartOf") if isinstance(whole, dict)]):
        wholes.append(above[0])
    venues = [whole for whole in wholes[1:] if whole.get("@type") not in ("WebPage", "WebSite")]
    return {
        "type": work.get("@type"),
        "title": each(work, "headline") or each(work, "name"),
        "author": list(map(_person, each(work, "author") or each(work, "creator"))),
        "container-title": text(venues[::-1]),
        "issued": each(work, "datePublished"),
        "volume": text([whole.get("volumeNumber") for whole in wholes]),
        "issue": text([whole.get("issueNumber") for whole in wholes]),
        "page": page_range(text(work.get("pageStart")), text(work.get("pageEnd"))) or work.get("pagination"),
        "publisher": each(work, "publisher"),
        "DOI": doi([item for key in ("identifier", "sameAs", "@id", "url") for item in listed(work.get(key))]),
        "ISSN": text([whole.get("issn") for whole in wholes]),
        "ISBN": work.get("isbn"),
        "language": work.get("inLanguage"),
        "abstract": each(work, "abstract") or each(work, "description"),
        "keywords": _keywords(each(work, "keywords")),
    }


def _things(page: Page) -> Iterator[Fields]:
    for script in page.tree.xpath("//script[@type='application/ld+json']"):
        with suppress(orjson.JSONDecodeError):
            for top in listed(orjson.loads(script.text or "")):
                if isinstance(top, dict):
                    inner = [*listed(top.get("@graph")), *listed(top.get("mainEntity"))]
                    yield from (thing for thing in (top, *inner) if isinstance(thing, dict))


def _person(person: Any) -> object:
    if isinstance(person, dict) and person.get("familyName"):
        return {"family": person["familyName"], "given": person.get("givenName")}
    return (
        {"literal": text(person)}
        if isinstance(person, dict) and person.get("@type") == "Organization"
        else text(person)
    )


def _by_script(people: list[object] | str) -> Fields:
    """Bilingual journals list each author twice."""
    names = [person for person in listed(people) if isinstance(person, str)]
    first = [name for name in names if is_cyrillic(name) == is_cyrillic(names[0])]
    others = [name for name in names if is_cyrillic(name) != is_cyrillic(names[0])]
    return {"author": first, "other-authors": others} if others and len(first) == len(others) else {}
