"""Lines as running text."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from extraction.cleaning.hyphens import join_lines
from extraction.lines import Line

LONGEST_WRAPPED_LINE = 170


def keeps_paragraphs(lines: Sequence[Line]) -> bool:
    """Whether a line is a whole paragraph, rather than wrapped to a page's width."""
    if any(line.right for line in lines[:20]):
        return False
    lengths = [len(line.text) for line in lines]
    return sum(length for length in lengths if length > LONGEST_WRAPPED_LINE) > 0.25 * sum(lengths)


def running_text(lines: Sequence[Line], text_of: Callable[[Line], str] = attrgetter("text")) -> str:
    """The lines joined, with a line break where the type changes or a gap is left."""
    if keeps_paragraphs(lines):
        return "\n".join(map(text_of, lines))
    blocks: list[list[Line]] = []
    above = None
    for line in lines:
        if above is None or (
            not line.text[0].islower()
            and (
                line.after_blank
                or line.bold != above.bold
                or abs(line.size - above.size) > 1
                or line.top - above.bottom > 1.5 * line.size
            )
        ):
            blocks.append([])
        blocks[-1].append(line)
        above = line
    return "\n".join(join_lines(map(text_of, block), block) for block in blocks)
