"""Place, publisher and year: from the foot of a title page, and from the catalogue card on its back."""

import re
from collections.abc import Sequence

from extraction.cleaning import join_lines
from extraction.header.codes import YEAR
from extraction.header.front import Pages
from extraction.header.russian_names import russian_names, without_leading_names
from extraction.header.words import word_list
from extraction.lines import Line
from extraction.record import Record, issued_in

CARD_LINES = 8
ABBREVIATED = {
    "М": "Москва", "M": "Москва", "Л": "Ленинград", "СПб": "Санкт-Петербург", "Мн": "Минск", "К": "Киев",
    "Н. Новгород": "Нижний Новгород", "Ростов н/Д": "Ростов-на-Дону", "С.-Петербург": "Санкт-Петербург",
}  # fmt: skip
_PLACE = r"(?:г\. ?)?(?P<place>(?:[НС]\.[ -]?)?[А-ЯЁA-Z][\w-]*(?: н/Д| [А-ЯЁA-Z][\w-]+)?)"
_IMPRINT = re.compile(rf"(?:{_PLACE}[\s,.–—−•·-]*)?(?P<year>{YEAR})(?: ?(?:г|год|года|р)\.?)?\.?", re.IGNORECASE)
_CARD_END = re.compile(
    rf"[.\]–—−-] ?{_PLACE}\.?(?: ?; ?[\w.]+)?(?: ?[:,] ?(?P<publisher>[^:]{{2,130}}?))? ?[,.] ?(?P<year>{YEAR})"
    r"(?: ?г)?[\s.,–—−-]+(?P<extent>\d{1,4}),? ?(?:\[\d+\] ?)?(?:[сc]|стр)\b"
)
_EXTENT = re.compile(r"(?:\d\]? ?|^)(?:[сc]|стр)(?:\.|$)")
_SHELF_MARK = re.compile(r"^[А-ЯA-Z][ -]?\d{2,3}\b ?|^[А-ЯA-Z]$")
_SPACED_OUT = re.compile(r"\b[А-ЯЁ](?: [а-яё]\b){3,}")
_ABOVE_CARD = re.compile(r"УДК|ББК|ISBN|Рецензент|.*(?:профессор|доцент|\bнаук\b)[^/]*$")
_TITLE_END = re.compile(
    r" ?[:/\[]|\. ?[–—−-] |\. (?=Учеб|Моногр|Тезисы|Материалы|Сборник|Сб\.|Труды|Курс лек|Метод\w*\.? ука)"
)
_NOT_AUTHORS = re.compile(r";|\b(?:[Пп]од |[Оо]тв\.|[Рр]ед\b|[Рр]едкол|[Пп]ер\.|[Гг]л\.)")
_PUBLISHER = re.compile(r"(?i:издательств|изд-во|издательский)|\b(?:Press|Publish\w+|Verlag|Springer|Wiley|Elsevier)\b")
_COPYRIGHT = re.compile(rf"(?:©|Copyright|First published)\D{{0,150}}({YEAR})")


def is_imprint(text: str) -> bool:
    return bool(_IMPRINT.fullmatch(text))


def _city(text: str) -> str:
    """The proper spelling of a known city."""
    name = text.removeprefix("г.").strip(" ,.–—-")
    name = ABBREVIATED.get(name, name)
    spelled = name.title().replace("-На-", "-на-")
    return spelled if spelled in word_list("cities") else ""


def find_imprint(page: Sequence[Line]) -> Record:
    record: Record = {}
    foot = [line.text for line in page[-5:]]
    for index in reversed(range(len(foot))):
        if not (years := re.findall(YEAR, foot[index])) or len(foot[index]) > 90:
            continue
        record["issued"] = issued_in(int(years[-1]))
        nearby = foot[max(index - 4, 0) : index + 1]
        parts = [part for text in nearby for part in (re.sub(rf"{YEAR}.*", "", text), *re.split(r"[ ,:•·]", text))]
        match = _IMPRINT.fullmatch(foot[index])
        place = (match and match["place"]) or ""
        if city := _city(place) or next((city for part in parts if len(part) > 2 and (city := _city(part))), ""):
            record["publisher-place"] = city
        elif place and not place.isascii():
            record["publisher-place"] = place
        between = [text for text in nearby[:-1] if not _city(text)]
        if named := [position for position, text in enumerate(between) if _PUBLISHER.search(text)]:
            record["publisher"] = join_lines(between[named[0] :])
        break
    return record


def copyright_year(lines: Sequence[Line]) -> int | None:
    years = _COPYRIGHT.findall(" ".join(line.text[:300] for line in lines))
    return max(map(int, years), default=None)


def _card_text(page: Sequence[Line], last: int) -> str:
    first = last
    while first > 0 and last - first < CARD_LINES:
        above, line = page[first - 1], page[first]
        gap = line.top - above.top > 1.75 * line.size if line.bottom else line.after_blank and len(above.text) > 40
        if gap or _ABOVE_CARD.match(above.text) or (above.bold and not line.bold and len(above.text) < 30):
            break
        first -= 1
    texts = [_SHELF_MARK.sub("", line.text[:600]) for line in page[first : last + 1]]
    return _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), join_lines(texts))


def find_card(first_pages: Pages) -> Record:
    """A Russian book's own GOST description: "Заглавие : вид / А. А. Автор. — М. : Наука, 1999. — 200 с."."""
    for page in first_pages:
        for index, line in enumerate(page):
            if not _EXTENT.search(line.text) or not (end := _CARD_END.search(text := _card_text(page, index))):
                continue
            description = text[: end.start() + 1]
            if "//" in description or re.match(r"\[?\d+[.\]]", description):
                continue
            rest = without_leading_names(description)
            responsible = _NOT_AUTHORS.split(rest.partition("/")[2])[0]
            record: Record = {
                "title": _TITLE_END.split(rest)[0].strip(" .–—-"),
                "publisher-place": _city(end["place"]) or end["place"],
                "issued": issued_in(int(end["year"])),
                "number-of-pages": end["extent"],
            }
            if authors := russian_names(responsible) or russian_names(description.removesuffix(rest)):
                record["author"] = authors
            if end["publisher"]:
                record["publisher"] = end["publisher"].strip()
            return record
    return {}
