"""The subheadings that sort a list by kind of publication: "Статьи в рецензируемых журналах", "Patents"."""

import re
from collections.abc import Sequence

from extraction.bibliography.entries import DATED
from extraction.lines import Line

MOST_LINES = 3
KIND_OF_WORKS = re.compile(
    r"(?:(?:[IVX]{1,4}|[а-еa-f])[.)] )?(?:\w+(?:ые|ие),? (?:и )?){0,2}"
    r"(?:статьи|публикации|работы|труды|монографии|тезисы|доклады|материалы|патенты|свидетельства|изобретения|пособия"
    r"|издания|источники|ресурсы|акты|в (?:\w+[ыи]х,? ){0,3}(?:изданиях|журналах|сборниках|материалах|книгах)"
    r"|(?:other |journal |conference |peer-reviewed )*(?:articles|papers|publications|books|monographs|patents))\b",
    re.IGNORECASE,
)
CITATION_SIGN = re.compile(r"//|\b[СсCPp]p?\. ?\d|\d ?[сp]\.")


def _is_subheading(rows: Sequence[Line], entry: Line, gap: float) -> bool:
    """`entry` is the nearest line of the entry beside the rows, and `gap` the extra space between them, in lines."""
    text = " ".join(row.text for row in rows)
    is_named = KIND_OF_WORKS.match(text)
    if not (is_named or rows[0].bold) or DATED.search(text) or CITATION_SIGN.search(text):
        return False
    other_type = all((row.bold, row.italic) != (entry.bold, entry.italic) for row in rows)
    is_open = not text.endswith(".")  # an entry's last words, such as "Тезисы докладов.", end in a full stop
    if is_named and (not text[0].islower() or text.endswith(":")):
        return text.endswith(":") or is_open + other_type + (gap > 0.25) >= (1 if entry.text.endswith(".") else 2)
    return text[0].isupper() and is_open and other_type and rows[0].bold and gap > 0.25


def _gap(above: Line, below: Line, pitch: float) -> float:
    if not below.right or not pitch:
        return float(below.after_blank)
    return (below.bottom - above.bottom) / pitch - 1 if above.page == below.page else 0


def without_subheadings(rows: Sequence[Line], pitch: float) -> slice:
    """The part of an entry's lines that is its own: a subheading above or below it may have been taken in."""
    stop = len(rows)
    for cut in range(max(1, stop - MOST_LINES), stop):
        above = rows[cut - 1]
        if (
            (above.text[-1] in ".)]" or above.text[-1].isdigit())
            and _is_subheading(rows[cut:], above, _gap(above, rows[cut], pitch))
            and any(DATED.search(row.text) for row in rows[:cut])
        ):
            stop = cut
            break
    if stop > 1 and KIND_OF_WORKS.match(rows[0].text):
        for cut in range(1, min(MOST_LINES + 1, stop)):
            last, below = rows[cut - 1], rows[cut]
            set_apart = last.text.endswith(":") or (last.bold, last.italic) != (below.bold, below.italic)
            if set_apart and below.text[0].isupper() and _is_subheading(rows[:cut], below, 1):
                return slice(cut, stop)
    return slice(stop)
