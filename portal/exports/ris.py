"""A record in RIS, with the tags that Zotero and EndNote read."""

from extraction.record import Name, Record
from portal.exports.fields import inverted, iso_date, one_line, page_range, publisher_of, title_of
from portal.search.traits import date_of, kind_of

TYPES = {
    "article": "JOUR",
    "paper-conference": "CPAPER",
    "book": "BOOK",
    "chapter": "CHAP",
    "proceedings": "CONF",
    "thesis": "THES",
    "thesis_abstract": "THES",
    "report": "RPRT",
    "patent": "PAT",
    "webpage": "ELEC",
}
TAGS = {
    "container-title": "T2",
    "collection-title": "T3",
    "volume": "VL",
    "issue": "IS",
    "edition": "ET",
    "genre": "M3",
    "publisher-place": "CY",
    "ISBN": "SN",
    "ISSN": "SN",
    "DOI": "DO",
    "URL": "UR",
    "language": "LA",
    "note": "N1",
    "abstract": "AB",
}


def ris_entry(id: int, record: Record) -> str:
    type, date = TYPES.get(kind_of(record), "GEN"), date_of(record)
    first_page, last_page = page_range(record)
    tagged = [
        ("TY", type),
        ("ID", id),
        *(("AU", _name(name)) for name in record.get("author", [])),
        *(("ED", _name(name)) for name in record.get("editor", [])),
        ("TI", title_of(record)),
        ("PY", date[0] if date else ""),
        ("DA", iso_date(date, "/") if len(date) > 1 else ""),
        ("SP", first_page or (record.get("number-of-pages") if type in ("BOOK", "THES") else "")),
        ("EP", last_page),
        ("PB", publisher_of(record)),
        *((tag, record.get(field)) for field, tag in TAGS.items()),
        *(("KW", keyword) for keyword in record.get("keywords", [])),
    ]
    return "".join(f"{tag}  - {one_line(value)}\r\n" for tag, value in tagged if value) + "ER  - \r\n"


def _name(name: Name) -> str:
    """A comma at the end tells reference managers not to split an organisation's name."""
    text = inverted(name)
    return f"{text}," if "given" not in name and " " in text else text
