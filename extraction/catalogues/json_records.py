"""The JSON records of CSL, Crossref, DataCite and OpenAlex."""

from typing import Any

from extraction.catalogues.columns import field_named
from extraction.catalogues.entries import Fields, page_range, with_subtitle
from extraction.catalogues.normal import FIELDS
from extraction.catalogues.values import BadRecord, listed, prose, text
from extraction.names import split_name

Json = dict[str, Any]

CITING_RELATIONS = ("References", "Cites")
CSL_OWN = FIELDS | {"id", "kind", "references"}


def from_json(value: Any) -> Fields:
    """Fields from a record in any of the four shapes."""
    if not isinstance(value, dict):
        raise BadRecord("A record must be a JSON object.")
    if is_openalex(value):
        return from_openalex(value)
    if isinstance(value.get("attributes"), dict):
        value = value["attributes"]
    if "titles" in value and "title" not in value:
        return from_datacite(value)
    if "DOI" in value and not value.keys().isdisjoint(("reference", "member", "indexed", "deposited", "published")):
        return from_crossref(value)
    return from_csl(value)


def from_csl(item: Json) -> Fields:
    """People write "year", "journal" or "Authors" too, so other keys are read like a table's headers."""
    if isinstance(item.get("custom"), dict):  # where CSL-JSON keeps fields beyond its own
        item = item["custom"] | item
    fields = {field: value for key, value in item.items() if key not in CSL_OWN and (field := field_named(key))}
    fields |= {key: value for key, value in item.items() if key in CSL_OWN and value}
    if item.get("type") == "article":  # CSL's name for a preprint
        fields["type"] = "preprint"
    if item.get("type") == "thesis" and fields.get("institution") in (None, fields.get("publisher")):
        fields["institution"] = fields.pop("publisher", None)
    return fields | {"id": item.get("id", fields.get("id"))}


def from_crossref(work: Json) -> Fields:
    people = [person for person in listed(work.get("author")) if isinstance(person, dict)]
    return {key: work[key] for key in work.keys() & FIELDS} | {
        "id": work.get("id", work["DOI"]),
        "title": with_subtitle(prose(work.get("title"), 2000), prose(work.get("subtitle"))),
        "other-titles": work.get("original-title"),
        "container-title": listed(work.get("container-title"))[-1:],  # a book's series comes before the book
        "event-title": work.get("event"),
        "issued": [work.get(key) for key in ("published-print", "issued", "published", "approved")],
        "page": work.get("page") or work.get("article-number"),
        "edition": work.get("edition-number"),
        "publisher-place": work.get("publisher-location"),
        "affiliations": [place for person in people for place in listed(person.get("affiliation"))],
        "references": [crossref_reference(cited) for cited in listed(work.get("reference"))],
    }


def crossref_reference(cited: Json) -> Fields:
    title, book = cited.get("article-title"), cited.get("volume-title")
    if cited.get("unstructured") and not title:
        return {"raw": prose(cited["unstructured"], 5000), "DOI": cited.get("DOI")}
    return {
        "raw": prose(cited.get("unstructured"), 5000),
        "title": title or book,
        "author": [cited.get("author")],
        "container-title": [cited.get("journal-title"), title and book, cited.get("series-title")],
        "issued": cited.get("year"),
        "page": cited.get("first-page"),
        **{key: cited.get(key) for key in ("volume", "issue", "edition", "DOI", "ISBN", "ISSN")},
    }


def from_datacite(work: Json) -> Fields:
    def each(key: str) -> list[Json]:
        return listed(work.get(key))

    def titled(kind: str | None) -> list[object]:
        return [title.get("title") for title in each("titles") if (title.get("titleType") or None) == kind]

    types, container = work.get("types") or {}, work.get("container") or {}
    editors = [person for person in each("contributors") if person.get("contributorType") == "Editor"]
    return {
        "id": work.get("doi") or work.get("id"),
        "type": [types.get("resourceTypeGeneral"), types.get("resourceType"), types.get("citeproc")],
        "title": with_subtitle(text(titled(None) or titled("AlternativeTitle"), 2000), text(titled("Subtitle"))),
        "other-titles": titled(None)[1:] + titled("TranslatedTitle"),
        "author": list(map(_datacite_name, each("creators"))),
        "editor": list(map(_datacite_name, editors)),
        "container-title": container.get("title"),
        "volume": container.get("volume"),
        "issue": container.get("issue"),
        "page": page_range(container.get("firstPage"), container.get("lastPage")),
        "issued": work.get("publicationYear"),
        "publisher": work.get("publisher"),
        "DOI": [work.get("doi"), work.get("id")],
        "URL": work.get("url"),
        "language": work.get("language"),
        "abstract": [d.get("description") for d in each("descriptions") if d.get("descriptionType") == "Abstract"],
        "keywords": [subject.get("subject") for subject in each("subjects")],
        "references": [
            {related.get("relatedIdentifierType"): related.get("relatedIdentifier")}
            for related in each("relatedIdentifiers")
            if related.get("relationType") in CITING_RELATIONS and related.get("relatedIdentifierType") == "DOI"
        ],
    }


def _datacite_name(person: Json) -> object:
    if person.get("familyName"):
        orcid = [identifier.get("nameIdentifier") for identifier in listed(person.get("nameIdentifiers"))]
        return {"family": person["familyName"], "given": person.get("givenName"), "ORCID": orcid}
    return {"literal": person.get("name")} if person.get("nameType") == "Organizational" else person.get("name")


def is_openalex(value: object) -> bool:
    if not isinstance(value, dict) or not isinstance(value.get("id"), str):
        return False
    return "openalex.org/W" in value["id"] and not value.keys().isdisjoint(("display_name", "authorships", "doi"))


def from_openalex(work: Json) -> Fields:
    location, biblio = work.get("primary_location") or {}, work.get("biblio") or {}
    source = location.get("source") or work.get("host_venue") or {}
    signatures = listed(work.get("authorships"))
    people = [(signature.get("raw_author_name"), signature.get("author") or {}) for signature in signatures]
    words = {at: word for word, places in (work.get("abstract_inverted_index") or {}).items() for at in places}
    return {
        "id": work["id"],
        "type": [work.get("type_crossref"), work.get("type")],
        "title": [work.get("title"), work.get("display_name")],
        "author": [
            {**split_name(text([printed, person.get("display_name")])), "ORCID": person.get("orcid")}
            for printed, person in people
        ],
        "affiliations": [place for person in signatures for place in listed(person.get("raw_affiliation_strings"))],
        "container-title": source.get("display_name"),
        "publisher": source.get("host_organization_name"),
        "issued": [work.get("publication_year"), work.get("publication_date")],
        "volume": biblio.get("volume"),
        "issue": biblio.get("issue"),
        "page": page_range(biblio.get("first_page"), biblio.get("last_page")),
        "DOI": work.get("doi"),
        "PMID": (work.get("ids") or {}).get("pmid"),
        "ISSN": source.get("issn_l"),
        "URL": location.get("landing_page_url"),
        "language": work.get("language"),
        "abstract": " ".join(words[at] for at in sorted(words)),
        "keywords": [keyword.get("display_name") for keyword in listed(work.get("keywords"))],
    }
