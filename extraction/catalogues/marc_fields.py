"""The meaning of MARC 21 and UNIMARC (RUSMARC) fields."""

import re
from collections import defaultdict

from pymarc import Field, Record, Subfield

from extraction.catalogues.entries import Fields, with_subtitle
from extraction.catalogues.values import text

VOLUME = re.compile(r"\b(?:vol|v|т|том)\b\.? ?(\d+)", re.I)
ISSUE = re.compile(r"(?:\b(?:no|n|issue|вып)\b\.?|№) ?(\d+(?:[-/]\d+)?)", re.I)
PAGES = re.compile(r"\b(?:pp?|[сc]|pages)\b\.? ?(\d+(?: ?[-–] ?\d+)?)", re.I)
EXTENT = re.compile(r"(\d+)\]?,? ?(?:\[\d+\] ?)?(?:p|с|c\.|S\.|л\.)")
UNIMARC_ROLES = {"070": "author", "": "author", "340": "editor", "220": "editor", "730": "translator"}


def from_marc(record: Record) -> Fields:
    fields = _unimarc(record) if "200" in record and "245" not in record else _marc21(record)
    return fields | {"id": [field.data for field in record.get_fields("001")]}


def _trimmed(value: str) -> str:
    """Without the punctuation that separates it from the next subfield. A stop after an abbreviation stays."""
    value = re.sub("<<|>>", "", text(value, 20_000)).strip(" /:;,=")
    return value[:-1] if re.search(r"(?:\w{4}|[\d)\]])\.$", value) else value


def _values(fields: list[Field], codes: str) -> list[str]:
    return [value for field in fields for value in map(_trimmed, field.get_subfields(*codes)) if value]


def _all(record: Record, *places: str) -> list[str]:
    """The values at places such as "260c", in that order."""
    return [value for place in places for value in _values(record.get_fields(place[:3]), place[3:])]


def _found(pattern: re.Pattern[str], values: list[str]) -> list[str]:
    return pattern.findall(", ".join(values))


def _part_of(container: list[str], place: list[str]) -> Fields:
    volume, issue = _found(VOLUME, place), _found(ISSUE, place)
    return {
        "type": "article-journal" if volume or issue else "chapter",
        "container-title": container,
        "volume": volume,
        "issue": issue,
        "page": _found(PAGES, place),
    }


def _marc21(record: Record) -> Fields:
    fixed = next((field.data or "" for field in record.get_fields("008")), "")
    title = with_subtitle(text(_all(record, "245a")), text(_all(record, "245b")))
    fields = {
        "type": "thesis" if "502" in record else "periodical" if record.leader[7] == "s" else "book",
        "title": ". ".join([title, *_all(record, "245np")]),
        "other-titles": _all(record, "242a"),
        "issued": [
            *_all(record, "260c", "264c"),
            fixed[7:11],
            *_found(re.compile(r"\((\d{4})\)"), _all(record, "773g")),
        ],
        "edition": _all(record, "250a"),
        "publisher": _all(record, "260b", "264b"),
        "publisher-place": _all(record, "260a", "264a"),
        "number-of-pages": _found(EXTENT, _all(record, "300a")),
        "collection-title": _all(record, "490a", "440a", "830a"),
        "ISBN": _all(record, "020a"),
        "ISSN": _all(record, "022a", "773x"),
        "DOI": _all(record, "024a"),
        "URL": _all(record, "856u"),
        "language": [fixed[35:38].strip("| "), *_all(record, "041a")],
        "abstract": _all(record, "520a"),
        "keywords": _all(record, "650a", "653a"),
        "udc": _all(record, "080a"),
        **_marc21_people(record),
    }
    if container := _all(record, "773t"):
        fields |= _part_of(container, _all(record, "773g"))
    return fields


def _marc21_people(record: Record) -> Fields:
    people = defaultdict(list)
    for field in record.get_fields("100", "110", "700"):
        relation = " ".join(field.get_subfields("e", "4")).lower()
        roles = {"author": r"^$|aut|авт", "editor": r"\bed|comp|ред|сост", "translator": r"\btr|пер"}
        role = next((role for role, pattern in roles.items() if re.search(pattern, relation)), "")
        role = role or ("" if field.tag == "700" else "author")
        if role and "t" not in field:
            name = text(_values([field], "a"))
            people[role].append({"literal": ". ".join(_values([field], "ab"))} if field.tag == "110" else name)
    return dict(people)


