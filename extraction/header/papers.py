"""Decides which openings in a volume start a paper of their own."""

from collections import Counter
from collections.abc import Sequence

from extraction.header.authors import same_first_author
from extraction.header.languages import is_cyrillic
from extraction.header.model import shipped
from extraction.header.openings import NOT_TITLE, Opening, find_openings, set_alike
from extraction.header.titles import Title
from extraction.header.words import has
from extraction.lines import Line

LEAST_TEXT = 350  # characters; fewer follow an entry in a table of contents or a list of authors
SURE = 1.2

Style = tuple[int, bool, bool]


def _style(line: Line) -> Style:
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


def _set_like_titles(lines: Sequence[Line], found: Sequence[Opening], style: Style) -> list[Opening]:
    """Headings that the model missed, if the volume keeps this style for its papers' titles alone."""
    cyrillic = 2 * sum(is_cyrillic(opening.title.text) for opening in found) > len(found)
    taken = {index for opening in found for index in range(opening.start - 2, opening.end + 4)}
    missed = []
    for index in range(found[0].end, found[-1].start):
        line = lines[index]
        if round(line.size) != style[0] or index in taken or len(line.text) < 15 or _style(line) != style:
            continue
        if (
            not set_alike(lines[index - 1], line)
            and is_cyrillic(line.text) == cyrillic
            and not NOT_TITLE.match(line.text)
        ):
            end = next((i for i in range(index + 1, len(lines)) if not set_alike(lines[i - 1], lines[i])), index + 1)
            words = [word for each in lines[end : end + 3] for word in each.text.split()[:12]]
            signed = any(has(word, "email") or has(word, "organisation") for word in words)
            missed.append(Opening(index, end, Title(line.text, range(1), 0), line, [], signed - 1))
            taken.update(range(index, end))
    return [opening for opening in missed if opening.score == 0] if len(missed) < len(found) / 2 else []


def find_papers(lines: Sequence[Line], start: int = 0) -> list[Opening]:
    """A volume sets all its titles alike, so an opening in the usual style needs less evidence than another."""
    openings = _without_translations(list(find_openings(lines, shipped("article"), start)))
    styles = Counter(_style(opening.title_line) for opening in _with_text(openings, lines) if opening.score > SURE)
    usual = {style for style, count in styles.items() if count >= max(0.2 * styles.total(), 2)}
    uniform = styles.total() > 4 and sum(styles[style] for style in usual) > 0.75 * styles.total()
    unusual = 2 * SURE if uniform else SURE
    likely = [
        opening for opening in openings if opening.score > (-0.5 if _style(opening.title_line) in usual else unusual)
    ]
    if uniform:
        likely += _set_like_titles(lines, likely, styles.most_common(1)[0][0])
    return _with_text(sorted(likely, key=lambda opening: opening.start), lines)
