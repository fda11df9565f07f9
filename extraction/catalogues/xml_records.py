"""The XML records of EndNote, Dublin Core, DataCite and Crossref."""

import re

from lxml.etree import _Element as Element

from extraction.catalogues import values
from extraction.catalogues.entries import Fields, page_range, with_subtitle
from extraction.catalogues.json_records import crossref_reference, from_datacite
from extraction.catalogues.marc_fields import ISSUE, VOLUME
from extraction.catalogues.tagged import by_type
from extraction.catalogues.values import text
from extraction.trees import local_name

CROSSREF_TYPES = {
    "journal_article": "article-journal",
    "conference_paper": "paper-conference",
    "content_item": "chapter",
    "book": "book",
    "dissertation": "thesis",
    "posted_content": "preprint",
    "report-paper_metadata": "report",
}
ENDNOTE_PATHS = {
    "id": "rec-number",
    "title": "titles/title",
    "other-titles": "titles/translated-title",
    "author": "contributors/authors/author",
    "editor": "contributors/secondary-authors/author",
    "container-title": "titles/secondary-title periodical/full-title",
    "collection-title": "titles/tertiary-title",
    "issued": "dates/year dates/pub-dates/date",
    "volume": "volume",
    "issue": "number issue",
    "page": "pages",
    "edition": "edition",
    "genre": "work-type",
    "publisher": "publisher",
    "publisher-place": "pub-location",
    "affiliations": "auth-address",
    "DOI": "electronic-resource-num",
    "ISBN": "isbn",
    "ISSN": "isbn",
    "URL": "urls/related-urls/url urls/web-urls/url",
    "language": "language",
    "abstract": "abstract",
    "keywords": "keywords/keyword",
    "note": "notes",
}
CROSSREF_CITATION = {"unstructured": "unstructured_citation", "year": "cYear", "DOI": "doi"} | {
    key: key.replace("-", "_")
    for key in ("article-title", "volume-title", "journal-title", "first-page", "author", "volume", "issue")
}


def _elements(element: Element, paths: str) -> list[Element]:
    """The elements at these paths, in any namespace."""
    return [found for path in paths.split() for found in element.iterfind(re.sub(r"(^|/)(?=\w)", r"\1{*}", path))]


