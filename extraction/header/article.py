"""The header of a paper: its lines are labelled, then each field's finaliser cuts out the value."""

from collections.abc import Sequence

from extraction.header.abstracts import find_abstracts, is_heading
from extraction.header.authors import find_affiliations, find_authors, same_first_author
from extraction.header.codes import find_codes, find_doi
from extraction.header.front import Pages, front, is_cover_sheet
from extraction.header.keywords import find_keywords
from extraction.header.languages import is_cyrillic, language_of
from extraction.header.model import Labelled, LineModel, confidence
from extraction.header.openings import find_openings
from extraction.header.publication import find_publication
from extraction.header.records import filled
from extraction.header.titles import Title, find_title
from extraction.header.words import letters_of
from extraction.lines import Line
from extraction.record import Record

CONFIDENT = 0.6
LAST_LINES = 160  # where a translated header may close a paper


def _in_one_script(labelled: Labelled, title: Title, cyrillic: bool, abstracts: Sequence[str]) -> Record:
    authors = find_authors(labelled, title) if title.text else []
    abstracts = [text for text in abstracts if is_cyrillic(text) == cyrillic]
    abstracts.sort(key=lambda text: language_of(text) != language_of(title.text))
    return filled(
        {
            "title": title.text,
            "other-titles": title.translation and [title.translation],
            "author": authors,
            "affiliations": find_affiliations(labelled, cyrillic),
            "abstract": abstracts and abstracts[0],
            "other-abstracts": abstracts[1:],
            "keywords": find_keywords(labelled, cyrillic),
            "confidence": confidence(title.score + (max(labelled.scores["author"]) if authors else -1)),
        }
    )


def _as_translation(other: Record) -> Record:
    return filled(
        {
            "other-titles": "title" in other and [other["title"]],
            "other-authors": other.get("author"),
            "other-abstracts": "abstract" in other and [other["abstract"]],
            "other-keywords": other.get("keywords"),
        }
    )


def _describe(labelled: Labelled, cyrillic: bool) -> Record:
    """The header in the script of the paper's text, if it has one, with the other script's as its translation."""
    own, other = find_title(labelled, cyrillic), find_title(labelled, not cyrillic)
    if own.score < min(other.score - 0.5, -0.2):
        own, other = other, own
    cyrillic, abstracts = is_cyrillic(own.text), find_abstracts(labelled)
    record = _in_one_script(labelled, own, cyrillic, abstracts)
    if not cyrillic and not is_cyrillic(" ".join(abstracts[-1:])) and other.score < -1:
        return record
    translation = _in_one_script(labelled, other, not cyrillic, abstracts)
    if "author" not in record and "author" in translation:
        record["author"] = translation.pop("author")
    elif not same_first_author(record.get("author", []), translation.get("author", [])):
        translation.pop("author", None)
    if other.score < (-0.5 if "author" in translation else 0.2):
        translation.pop("title", None)
    return record | _as_translation(translation)


def _closing_translation(record: Record, lines: Sequence[Line], model: LineModel) -> Record:
    """Russian journals often print the English header after the bibliography, and the reverse."""
    cyrillic = is_cyrillic(record.get("title", ""))
    tail = [line for line in lines[-LAST_LINES:] if is_cyrillic(line.text) != cyrillic]
    for opening in find_openings(tail, model):
        if opening.score > 0 and same_first_author(opening.authors, record.get("author", [])):
            start = max(opening.start - 1, 0)
            labelled = model.label(tail[start : start + 60])
            other = _in_one_script(labelled, find_title(labelled), not cyrillic, find_abstracts(labelled))
            return _as_translation(other | {"title": opening.title.text, "author": opening.authors})
    return {}


def _later_abstract(pages: Pages, cyrillic: bool, model: LineModel) -> str:
    """An abstract under its heading on a later page, as in a manuscript with a title page."""
    for page in pages:
        for index, line in enumerate(page):
            if len(line.text) < 12 and is_heading(line.text) and is_cyrillic(line.text) == cyrillic:
                return next(iter(find_abstracts(model.label(page[index:]))), "")
    return ""


def _first_page(pages: Pages, cyrillic: bool, model: LineModel) -> tuple[int, Labelled, Record]:
    """Which page the paper starts on: a cover sheet or a journal's front matter may come first."""
    covered = len(pages) > 1 and is_cover_sheet(pages[0])
    readings = []
    for number in range(covered, min(len(pages), 3)):
        labelled = model.label(front(pages[number:]))
        readings.append((number, labelled, _describe(labelled, cyrillic)))
        if readings[-1][2].get("confidence", 0) >= CONFIDENT:
            break
    number, labelled, record = max(readings, key=lambda r: r[2].get("confidence", 0) - 0.25 * r[0])
    if covered:
        cover = _describe(model.label(front(pages[:1])), cyrillic)
        confirmed = letters_of(record.get("title", "?")) in letters_of(" ".join(line.text for line in pages[0]))
        if cover.get("confidence", 0) >= CONFIDENT and not (confirmed and "author" in record):
            record |= filled({key: cover.get(key) for key in ("title", "author", "confidence")})
    return number, labelled, record


def read_article(
    pages: Pages,
    lines: Sequence[Line],
    running_heads: Sequence[Line],
    cyrillic: bool,
    model: LineModel,
) -> Record:
    """`pages` are the first few pages of `lines`; `cyrillic` tells the script of the paper's text."""
    number, labelled, record = _first_page(pages, cyrillic, model)
    if "other-titles" not in record:
        record |= _closing_translation(record, lines, model)
    if "abstract" not in record:
        record |= filled({"abstract": _later_abstract(pages[number + 1 : number + 3], cyrillic, model)})
    cover = [line for page in pages[:number] for line in page]
    record |= find_publication(labelled, cover, lines, running_heads, record.get("title", ""))
    record |= find_codes([*pages[number], *cover, *running_heads[:6]])
    return record | filled({"DOI": find_doi([*cover, *pages[number]], running_heads, lines[-60:])})