def _embedded(record: Record, tag: str) -> Record:
    """The record that a UNIMARC link field carries: each $1 begins one of its fields."""
    inner = Record()
    for link in record.get_fields(tag)[:1]:
        if "1" not in link:  # the other technique, with plain subfields
            codes = {"t": "a", "v": "v"}
            inner.add_field(Field("200", subfields=[Subfield(codes[c], v) for c, v in link.subfields if c in codes]))
        for code, value in link.subfields:
            if code == "1":
                inner.add_field(Field(value[:3], subfields=[]))
            elif "1" in link and inner.fields:
                inner.fields[-1].add_subfield(code, value)
    return inner


def _unimarc(record: Record) -> Fields:
    whole, piece = _embedded(record, "461"), _embedded(record, "463")
    about = " ".join(_all(record, "200e", "328a")).lower()
    fields = {
        "type": "periodical" if record.leader[7] == "s" else "book",
        "title": ". ".join(_all(record, "200ahi")),
        "genre": _all(record, "200e"),
        "other-titles": _all(record, "200d", "510a", "541a"),
        "issued": [
            *_all(record, "210d", "214d"),
            *_all(piece, "210d"),
            *(coded[9:13] for field in record.get_fields("100") for coded in field.get_subfields("a")),
        ],
        "edition": _all(record, "205a"),
        "publisher": _all(record, "210c", "214c") or _all(piece, "210c") or _all(whole, "210c"),
        "publisher-place": _all(record, "210a", "214a") or _all(piece, "210a") or _all(whole, "210a"),
        "number-of-pages": _found(EXTENT, _all(record, "215a")),
        "collection-title": _all(record, "225a"),
        "ISBN": _all(record, "010a"),
        "ISSN": _all(record, "011a") or _all(whole, "011a"),
        "DOI": _all(record, "017a"),
        "URL": _all(record, "856u"),
        "language": _all(record, "101a"),
        "abstract": _all(record, "330a"),
        "keywords": _all(record, "606a", "610a"),
        "udc": _all(record, "675a"),
        "bbk": _values([field for field in record.get_fields("686") if "bbk" in field.get("2", "bbk")], "a"),
        **(_unimarc_people(whole) if record.leader[7] != "a" else {}),
        **_unimarc_people(record),
    }
    if re.search(r"\bдис(?:с|\b)|автореф", about):
        fields |= {"type": "thesis", "kind": "thesis_abstract" if "автореф" in about else "thesis"}
    if record.leader[7] == "a":
        journal = _all(whole, "200a")
        place = _all(piece, "200ahv" if journal else "200hv") + _all(whole, "200v") + _all(record, "215a")
        fields |= _part_of(journal or _all(piece, "200a"), place)
    elif set_title := text(_all(whole, "200a")):
        fields |= _volume_of(set_title, record, text(_all(whole, "200v")))
        fields["set"] = text(
            [link[3:] for link in _all(record, "4611") if link.startswith("001")] + _all(record, "4610")
        )
    return fields


def _volume_of(set_title: str, record: Record, number: str) -> Fields:
    """A volume with no title of its own is known by the set's title and its number."""
    title = ". ".join(_all(record, "200ahi"))
    volume = re.findall(r"\d+", number)
    if "200" in record and record["200"].indicator1 == "0":
        return {"title": f"{set_title}. {title}", "volume": volume}
    return {"collection-title": set_title, "volume": volume}


def _unimarc_people(record: Record) -> Fields:
    people: dict[str, list[object]] = defaultdict(list)
    for field in record.get_fields("700", "701", "702"):
        role = UNIMARC_ROLES.get(field.get("4", "?")) if field.tag == "702" else "author"
        family, given = text(_values([field], "a")), text(_values([field], "g") + _values([field], "b"))
        if role:
            people[role].append({"family": family, "given": given} if given else family)
    if "author" not in people and (bodies := _all(record, "710a")):
        people["author"] = [{"literal": body} for body in bodies]
    return dict(people)
