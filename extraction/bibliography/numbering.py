"""Finds the sequences of numbers that open the entries of numbered lists."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.bibliography.tokens import Floats

MARKER = re.compile(
    r"(?:\[ ?(?P<square>[A-ZА-Я]?)(\d{1,4}) ?\.?\]\.?"
    r"|(?P<round>\()(\d{1,3})\)\.?"
    r"|(?P<dot>[A-ZА-Я]?)(\d{1,4}) ?\.(?!\d\S)"
    r"|(\d{1,3})(?P<bracket>\.?\))"
    r"|(\d{1,3})(?P<bare>)(?= |$|[A-ZА-Я][a-zа-я.]))\s*"
)
AWAITS_NUMBER = ("Вып.", "вып.", "№", "Vol.", "vol.", "No.", "no.", "– Т.", "— Т.", "– С.", "— С.")
NEAR, FAR = 25, 600  # lines between two entries: any, and two that both look like references
SURE = 0.5


@dataclass(slots=True)
class Marker:
    line: int
    number: int
    style: str
    length: int
    value: float = 0.0  # of the best sequence that ends here
    previous: "Marker | None" = None
    sure_before: float = 0.0


def read_marker(text: str, line: int = 0) -> Marker | None:
    if not (match := MARKER.match(text)):
        return None
    style, variant = next((name, value) for name, value in match.groupdict().items() if value is not None)
    number = next(int(group) for group in match.groups() if group and group.isdigit())
    # A full stop after the number is easily lost, so it does not tell two lists apart.
    return Marker(line, number, "dot" + variant if style == "bare" else style + variant, match.end())


def _link(marker: Marker, earlier: Sequence[Marker], likely: Sequence[float]) -> None:
    for other in earlier:
        distance = marker.line - other.line
        if distance > (FAR if min(likely[marker.line], likely[other.line]) > SURE else NEAR):
            continue
        skipped = marker.sure_before - other.sure_before - (likely[other.line] > SURE)
        value = other.value - 0.3 * skipped - 0.6 * (marker.number - other.number - 1) - 0.0005 * distance
        if value > marker.value and skipped <= 6:
            marker.value, marker.previous = value, other


def find_sequences(texts: Sequence[str], in_list: Floats, opens_entry: Floats) -> list[list[Marker]]:
    """Runs of markers that count upwards, in the order of the text. Both scores are probabilities."""
    likely = in_list.tolist()
    seen: dict[tuple[str, int], list[Marker]] = defaultdict(list)
    sure_count: dict[str, int] = defaultdict(int)
    markers = []
    for index, text in enumerate(texts):
        if (marker := read_marker(text, index)) and not (index and texts[index - 1].endswith(AWAITS_NUMBER)):
            marker.sure_before = sure_count[marker.style]
            for step in (1, 2, 3):
                _link(marker, seen[marker.style, marker.number - step][-3:], likely)
            marker.value += 0.1 + likely[index] * (0.7 + 0.3 * opens_entry[index])
            sure_count[marker.style] += likely[index] > SURE
            seen[marker.style, marker.number].append(marker)
            markers.append(marker)

    taken = bytearray(len(texts))
    sequences = []
    for last in sorted(markers, key=lambda marker: -marker.value):
        sequence: list[Marker] = []
        link: Marker | None = last
        while link and not taken[link.line]:
            sequence.append(link)
            link = link.previous
        for later, earlier in zip(sequence, [*sequence[1:], *sequence[-1:]], strict=True):
            start = earlier.line if later.line - earlier.line <= NEAR else later.line
            taken[start : later.line + 1] = b"\1" * (later.line + 1 - start)
        if sequence:
            sequences.append(sequence[::-1])
    return sorted(sequences, key=lambda sequence: sequence[0].line)
