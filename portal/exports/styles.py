"""A record as a line of a bibliography: GOST R 7.0.5-2008 and APA, 7th edition."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extraction.record import Name, Record, year_of
from extraction.scripts import is_cyrillic
from portal.exports.fields import dashed, doi_url, inverted, publisher_of
from portal.search.traits import kind_of

GOST_HEADING_NAMES = 3  # with more authors, the title comes first
APA_NAMES = 20


class GostWords(NamedTuple):
    volume: str
    issue: str
    page: str
    pages: str
    others: str
    edited: str
    edition: str
    thesis: str
    thesis_abstract: str


RUSSIAN = GostWords("Т.", "№", "С.", "с.", "[и др.]", "ред.", "{}-е изд.", "дис.", "автореф. дис.")
ENGLISH = GostWords("Vol.", "no.", "P.", "p.", "[et al.]", "ed. by", "Ed. {}", "thesis", "abstract of thesis")
CITIES = {"Москва": "М.", "Санкт-Петербург": "СПб.", "Ленинград": "Л.", "М": "М.", "СПб": "СПб.", "Л": "Л."}


class Styled(NamedTuple):
    """A reference, of which one stretch may be in italics."""

    before: str
    italic: str = ""
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.italic + self.after


def gost(record: Record) -> str:
    if "title" not in record and "raw" in record:
        return record["raw"]
    words = RUSSIAN if is_cyrillic(record.get("title") or record.get("container-title", "")) else ENGLISH
    kind, authors, container = kind_of(record), record.get("author", []), record.get("container-title")
    heading = ", ".join(map(_family_first, authors)) if len(authors) <= GOST_HEADING_NAMES else ""
    title = record.get("title", "").removesuffix(".")
    genre = record.get("genre") or {"thesis": words.thesis, "thesis_abstract": words.thesis_abstract}.get(kind)
    if genre and not container:
        title = _joined(" : ", [title, genre, record.get("speciality")])
    responsible = [f"{_initials_first(authors[0])} {words.others}"] if authors and not heading else []
    editors = record.get("editor") and f"{words.edited} {', '.join(map(_initials_first, record['editor']))}"
    if container:
        whole = container if kind == "article" else _joined(" / ", [container, editors])
        title = _joined(" // ", [_joined(" / ", [title, *responsible]), whole])
    else:
        title = _joined(" / ", [title, _joined(" ; ", [*responsible, editors])])

    year, edition = str(year_of(record) or ""), record.get("edition", "")
    place = CITIES.get(record.get("publisher-place", ""), record.get("publisher-place"))
    imprint = year if kind == "article" else _joined(", ", [_joined(" : ", [place, record.get("publisher")]), year])
    numbers = _joined(", ", [_after(words.volume, record.get("volume")), _after(words.issue, record.get("issue"))])
    extent = record.get("number-of-pages") and f"{record['number-of-pages']} {words.pages}"
    return _sentences(
        heading,
        title,
        words.edition.format(edition) if edition.isdigit() else edition,
        imprint,
        numbers[:1].upper() + numbers[1:],
        _after(words.page, dashed(record.get("page", ""))) or extent,
        _after("DOI:", record.get("DOI")) or _after("URL:", record.get("URL")),
    )


def apa(record: Record) -> Styled:
    if "title" not in record and "raw" in record:
        return Styled(record["raw"])
    kind, title, container = kind_of(record), record.get("title", "").removesuffix("."), record.get("container-title")
    editors = record.get("editor", [])
    role = "(Eds.)" if len(editors) > 1 else "(Ed.)"
    people = _apa_names(record.get("author", [])) or (f"{_apa_names(editors)} {role}" if editors else "")
    date, pages = f"({year_of(record) or 'n.d.'})", dashed(record.get("page", ""))
    link = doi_url(record["DOI"]) if "DOI" in record else record.get("URL")
    opening = _sentences(people, date, title) if people else _sentences(title, date)

    if container and kind == "article":
        issue = f"({record['issue']})" if "issue" in record else ""
        rest = issue + (f", {pages}" if pages else "") + "."
        return Styled(f"{opening} ", _joined(", ", [container, record.get("volume")]), _joined(" ", [rest, link]))
    publisher = _sentences(publisher_of(record))
    edition = record.get("edition", "")
    details = [
        f"{_ordinal(int(edition))} ed." if edition.isdecimal() else edition,
        _after("Vol.", record.get("volume")),
    ]
    if container:
        edited = (
            f"{_listed(list(map(_initials_first, editors)), ' ')} {role}, " if editors and "author" in record else ""
        )
        rest = _bracketed([*details, _after("pp." if "–" in pages else "p.", pages)]) + "."
        return Styled(f"{opening} In {edited}", container, _joined(" ", [rest, publisher, link]))
    rest = _bracketed(details)
    if kind in ("thesis", "thesis_abstract"):
        genre = "Dissertation abstract" if kind == "thesis_abstract" else "Dissertation"
        rest, publisher = f" [{_joined(', ', [genre, record.get('institution') or record.get('publisher')])}]", ""
    rest = _sentences(title + rest)[len(title) :]
    if people:
        return Styled(_sentences(people, date) + " ", title, rest + _joined(" ", [publisher, link], lead=True))
    return Styled("", title, rest + _joined(" ", [f"{date}.", publisher, link], lead=True))


def initials(given: str) -> str:
    """Shortens "Jean-Paul" to "J.-P." and "JK" to "J. K.", and keeps "Yu."."""

    def shortened(word: str) -> str:
        if word.isupper() and len(word) <= 3 and word.isalpha():
            return " ".join(f"{letter}." for letter in word)
        return word if word.endswith(".") and len(word) <= 3 else f"{word[0].upper()}."

    names = re.findall(r"[^\W\d_]+\.?(?:-[^\W\d_]+\.?)*", given)
    return " ".join("-".join(map(shortened, name.split("-"))) for name in names)


def _family_first(name: Name, separator: str = " ") -> str:
    return _joined(separator, [name["family"], initials(name.get("given", ""))]) if "family" in name else inverted(name)


def _initials_first(name: Name) -> str:
    return _joined(" ", [initials(name.get("given", "")), name["family"]]) if "family" in name else inverted(name)


def _apa_names(names: Sequence[Name]) -> str:
    printed = [_family_first(name, ", ") for name in names]
    if len(printed) > APA_NAMES:
        return f"{', '.join(printed[: APA_NAMES - 1])}, . . . {printed[-1]}"
    return _listed(printed, ", ")


def _listed(names: Sequence[str], between_two: str) -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])}{between_two if len(names) == 2 else ', '}& {names[-1]}"


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _bracketed(parts: Sequence[str]) -> str:
    return f" ({_joined(', ', parts)})" if any(parts) else ""


def _after(word: str, value: str | None) -> str:
    return f"{word} {value}" if value else ""


def _joined(separator: str, parts: Sequence[object], lead: bool = False) -> str:
    text = separator.join(str(part) for part in parts if part)
    return separator + text if lead and text else text


def _sentences(*parts: str | None) -> str:
    return " ".join(part if part.endswith((".", "?", "!", "…")) else f"{part}." for part in parts if part)
