"""Turns the verdicts on single lines into lists of entries."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

import numpy as np

from extraction.bibliography.alphabet import carries_on, is_alphabetical
from extraction.bibliography.classifier import Verdicts, probability
from extraction.bibliography.entries import DATED, Entry, ReferenceList
from extraction.bibliography.layout import directly_below, entry_starts, line_pitch, same_column
from extraction.bibliography.numbering import Marker, find_sequences
from extraction.bibliography.subheadings import without_subheadings
from extraction.cleaning import join_lines, keeps_paragraphs
from extraction.lines import Line

LONGEST_ENTRY = 25  # lines
SIZE_TOLERANCE = 0.7
DOUBTFUL = 2.0  # log-odds
LONGEST_BACK_MATTER = 100  # entries
BULLETS = "•▪■●◦·\uf0b7"
BULLET_OR_KEY = re.compile(
    rf"[{BULLETS}]|\[(?!CrossRef|PubMed|Internet|Элек)(?:\S{{2,20}}|[^\]]{{2,40}}\d\d[a-z]?)\](?![.,;:])"
)
IDENTIFIER = re.compile(
    r"\W?(?:https?:|www\.|doi\b|url\b|pmid|available|retrieved|режим доступа|электронный рес|10\.\d{4})", re.I
)


class ListFinder:
    def __init__(self, lines: Sequence[Line], verdicts: Verdicts) -> None:
        self.lines = lines
        self.verdicts = verdicts
        self.paragraphs = keeps_paragraphs(lines)
        self.likely = probability(verdicts.in_list)
        self.free = verdicts.listed.copy()  # the listed lines that no numbered entry has taken
        self.marked: set[int] = set()  # the lines that open a numbered entry

    def _heading_above(self, index: int) -> str:
        above = range(index - 1, max(index - 4, -1), -1)
        return next((self.lines[place].text for place in above if self.verdicts.list_heading[place]), "")

    def _entry(self, indices: list[int], pitch: float, marker: Marker | None = None) -> Entry:
        rows = [self.lines[index] for index in indices]
        own = without_subheadings(rows, pitch)
        rows, indices = rows[own], indices[own]
        texts = [row.text for row in rows]
        texts[0] = texts[0][marker.length :] if marker else texts[0].lstrip(f"{BULLETS} ")
        return Entry(join_lines(texts, rows), indices, marker.number if marker else None)

    def _continues(self, last: int, index: int, pitch: float, size: float, before_next: bool) -> bool:
        """Whether a line carries on the entry whose latest line is `last`."""
        above, line, verdicts = self.lines[last], self.lines[index], self.verdicts
        unfinished = not above.text.endswith(".") or bool(IDENTIFIER.match(line.text)) or line.text[0].islower()
        adjacent = index == last + 1 and directly_below(above, line, pitch)
        if verdicts.list_heading[index] or (verdicts.other_heading[index] and not (adjacent and before_next)):
            return False
        if self.paragraphs:
            is_link = bool(IDENTIFIER.match(line.text))
            if is_link and IDENTIFIER.match(above.text):
                return False
            both_whole = DATED.search(above.text) and DATED.search(line.text)
            is_rest = is_link or (not both_whole and (line.text[0].islower() or above.text[-1] in ",-:"))
            return index == last + 1 and (len(above.text) < 8 or (is_rest and verdicts.opens_entry[index] < 1))
        if adjacent and (before_next or len(above.text) < 8):
            return True
        if abs(line.size - size) > SIZE_TOLERANCE and not (adjacent and IDENTIFIER.match(line.text)):
            return False
        if adjacent:
            is_rest = verdicts.citation_like[index] > 1 and verdicts.opens_entry[index] < 0
            return bool(verdicts.listed[index] or is_rest or (unfinished and line.right))
        if line.right and same_column(above, line) and not before_next:
            return bool(IDENTIFIER.match(line.text))
        return bool(verdicts.listed[index]) or (before_next and unfinished)

    def _numbered_entries(self, sequence: list[Marker]) -> Iterator[Entry]:
        sample = [line for marker in sequence[:40] for line in self.lines[marker.line : marker.line + 2]]
        pitch, size = line_pitch(sample), median(line.size for line in sample)
        stops = [marker.line for marker in sequence[1:]]
        for marker, stop in zip(sequence, [*stops, None], strict=True):
            kept = [marker.line]
            for index in range(marker.line + 1, stop or min(marker.line + LONGEST_ENTRY, len(self.lines))):
                if stop is None and (index in self.marked or index > kept[-1] + 1 or self._opens_another(index)):
                    break
                near = stop is not None and (stop - index <= 4 or stop - marker.line <= 10)
                if index not in self.marked and self._continues(kept[-1], index, pitch, size, near):
                    kept.append(index)
            self.free[marker.line : kept[-1] + 1] = False
            yield self._entry(kept, pitch, marker)

    def _opens_another(self, index: int) -> bool:
        above = self.lines[index - 1]
        return self.verdicts.opens_entry[index] > 2 and above.text.endswith(".")

    def _is_list(self, sequence: list[Marker]) -> bool:
        if len(sequence) == 1 and sequence[0].number > 1:  # most are such strays
            return False
        starts = [marker.line for marker in sequence]
        likely = float(self.likely[starts].mean())
        citation_like = float(self.verdicts.citation_like[starts].mean())
        if sequence[0].number <= 1 and self._heading_above(starts[0]):
            return likely > 0.3 or citation_like > 0
        ends_document = starts[-1] >= len(self.lines) - 3
        if sequence[0].number <= 1 and len(sequence) >= 3 and citation_like > (0 if ends_document else 2.5):
            return True
        opening = float(probability(self.verdicts.opens_entry[starts]).mean())
        return len(sequence) >= 2 and likely > 0.5 and opening > 0.4

    def _trimmed(self, sequence: list[Marker]) -> list[Marker]:
        """A number in a formula or an enumeration nearby may happen to extend the count at either end."""

        def is_stray(marker: Marker) -> bool:
            own = slice(marker.line, marker.line + 2)
            return bool(self.verdicts.in_list[marker.line] < 0 and self.verdicts.citation_like[own].mean() < -DOUBTFUL)

        start, stop = 0, len(sequence)
        for at, (marker, following) in enumerate(pairwise(sequence[:4])):
            heading_between = self.verdicts.list_heading[marker.line : following.line].any()
            if not self.verdicts.listed[marker.line] and (marker.number == 0 or heading_between):
                start = at + 1
        while stop > start + 1 and is_stray(sequence[stop - 1]):
            stop -= 1
        return sequence[start:stop]

    def _fills_gap(self, marker: Marker, numbers: set[tuple[str, int]]) -> bool:
        """A lone entry that is stored out of its place."""
        is_sure = self.verdicts.listed[marker.line] and self.verdicts.opens_entry[marker.line] > 2
        return is_sure and (marker.style, marker.number) not in numbers and (marker.style, marker.number - 1) in numbers

    def _numbered_lists(self) -> list[ReferenceList]:
        texts = [line.text for line in self.lines]
        likely = np.maximum(self.likely, probability(self.verdicts.citation_like - 4))
        found = [self._trimmed(each) for each in find_sequences(texts, likely, probability(self.verdicts.opens_entry))]
        judged = [(sequence, self._is_list(sequence)) for sequence in found]
        numbers = {(each.style, each.number) for sequence, is_list in judged if is_list for each in sequence}
        sequences = [sequence for sequence, is_list in judged if is_list or self._fills_gap(sequence[0], numbers)]
        self.marked = {marker.line for sequence in sequences for marker in sequence}
        lists: list[ReferenceList] = []
        for sequence in sequences:
            entries = [entry for entry in self._numbered_entries(sequence) if entry.text]
            taken = {entry.number for entry in lists[-1].entries} if lists else set()
            # Columns may be stored out of order.
            if lists and lists[-1].style == sequence[0].style and taken.isdisjoint(m.number for m in sequence):
                lists[-1].entries = sorted(lists[-1].entries + entries, key=lambda entry: entry.number or 0)
                lists[-1].heading = lists[-1].heading or self._heading_above(sequence[0].line)
            else:
                lists.append(ReferenceList(entries, sequence[0].style, self._heading_above(sequence[0].line)))
        return lists

    def _free_runs(self) -> Iterator[list[int]]:
        for _, run in groupby(enumerate(np.flatnonzero(self.free).tolist()), lambda pair: pair[1] - pair[0]):
            yield [index for _, index in run]

    def _unnumbered_groups(self) -> list[list[int]]:
        """The lines of each unnumbered list, which figures, tables and notes may interrupt."""
        groups: list[list[int]] = []
        for run in self._free_runs():
            heading = self._heading_above(run[0])
            if groups and not heading and self._resumes(groups[-1], run):
                groups[-1] += run
            elif heading or (len(run) >= (3 if self.paragraphs else 5) and self.likely[run].mean() > 0.8):
                groups.append(run)
        return groups

    def _resumes(self, group: list[int], run: list[int]) -> bool:
        before, after = self.lines[group[-1]], self.lines[run[0]]
        sizes = [median(self.lines[index].size for index in part) for part in (group[-30:], run)]
        near = after.page - before.page <= 1 if after.right else run[0] - group[-1] <= 12
        return near and abs(sizes[0] - sizes[1]) <= SIZE_TOLERANCE and (len(run) >= 4 or run[0] - group[-1] <= 4)

    def _unnumbered_list(self, group: list[int]) -> ReferenceList:
        size = median(self.lines[index].size for index in group)
        pitch = line_pitch([self.lines[index] for index in group])
        kept: list[int] = []
        for index in group:
            line = self.lines[index]
            adjacent = bool(kept) and directly_below(self.lines[kept[-1]], line, pitch)
            if abs(line.size - size) <= SIZE_TOLERANCE or adjacent:
                kept.append(index)
        if not kept:
            return ReferenceList()
        keyed = [at for at, index in enumerate(kept) if BULLET_OR_KEY.match(self.lines[index].text)]
        if keyed[:1] == [0] and len(keyed) >= max(2, len(kept) / 10):
            starts = keyed
        elif self.paragraphs:
            starts = [
                0,
                *(at for at in range(1, len(kept)) if not self._continues(kept[at - 1], kept[at], 0, 0, False)),
            ]
        else:
            by_text = self.verdicts.opens_entry[kept] + 8 * self.verdicts.other_heading[kept]
            starts = entry_starts([self.lines[index] for index in kept], by_text)
        entries = [self._entry(kept[start:stop], pitch) for start, stop in pairwise([*starts, len(kept)])]
        return ReferenceList(entries, "", self._heading_above(group[0]))

    def _without_back_matter(self, entries: list[Entry]) -> list[Entry]:
        """Authors' notes and publishers' lists look like references, but follow a doubtful line and break the order."""
        texts = [entry.text for entry in entries]
        for at in range(max(1, len(entries) - LONGEST_BACK_MATTER), len(entries)):
            doubtful = self.verdicts.in_list[entries[at - 1].lines[-1] + 1 : entries[at].lines[0] + 2] < DOUBTFUL
            if doubtful.any() and not carries_on(texts[:at], texts[at:]) and is_alphabetical(texts[:at][-50:]):
                rest = [index for entry in entries[at:] for index in entry.lines]
                if not (is_alphabetical(texts[at:]) and self.verdicts.in_list[rest].mean() > 2 * DOUBTFUL):
                    return entries[:at]
        return entries

    def _is_citation(self, entry: Entry) -> bool:
        needed = -2.5 if DATED.search(entry.text) else 2
        return len(entry.text) >= 15 and float(self.verdicts.citation_like[entry.lines].mean()) > needed

    def _is_convincing(self, found: ReferenceList) -> bool:
        dated = sum(bool(DATED.search(entry.text)) for entry in found.entries) / len(found.entries)
        citation_like = self.verdicts.citation_like[[index for entry in found.entries for index in entry.lines]].mean()
        if found.heading:
            return bool(citation_like > (-3 if dated > 0.5 else -1))
        if found.style:
            return bool(dated >= 0.5 and citation_like > 0)
        return bool(len(found.entries) >= 3 and dated >= 0.8 and citation_like > 1.5)

    def lists(self) -> list[ReferenceList]:
        found = self._numbered_lists()
        for each in map(self._unnumbered_list, self._unnumbered_groups()):
            each.entries = self._without_back_matter(list(filter(self._is_citation, each.entries)))
            found.append(each)
        return list(filter(self._is_convincing, _in_order(found)))

    def all_lists(self) -> list[ReferenceList]:
        """For lines known to be references: no run of them is too short to count."""
        return _in_order([*self._numbered_lists(), *map(self._unnumbered_list, self._free_runs())])


def _in_order(lists: list[ReferenceList]) -> list[ReferenceList]:
    return sorted((each for each in lists if each.entries), key=lambda each: each.first_line)
