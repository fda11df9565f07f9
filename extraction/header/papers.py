"""Decides which openings in a volume start a paper of their own."""

from collections import Counter
from collections.abc import Sequence

from anyascii import anyascii
from rapidfuzz import fuzz

from extraction.header.languages import is_cyrillic
from extraction.header.model import shipped
from extraction.header.openings import Opening, find_openings
from extraction.lines import Line
from extraction.record import Name

LEAST_TEXT = 350  # characters; fewer follow an entry in a table of contents or a list of authors
SURE = 1.2


def same_first_author(these: Sequence[Name], those: Sequence[Name]) -> bool:
    """In any script and romanisation."""
    a, b = (anyascii(names[0].get("family", "")).lower() if names else "" for names in (these, those))
    return bool(a) and fuzz.ratio(a, b) >= 65


def _style(opening: Opening) -> tuple[int, bool, bool]:
    line = opening.title_line
    return round(line.size), line.bold, sum(map(str.isupper, line.text)) > sum(map(str.islower, line.text))


def _with_text(openings: Sequence[Opening], lines: Sequence[Line]) -> list[Opening]:
    ends = [opening.start for opening in openings[1:]] + [len(lines)]
    return [
        opening
        for opening, end in zip(openings, ends, strict=False)
        if sum(len(line.text) for line in lines[opening.end : end]) > LEAST_TEXT
    ]


def _without_translations(openings: Sequence[Opening]) -> list[Opening]:
    """Drops the headers that repeat a paper's own in the other script, beside it or gathered at the volume's end."""
    scripts = [is_cyrillic(opening.title.text) for opening in openings]
    main = 3 * sum(scripts) > len(scripts)
    originals = [opening for opening, script in zip(openings, scripts, strict=True) if script == main]
    by_size: dict[int, list[Opening]] = {}
    for opening in originals:
        by_size.setdefault(len(opening.authors), []).append(opening)
    kept: list[Opening] = []
    for position, (opening, script) in enumerate(zip(openings, scripts, strict=True)):
        if script != main:
            around = [i for i in (position - 1, position + 1) if 0 <= i < len(openings) and scripts[i] == main]
            twins = [openings[i] for i in around]
            if not originals or opening.start > originals[-1].start:
                twins += by_size.get(len(opening.authors), [])[:200]
            if twin := next((twin for twin in twins if same_first_author(opening.authors, twin.authors)), None):
                if 0 < twin.start - opening.start < 40 and twin.title_line.page == opening.title_line.page:
                    twin.start = opening.start
                continue
        kept.append(opening)
    return kept


def find_papers(lines: Sequence[Line], start: int = 0) -> list[Opening]:
    """A volume sets all its titles alike, so an opening in the usual style needs less evidence than another."""
    openings = _without_translations(list(find_openings(lines, shipped("article"), start)))
    styles = Counter(_style(opening) for opening in _with_text(openings, lines) if opening.score > 0.5)
    usual = {style for style, count in styles.items() if count >= max(0.15 * styles.total(), 2)}
    likely = [opening for opening in openings if opening.score > (-0.5 if _style(opening) in usual else SURE)]
    return _with_text(likely, lines)
