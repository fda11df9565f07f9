"""Thesauri as tables and plain lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from extraction.catalogues.sheets import TOP_ROWS, Row, sheets_of
from extraction.catalogues.tables import PLACEHOLDERS
from extraction.errors import UnreadableFile
from extraction.keywords.concepts import Concept, language_of
from extraction.spaces import single_spaced

HEADINGS = {
    "key": "id|uri|идентификатор",
    "code": "code|notation|udc|grnti|код|шифр|индекс|удк|грнти|ббк|код рубрики|код грнти",
    "ru": "(?:(?:term|label|name|title|preflabel) )?(?:ru|rus|russian)|рус|русский|по русски|русский термин",
    "en": "(?:(?:term|label|name|title|preflabel) )?(?:en|eng|english)|англ|английский|по английски|английский термин",
    "label": "terms?|label|preflabel|name|title|subject|heading|keywords?|descriptor|translation|термины?|название"
    "|наименование|рубрика|дескриптор|перевод|ключевые слова|ключевое слово|(?:название|наименование) рубрики",
    "synonyms": "(?:synonyms?|altlabels?|uf|used for|синонимы?)(?: ru| en)?",
    "definition": "definition|scope note|description|определение|толкование|описание",
    "broader": "broader|broader term|parent|parent id|parent code|bt|родитель|вышестоящий|вышестоящий термин|выше",
}
_HEADINGS = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in HEADINGS.items()))
_CODE = re.compile(r"[A-ZА-Я]{0,2}[\d(=][\d.,'`:/()=+-]*(?:[A-Z][\dx]*)?")
_CODED_LINE = re.compile(r"(\d[\d.'/-]*) +(\D.*)")
_BULLET = re.compile(r"^[-–•*] +")
_LABELS = {"ru", "en", "label"}


def read_table(path: Path) -> Iterator[Concept]:
    for _, sheet in sheets_of(path, _fitness):
        yield from _concepts(sheet)


def read_list(text: str) -> Iterator[Concept]:
    """A term a line. Its code may come before it, and its translation after " = "."""
    lines = list_items(text)
    coded = [_CODED_LINE.fullmatch(line) for line in lines]
    has_codes = sum(map(bool, coded)) > 0.8 * len(lines)  # or "5 G networks" would lose its 5
    for line, parts in zip(lines, coded, strict=True):
        code, labels = parts.groups() if parts and has_codes else ("", line)
        concept = Concept(code=code.rstrip("."))
        for label in labels.split(" = "):
            concept.add_label(label)
        yield concept


def list_items(text: str) -> list[str]:
    return [item for line in text.splitlines() if (item := _BULLET.sub("", single_spaced(line)))]


def _role(heading: str) -> str:
    match = _HEADINGS.fullmatch(" ".join(re.findall(r"[^\W_]+", heading.lower())))
    return (match and match.lastgroup) or ""


def _fitness(row: Row) -> int:
    roles = [role for role in map(_role, row) if role]
    return len(roles) if len(roles) > 1 or sum(map(bool, row)) == 1 else 0


def _concepts(sheet: Iterable[Row]) -> Iterator[Concept]:
    rows = [cells for row in sheet if any(cells := [_value(cell) for cell in row])]
    if not rows:
        return
    header = _header(rows[:TOP_ROWS])
    body = rows if header is None else [row for row in rows[header + 1 :] if row != rows[header]]
    named = [] if header is None else [_role(cell) for cell in rows[header]]
    roles = named if _LABELS & set(named) else _guessed_roles(body, named)
    for row in body:
        concept = _concept(roles, row)
        if concept.ru or concept.en:
            yield concept
        elif concept.code and _CODE.fullmatch(concept.code):
            yield Concept(concept.key, concept.code, broader=concept.broader)


def _value(cell: str) -> str:
    text = single_spaced(cell)
    return "" if text.lower() in PLACEHOLDERS - {"na"} else text


def _header(top: Sequence[Row]) -> int | None:
    """The row that names most columns. One known word is a header only at the very top, or over a whole table."""
    named = [sum(bool(_role(cell)) for cell in row) for row in top]
    best = named.index(max(named))
    titles_above = all(sum(map(bool, row)) < sum(map(bool, top[best])) for row in top[:best])
    return best if named[best] > 1 or (named[best] and titles_above) else None


def _guessed_roles(rows: Sequence[Row], named: Sequence[str]) -> list[str]:
    """Without a header: a first column of codes, and a column of labels for each language."""
    roles: list[str] = []
    languages = set()
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if column < len(named) and named[column]:
            roles.append(named[column])
        elif 2 * sum(bool(_CODE.fullmatch(cell)) for cell in cells) >= len(cells):
            roles.append("code" if cells and not any(roles) else "")
        elif (language := Counter(map(language_of, cells)).most_common(1)[0][0]) not in languages:
            languages.add(language)
            roles.append("label")
        else:
            raise UnreadableFile(
                f"It is not clear what column {column + 1} holds. Head the columns code, ru, en, synonyms or broader."
            )
    return roles


def _concept(roles: Sequence[str], row: Row) -> Concept:
    concept = Concept()
    for role, cell in zip(roles, row, strict=False):
        if cell and role in _LABELS:
            concept.add_label(cell, "" if role == "label" else role)
        elif role == "synonyms":
            concept.synonyms += filter(None, map(str.strip, re.split("[;|]", cell)))
        elif cell and role:
            setattr(concept, role, cell.rstrip(".") if role == "code" else cell)
    return concept