def _content(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _texts(element: Element, paths: str) -> list[str]:
    return list(filter(None, map(_content, _elements(element, paths))))


def _first(element: Element, paths: str) -> str:
    return text(_texts(element, paths), 5000)


def from_endnote(record: Element) -> Fields:
    fields: Fields = {field: _texts(record, paths) for field, paths in ENDNOTE_PATHS.items()}
    fields["type"] = [kind.get("name") for kind in _elements(record, "ref-type")]
    return fields | by_type(fields)


def from_dublin_core(record: Element) -> Fields:
    titles, descriptions = _texts(record, "title alternative"), _texts(record, "abstract description")
    identifiers, sources = _texts(record, "identifier"), _texts(record, "source")
    # DSpace lists the moments of deposit among the dates; the date of publication has no time of day.
    dates = sorted(_texts(record, "issued date"), key=lambda written: ":" in written)
    return {
        "type": _texts(record, "type"),
        "title": titles,
        "other-titles": [title for title in titles if title != titles[0]],
        **_dublin_core_people(record),
        "issued": dates,
        "publisher": _texts(record, "publisher"),
        "DOI": identifiers + [value for value in _texts(record, "relation") if "altIdentifier/doi" in value],
        "ISBN": [value for value in identifiers if re.fullmatch(r"(?i)(?:urn:)?(?:isbn:?)?[-\dX ]+", value)],
        "ISSN": [value for value in identifiers + sources if re.fullmatch(r"(?i)(?:issn:? ?)?\d{4}-\d{3}[\dX]", value)],
        "URL": identifiers,
        "language": _texts(record, "language"),
        "abstract": descriptions,
        "keywords": _texts(record, "subject"),
        "references": _texts(record, "references"),
        **_dublin_core_source(text([source for source in sources if not re.match(r"http|\d{4}-|10\.", source)])),
    }


def _dublin_core_people(record: Element) -> Fields:
    """Bilingual journals list each author once for each language."""
    people = _elements(record, "creator") or _elements(record, "contributor")
    languages = [person.get("{http://www.w3.org/XML/1998/namespace}lang") for person in people]
    first = [_content(person) for person, language in zip(people, languages, strict=True) if language == languages[0]]
    others = [name for name in map(_content, people) if name not in first]
    if len(first) != len(others):
        first, others = list(map(_content, people)), []
    return {"author": list(dict.fromkeys(first)), "other-authors": others}


def _dublin_core_source(source: str) -> Fields:
    """Open Journal Systems writes "Journal; Vol. 3 No. 2 (2019); 15-27"."""
    journal, _, place = source.partition("; ")
    pages = re.findall(r"; (\d+(?: ?[-–] ?\d+)?)$", place)
    return {
        "container-title": journal if not values.doi(journal) else None,
        "volume": VOLUME.findall(place),
        "issue": ISSUE.findall(place),
        "page": pages,
    }


def from_datacite_xml(resource: Element) -> Fields:
    """DataCite's JSON mirrors its XML, so the one is read as the other."""

    def entries(name: str) -> list[Fields]:
        return [{**found.attrib, name: _content(found)} for found in _elements(resource, f"{name}s/{name}")]

    def people(role: str) -> list[Fields]:
        return [
            {
                **person.attrib,
                **{key: value for name in _elements(person, f"{role}Name") for key, value in name.attrib.items()},
                **{key: _first(person, key) for key in ("familyName", "givenName")},
                "name": _first(person, f"{role}Name"),
            }
            for person in _elements(resource, f"{role}s/{role}")
        ]

    return from_datacite(
        {
            "doi": _first(resource, "identifier"),
            "types": next((dict(kind.attrib) for kind in _elements(resource, "resourceType")), None),
            **{key: _first(resource, key) for key in ("publisher", "publicationYear", "language")},
            **{f"{name}s": entries(name) for name in ("title", "subject", "description", "relatedIdentifier")},
            **{f"{role}s": people(role) for role in ("creator", "contributor")},
        }
    )


def from_crossref_xml(element: Element) -> Fields:
    kind = CROSSREF_TYPES[local_name(element)]
    work = next(iter(_elements(element, "book_metadata book_series_metadata book_set_metadata")), element)
    journal = "../journal_metadata/full_title ../proceedings_metadata/proceedings_title ../book_metadata/titles/title"
    dates = _elements(work, "publication_date posted_date approval_date ../*/publication_date")
    dates.sort(key=lambda date: date.get("media_type") != "print")
    return {
        "id": _first(work, "doi_data/doi"),
        "type": kind,
        "title": with_subtitle(_first(work, "titles/title"), _first(work, "titles/subtitle")),
        "other-titles": _texts(work, "titles/original_language_title") + _texts(work, "titles/title")[1:],
        **{role: _crossref_people(work, role) for role in ("author", "editor", "translator")},
        "container-title": _texts(work, journal) if kind != "book" else None,
        "issued": [_first(date, "year") for date in dates],
        "volume": _texts(work, "../journal_issue/journal_volume/volume"),
        "issue": _texts(work, "../journal_issue/issue"),
        "page": page_range(_first(work, "pages/first_page"), _first(work, "pages/last_page"))
        or _texts(work, "publisher_item/item_number"),
        "publisher": _texts(work, "publisher/publisher_name ../*/publisher/publisher_name"),
        "institution": _texts(work, "institution/institution_name"),
        "DOI": _texts(work, "doi_data/doi"),
        "URL": _texts(work, "doi_data/resource"),
        "ISSN": _texts(work, "../journal_metadata/issn"),
        "ISBN": _texts(work, "isbn ../*/isbn"),
        "abstract": _texts(work, "abstract"),
        "references": [
            crossref_reference({key: _first(cited, path) for key, path in CROSSREF_CITATION.items()})
            for cited in _elements(work, "citation_list/citation")
        ],
    }


def _crossref_people(work: Element, role: str) -> list[Fields]:
    return [
        {
            "family": _first(person, "surname"),
            "given": _first(person, "given_name"),
            "ORCID": _first(person, "ORCID"),
            "literal": person.text,
        }
        for person in _elements(work, "contributors/* person_name")
        if person.get("contributor_role", "author") == role
    ]
