"""A record in simple Dublin Core."""

from lxml.builder import ElementMaker
from lxml.etree import _Element

from extraction.record import Record
from portal.exports.fields import doi_url, inverted, iso_date, one_line, publisher_of
from portal.search.entries import abstracts_of, keywords_of, titles_of
from portal.search.traits import date_of, kind_of, language_of

NAMESPACE = "http://www.openarchives.org/OAI/2.0/oai_dc/"
SCHEMA = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
DC = "http://purl.org/dc/elements/1.1/"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
SCHEMA_LOCATION = f"{{{XSI}}}schemaLocation"
TYPES = {  # the vocabulary of OpenAIRE and BASE
    "article": "article",
    "paper-conference": "conferenceObject",
    "book": "book",
    "proceedings": "book",
    "chapter": "bookPart",
    "thesis": "doctoralThesis",
    "report": "report",
    "patent": "patent",
}

_wrapper = ElementMaker(namespace=NAMESPACE, nsmap={"oai_dc": NAMESPACE, "dc": DC, "xsi": XSI})
_element = ElementMaker(namespace=DC, nsmap={"dc": DC})


def dublin_core(record: Record, page_url: str) -> _Element:
    values = {
        "title": titles_of(record),
        "creator": [inverted(name) for name in record.get("author", [])],
        "contributor": [inverted(name) for name in record.get("editor", [])],
        "subject": keywords_of(record),
        "description": abstracts_of(record),
        "publisher": [publisher_of(record)],
        "date": [iso_date(date_of(record))],
        "type": [f"info:eu-repo/semantics/{TYPES.get(kind_of(record), 'other')}"],
        "identifier": [
            page_url,
            doi_url(record["DOI"]) if "DOI" in record else "",
            f"urn:isbn:{record['ISBN']}" if "ISBN" in record else "",
        ],
        "source": [_source(record), record.get("ISSN", "")],
        "language": [language_of(record) or ""],
    }
    elements = [_element(name, one_line(value)) for name, listed in values.items() for value in listed if value]
    return _wrapper.dc({SCHEMA_LOCATION: f"{NAMESPACE} {SCHEMA}"}, *elements)


def _source(record: Record) -> str:
    """As Open Journal Systems writes it, which harvesters have learnt to read: "Nature; Vol. 12 No. 4; 16-23"."""
    if "container-title" not in record:
        return ""
    numbers = [
        f"{word} {record.get(field)}" for word, field in (("Vol.", "volume"), ("No.", "issue")) if field in record
    ]
    if numbers and (date := date_of(record)):
        numbers.append(f"({date[0]})")
    return "; ".join(filter(None, [record["container-title"], " ".join(numbers), record.get("page")]))
