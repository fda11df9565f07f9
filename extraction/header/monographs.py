"""The header of a document that has a title page: a thesis, its abstract, a book or a volume."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from extraction.cleaning import join_lines
from extraction.header.authors import find_authors, same_first_author
from extraction.header.citations import read_citation
from extraction.header.codes import YEAR, find_codes, find_doi, find_speciality
from extraction.header.front import Pages
from extraction.header.imprint import copyright_year, find_card, find_imprint
from extraction.header.kinds import title_page
from extraction.header.model import Labelled, confidence, shipped
from extraction.header.records import filled
from extraction.header.titles import find_title
from extraction.header.words import letters_of
from extraction.lines import Line
from extraction.record import Kind, Record, issued_in

_LEGAL_FORM = re.compile(
    r".*(?:учреждени[ея]|организация)\s+(?:(?:высшего|дополнительного)[\w ]{0,25}?\sобразования|науки"
    r"|российской академии наук)\s*"
    r"|^(?:ФГ\w+|ГОУ|ГБОУ|НОУ|АНО)(?: В\w?О)?\s+|^(?:of|at|to) (?:the )?",
    re.IGNORECASE,
)
_MINISTRY = re.compile(
    r"министерство|минобрнауки|федеральное агентство|правительство|российской федерации$|(?:российская )?академия наук",
    re.I,
)
_UNIT = re.compile(r"факультет|кафедра|(?:высшая )?школа|направление|department|faculty|school of", re.IGNORECASE)
_INSTITUTION = re.compile(r"университет|институт|академи|центр|школа|universit|institut|college|school", re.IGNORECASE)
_QUOTED = re.compile(r'[«“"](.{10,250})[»”"]')
_WRITTEN_AT = re.compile(r"[Рр]абота выполнена (.{10,500}?)(?:Научны[йе]|Официальные|$)")


def _institution(labelled: Labelled) -> str:
    """The first body that the page names, without its ministry, legal form and departments."""
    texts: list[str] = []
    for index, line in enumerate(labelled.lines):
        named = bool(_INSTITUTION.search(_LEGAL_FORM.sub("", " ".join(texts))))
        runs_on = line.text[0].islower() or line.text.lower().startswith(("им", "и ", "при "))
        if named and not runs_on and (_UNIT.match(line.text) or _INSTITUTION.search(line.text) or line.text[0] == "("):
            break
        in_block = named and runs_on and labelled.blocks[index] == labelled.blocks[index - 1]
        scored = labelled.scores["affiliation"][index] > (-0.7 if texts else -0.3)
        if in_block or (scored and not _MINISTRY.match(line.text)):
            texts.append(line.text)
        elif named:
            break
    unlabelled = (line.text for index, line in enumerate(labelled.lines) if not labelled.best_field(index))
    texts = (
        texts or [text for text in unlabelled if re.search("(?i)universit|университет\\b", text) and len(text) < 90][:1]
    )
    text = _LEGAL_FORM.sub("", join_lines(texts)[:600])
    if (quoted := _QUOTED.match(text)) and _INSTITUTION.search(quoted[1]):
        text = quoted[1] + "»" * (quoted[1].count("«") > quoted[1].count("»"))
    return re.sub(r"\s*\([^()]*\)$", "", text).strip(" ,") if _INSTITUTION.search(text) else ""


def _written_at(lines: Sequence[Line]) -> str:
    """The sentence is not in the nominative case, but a name in quotation marks is."""
    sentence = _WRITTEN_AT.search(join_lines(line.text[:600] for line in lines))
    names = re.findall("«([^«»]+)»", sentence[1]) if sentence else []
    return next((name for name in names if _INSTITUTION.search(name)), "")


def _read_title_page(page: Sequence[Line], kind: Kind) -> Record:
    lines = sorted(page, key=lambda line: round(line.top / 5))
    labelled = shipped("title-page").label(lines)
    title = find_title(labelled)
    authors = [] if kind == "proceedings" else find_authors(labelled, title, least=-0.3 if kind == "book" else -1.2)
    fields: dict[str, object] = {"title": title.text, "author": authors, "institution": _institution(labelled)}
    fields["confidence"] = confidence(title.score + (max(labelled.scores["author"]) if authors else 0))
    if kind in ("thesis", "thesis_abstract"):
        fields |= {"author": authors[:1], "speciality": find_speciality(lines)}
    return filled(fields) | find_imprint(lines)


def _with_card(record: Record, card: Record, page: Sequence[Line]) -> Record:
    """The card is written for cataloguers, so it wins; but its title counts only if the title page has it too."""
    merged = record | card
    printed, carded = letters_of(record.get("title", "")), letters_of(card.get("title", ""))
    on_page = len(carded) > 4 and fuzz.partial_ratio(carded, letters_of(" ".join(x.text for x in page))) > 90
    if printed and (not on_page or (printed in carded and not carded.startswith(printed))):
        merged["title"] = record["title"]
    printed_authors, carded_authors = record.get("author", []), card.get("author", [])
    if len(printed_authors) >= len(carded_authors) and same_first_author(printed_authors, carded_authors):
        merged["author"] = printed_authors  # the card may cut the list short
    elif "author" not in card and on_page and "author" in merged and record.get("confidence", 0) < 0.9:
        del merged["author"]
    return merged


def read_monograph(first_pages: Pages, kind: Kind) -> Record:
    front_matter = [line for page in first_pages[:4] for line in page]
    page = title_page(first_pages[0])
    record = _read_title_page(page, kind) if page else {}
    if kind in ("thesis", "thesis_abstract"):
        if "institution" not in record:
            record |= filled({"institution": _written_at(front_matter[:80])})
        if "issued" not in record and (years := re.findall(YEAR, " ".join(line.text for line in page))):
            record["issued"] = issued_in(int(years[-1]))
        return record | find_codes(page)

    # A cover or a half-title may precede the full title page.
    for later in filter(None, map(title_page, first_pages[1:3])):
        fuller = _read_title_page(later, kind)
        same_title = fuzz.ratio(letters_of(fuller.get("title", "")), letters_of(record.get("title", ""))) > 85
        if (same_title and len(fuller) > len(record)) or (
            "issued" in fuller and "author" in fuller and len(record) < 3
        ):
            record, page = record | fuller, later
    if card := find_card(first_pages[:4]):
        record = _with_card(record, card, page)
    if "issued" not in record and (year := copyright_year(front_matter)):
        record["issued"] = issued_in(year)
    record |= find_codes(front_matter) | filled({"DOI": find_doi(first_pages[min(1, len(first_pages) - 1)], [])})
    if kind == "proceedings":
        record.pop("author", None)
        numbers = read_citation(" ".join(line.text for line in page)) if "ISSN" in record else {}
        record |= filled({key: numbers.get(key) for key in ("volume", "issue")})
    return filled(dict(record))
