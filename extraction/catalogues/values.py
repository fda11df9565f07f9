"""Single values, from whatever a file has in their place."""

import re
import time
from typing import Any
from urllib.parse import unquote

from extraction import identifiers
from extraction.encoding import UNDECODED
from extraction.names import split_name, split_names
from extraction.record import Name
from extraction.spaces import single_spaced

SEQUENCES = (list, tuple)
MAX_TEXT = 1000
MAX_NAME = 200
FIRST_YEAR = 1000

TEXT_KEYS = ("family", "given", "literal", "name", "value")
PARTICLES = ("dropping-particle", "non-dropping-particle")
MARKUP = re.compile(r"[<&\\$]")
YEAR = re.compile(r"(?<!\d)([12])[ ,.'’]?(\d{3})(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
PLAIN_YEAR = re.compile(r"(?<!\d)([12])(\d{3})(?!\d)")
DOI = re.compile(rf"{identifiers.DOI_PREFIX}\S+")
ISSN = re.compile(rf"(?<![\d–-]){identifiers.ISSN}(?![\d–-])")
ISBN = re.compile(rf"(?<!\d){identifiers.ISBN}(?!\d)")
ORCID = re.compile(r"(?:\d{4}-){3}\d{3}[\dX]")
LIFE_DATES = re.compile(r",? *\(?\b\d{4} ?-(?: ?\d{4})?\)?\.?$| *\(\d+\)")


class BadRecord(ValueError):
    """Its message tells a librarian what is wrong."""


def listed(value: object) -> list[Any]:
    if isinstance(value, SEQUENCES):
        return list(value)
    return [] if value is None else [value]


def text(value: object, limit: int = MAX_TEXT) -> str:
    """One line of text. Of several values, the first that has any."""
    if value is None:
        return ""
    if isinstance(value, str):
        value = value[: limit * 2]
        if not value.isprintable() and UNDECODED.search(value):
            raise BadRecord("This record has bytes of another encoding than the rest. Save the file as UTF-8.")
        return single_spaced(value)[:limit].rstrip()
    if isinstance(value, SEQUENCES):
        return next(filter(None, (text(item, limit) for item in value)), "")
    if isinstance(value, dict):
        return text([value.get("name"), value.get("literal"), value.get("value")], limit)
    if isinstance(value, float):
        return f"{value:.15g}" if value == value else ""
    return "" if isinstance(value, bool) else str(value)[:limit]


def prose(value: object, limit: int = MAX_TEXT) -> str:
    """Text without the entities, tags and TeX that publishers leave in it."""
    if value is None:
        return ""
    found = text(value, limit * 4)
    if MARKUP.search(found):
        from extraction.tidying import SAFE_RULES, clean  # loads the parsers of TeX and wikitext

        found = clean(found, SAFE_RULES).text
    return found[:limit].rstrip()


def as_written(value: object) -> str:
    """All the text of a value, a list of values or a name, with whatever markup it has."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return ", ".join([part for key in TEXT_KEYS if key in value and isinstance(part := value[key], str)])
    return "; ".join(map(as_written, value)) if isinstance(value, SEQUENCES) else ""


def date_text(value: object) -> str:
    if isinstance(value, dict):
        match value.get("date-parts"):
            case [[int(number), *_], *_]:
                return str(number)
            case parts:
                return text([parts, value.get("raw"), value.get("literal")])
    return text(value)


def year(value: object) -> int | None:
    """The first year that a publication can have, in a date of any spelling."""
    latest = time.gmtime().tm_year + 5
    for written in map(date_text, listed(value)):
        for pattern in (PLAIN_YEAR, YEAR):
            for digits in pattern.findall(written):
                if FIRST_YEAR <= (number := int("".join(digits))) <= latest:
                    return number
    return None


def pages(value: object) -> str:
    found = re.sub(r"^(?:pp?|[сc]|стр)\. ?", "", text(value, 100), flags=re.I)
    found = re.sub(r" ?[-‐‑‒–—−]+ ?", "-", found).strip("-")
    if match := re.fullmatch(r"(\d+)-(\d+)", found):
        first, last = match.groups()
        whole = first[: -len(last)] + last  # "943-7"
        return f"{first}-{whole}" if int(whole) > int(first) else found
    return found


def doi(value: object) -> str:
    for written in map(text, listed(value)):
        if match := DOI.search(text(unquote(written)) if "doi.org/" in written else written):
            return match[0].rstrip(".,;")
    return ""


def _numbers(value: object) -> str:
    return "; ".join(map(text, listed(value))).replace(" - ", "-")


def issn(value: object) -> str:
    match = ISSN.search(ISBN.sub("", _numbers(value)))
    return identifiers.plain_issn(match[0]) if match else ""


def isbn(value: object) -> str:
    match = ISBN.search(_numbers(value))
    return identifiers.plain_isbn(match[0]) if match else ""


def url(value: object) -> str:
    """Only a web address, since pages make a link of it."""
    addresses = (re.match(r"(?:https?|ftp)://\S+|www\.\S+", text(item, 2000), re.I) for item in listed(value))
    address = next((match[0].rstrip(";") for match in addresses if match), "")
    return f"http://{address}" if address.lower().startswith("www.") else address


def names(value: object) -> list[Name]:
    """A string is a printed list of people; in a list, each item is one person."""
    if isinstance(value, str):
        written = LIFE_DATES.sub("", prose(value, 200_000))
        parts = written.split(";")
        value = [name for part in parts for name in (split_names(part) if len(parts) == 1 else [part])]
    return [name for item in listed(value) if (name := _name(item))]


def _name(value: Any) -> Name:
    if isinstance(value, str) and value.endswith(",") and value.count(",") == 1:  # EndNote's mark of an organisation
        value = {"literal": value[:-1]}
    elif not isinstance(value, dict):
        value = split_name(LIFE_DATES.sub("", prose(value, MAX_NAME)))
    family, given = prose(value.get("family"), MAX_NAME), prose(value.get("given"), MAX_NAME)
    name: Name
    if family:
        particles = (text(value.get(key), 20) for key in PARTICLES if key in value)
        name = {"family": " ".join([*particles, family]).strip()}
        if given:
            name["given"] = given
    elif literal := prose(value.get("literal") or value.get("name"), MAX_NAME) or given:
        name = {"literal": literal}
    else:
        return {}
    if "ORCID" in value and (match := ORCID.search(text(value["ORCID"]))):
        name["ORCID"] = match[0]
    return name
