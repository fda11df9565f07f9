"""What a work's page tells Google Scholar, Zotero and search engines."""

from typing import Any

from extraction.record import Name, Record, name_text
from portal.exports.fields import doi_url, inverted, iso_date, page_range, title_of
from portal.search.traits import date_of, kind_of, language_of

CONTAINER_TAGS = {"paper-conference": "conference_title", "chapter": "inbook_title"}
INSTITUTION_TAGS = {
    "thesis": "dissertation_institution",
    "thesis_abstract": "dissertation_institution",
    "report": "technical_report_institution",
}
SCHEMA_TYPES = {
    "article": "ScholarlyArticle",
    "paper-conference": "ScholarlyArticle",
    "book": "Book",
    "proceedings": "Book",
    "chapter": "Chapter",
    "thesis": "Thesis",
    "thesis_abstract": "Thesis",
    "report": "Report",
}


def highwire_tags(record: Record, page_url: str, pdf_url: str | None) -> list[tuple[str, object]]:
    kind = kind_of(record)
    first_page, last_page = page_range(record)
    tags: list[tuple[str, object]] = [
        ("title", title_of(record)),
        *(("author", inverted(name)) for name in record.get("author", [])),
        *(("editor", inverted(name)) for name in record.get("editor", [])),
        ("publication_date", iso_date(date_of(record), "/")),
        (CONTAINER_TAGS.get(kind, "journal_title"), record.get("container-title")),
        ("firstpage", first_page),
        ("lastpage", last_page),
        *((field.lower(), record.get(field)) for field in ("volume", "issue", "publisher", "DOI", "ISSN", "ISBN")),
        ("pmid", record.get("PMID")),
        ("arxiv_id", record.get("arxiv")),
        ("language", language_of(record)),
        ("keywords", "; ".join(record.get("keywords", []))),
        ("abstract", record.get("abstract")),
        ("abstract_html_url", page_url),
        ("pdf_url", pdf_url),
    ]
    if kind in INSTITUTION_TAGS:
        tags.append((INSTITUTION_TAGS[kind], record.get("institution") or record.get("publisher")))
    return [(f"citation_{name}", value) for name, value in tags if value]


def json_ld(record: Record, page_url: str, pdf_url: str | None) -> dict[str, Any]:
    first_page, last_page = page_range(record)
    described = _thing(
        SCHEMA_TYPES.get(kind_of(record), "CreativeWork"),
        url=page_url,
        name=title_of(record),
        alternateName=record.get("other-titles"),
        author=[_agent(name) for name in record.get("author", [])],
        editor=[_agent(name) for name in record.get("editor", [])],
        datePublished=iso_date(date_of(record)),
        isPartOf=_container(record),
        pageStart=first_page,
        pageEnd=last_page,
        publisher=record.get("publisher") and _thing("Organization", name=record["publisher"]),
        isbn=None if "container-title" in record else record.get("ISBN"),
        sameAs=record.get("DOI") and doi_url(record["DOI"]),
        identifier=record.get("DOI") and _thing("PropertyValue", propertyID="DOI", value=record["DOI"]),
        inLanguage=language_of(record),
        keywords=record.get("keywords"),
        abstract=record.get("abstract"),
        encoding=pdf_url and _thing("MediaObject", contentUrl=pdf_url, encodingFormat="application/pdf"),
    )
    return {"@context": "https://schema.org", "@id": page_url} | described


def _thing(type: str, **properties: object) -> dict[str, Any]:
    return {"@type": type} | {name: value for name, value in properties.items() if value}


def _agent(name: Name) -> dict[str, Any]:
    if "literal" in name:
        return _thing("Organization", name=name["literal"])
    return _thing("Person", name=name_text(name), familyName=name.get("family"), givenName=name.get("given"))


def _container(record: Record) -> dict[str, Any] | None:
    if "container-title" not in record:
        return None
    if kind_of(record) != "article":
        return _thing("Book", name=record["container-title"], isbn=record.get("ISBN"))
    whole = _thing("Periodical", name=record["container-title"], issn=record.get("ISSN"))
    if "volume" in record:
        whole = _thing("PublicationVolume", volumeNumber=record["volume"], isPartOf=whole)
    if "issue" in record:
        whole = _thing("PublicationIssue", issueNumber=record["issue"], isPartOf=whole)
    return whole
