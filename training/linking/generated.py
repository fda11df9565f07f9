"""Generated pairs, for the kinds of likeness and difference that the labelled sets have too few of."""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import cast

from extraction.record import Record, issued_in, year_of
from extraction.scripts import is_cyrillic, romanise
from linking.profile import Profile
from training.linking.citing import Fields, cited

_PLACE = ("container-title", "volume", "issue", "page", "DOI", "URL", "ISBN", "publisher", "publisher-place")
_IMPRINT = (*_PLACE, "type", "genre", "institution", "number-of-pages")
_COLUMNS = (
    "Editorial|Preface|Introduction|Editor's comments|Book reviews|Letter from the chair|Guest editors' introduction"
)


class Generator:
    """Makes pairs from real works: two descriptions of one, or one of it and one of an invented near relative."""

    def __init__(self, works: Sequence[Record], seed: int = 0) -> None:
        self.random = Random(seed)
        self.works = [cast(Fields, work) for work in works]
        self.kinds: dict[tuple[bool, str], list[Fields]] = {}
        for work in self.works:
            self.kinds.setdefault((is_cyrillic(work["title"]), self._kind(work)), []).append(work)

    def pairs(self, count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        same = [self._itself] * 16 + [self._preprint, self._retitled, self._venue_renamed, self._column]
        different = (
            [self._other_version] * 4 + [self._sequel] * 3 + [self._next_column, self._namesake, self._neighbour]
        )
        different += [self._reprinted, self._shared_doi, self._same_team]
        for _ in range(count):
            work, match = self.random.choice(self.works), self.random.random() < 0.55
            relative: Callable[[Fields], tuple[Fields, Fields]] = self.random.choice(same if match else different)
            a, b = relative(work)
            careful = not match or a is not b
            yield cited(a, self.random, careful), cited(b, self.random, careful), match

    def translations(self, titles: Sequence[tuple[str, str]], count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        """A Russian article beside its translated citation, its version in a translation journal, or a stablemate."""
        for _ in range(count):
            russian, english = self.random.choice(titles)
            work: Fields = self.random.choice(self.kinds[True, "journal"]) | {"title": russian}
            names = [{part: romanise(text) for part, text in name.items()} for name in work["author"]]
            other = work | {"title": english, "author": names, "container-title": romanise(work["container-title"])}
            chance = self.random.random()
            if chance < 0.3:
                other = self._moved(other, "journal", self.random.choice([0, 0, 1]))
            elif chance < 0.55:
                other = self._later_issue(other) | {"title": self.random.choice(titles)[1]}
            if chance >= 0.55 or ("page" in work and "page" in other):
                work, other = cited(work, self.random, True), cited(other, self.random, True)
                yield work, other, chance >= 0.55

    @staticmethod
    def _kind(work: Fields) -> str:
        return Profile(cast(Record, work)).kind

    def _any(self, like: Fields, kind: str | None = None) -> Fields:
        key = is_cyrillic(like["title"]), self._kind(like) if kind is None else kind
        return self.random.choice(self.kinds.get(key) or self.works)

    @staticmethod
    def _later(work: Fields, years: int) -> Fields:
        return work | {"issued": issued_in((year_of(cast(Record, work)) or 2000) + years)}

    def _moved(self, work: Fields, kind: str, years: int) -> Fields:
        """The work as published somewhere else."""
        host = self._any(work, kind)
        while host.get("container-title", host.get("institution", 0)) == work.get(
            "container-title", work.get("institution", 1)
        ):
            host = self.random.choice(self.works)
        moved = _without(work, *_IMPRINT) | {name: host[name] for name in _IMPRINT if name in host}
        if "container-title" in moved:
            moved["container-title"] = re.sub(r"\b(?:19|20)\d\d\b", "", moved["container-title"])
        return self._later(moved, years)

    def _later_issue(self, work: Fields) -> Fields:
        """The work's place, moved on within its venue."""
        years = (
            self.random.choice([0, 0, 0, 1, 1, 2, 4])
            if "page" in work or "issue" in work
            else self.random.randint(1, 4)
        )
        later = _without(self._later(work, years), "abstract", "URL")
        if "volume" in work:
            later["volume"] = _shifted(work["volume"], years)
        if "issue" in work and (not years or self.random.random() < 0.7):
            later["issue"] = _shifted(work["issue"], self.random.randint(1, 3))
        if "page" in work:
            later["page"] = _shifted(work["page"], self.random.randint(12, 300))
        if "DOI" in work:
            later["DOI"] = _shifted(work["DOI"][:-3], 0) + str(self.random.randint(100, 999))
        return later

    def _reworded(self, work: Fields, changes: int) -> str:
        words, spare = work["title"].split(), self._any(work)["title"].split() + self._any(work)["title"].split()
        for _ in range(changes):
            at = self.random.randint(0, len(words))
            words[at : at + self.random.randint(0, 1)] = [max(self.random.choices(spare, k=2), key=len)]
        return " ".join(words)

    # One work

    def _itself(self, work: Fields) -> tuple[Fields, Fields]:
        return work, work

    def _preprint(self, work: Fields) -> tuple[Fields, Fields]:
        if "container-title" not in work:
            return work, work
        number = f"{self.random.randint(1001, 2412)}.{self.random.randint(10000, 19999)}"
        server = self.random.choice(["arXiv", "CoRR", "bioRxiv", f"arXiv preprint arXiv:{number}"])
        preprint = _without(work, *_IMPRINT) | {"container-title": server}
        return work, self._later(preprint, self.random.choice([0, 0, -1, -1, -2]))

    def _retitled(self, work: Fields) -> tuple[Fields, Fields]:
        """A title quoted from memory, or a manuscript's working title."""
        other = work | {"title": self._reworded(work, 1 + ("page" in work) * self.random.randint(0, 1))}
        return (work, other) if len(work["title"].split()) > 5 else (work, work)

    def _venue_renamed(self, work: Fields) -> tuple[Fields, Fields]:
        """Proceedings go by several names: the conference's, the book's and the series'."""
        if "page" not in work or "container-title" not in work:
            return work, work
        return work, work | {"container-title": self._any(work).get("container-title", "Lecture Notes")}

    def _column(self, work: Fields) -> tuple[Fields, Fields]:
        column = _without(work, "abstract") | {"title": self.random.choice(_COLUMNS.split("|"))}
        return (column, dict(column)) if "volume" in work and "page" in work else (work, work)

    # Two works

    def _other_version(self, work: Fields) -> tuple[Fields, Fields]:
        """A conference paper, report or meeting abstract, and the journal article that it became."""
        kinds = {
            "journal": ["conference", "conference", "report", "journal"],
            "conference": ["journal", "journal", "report", "conference"],
        }
        kind = self.random.choice(kinds.get(self._kind(work), ["journal"]))
        years = self.random.choice([0, 1, 1, 1, 2, 2, 3] if kind != self._kind(work) else [1, 1, 2, 3])
        version = self._moved(work, kind, years)
        if self.random.random() < 0.3:
            version["title"] = self._reworded(work, 1)
        if self.random.random() < 0.3:
            version["author"] = work["author"] + self._any(work)["author"][:1]
        if self.random.random() < 0.7:
            version.pop("abstract", None)
        return work, version

    def _sequel(self, work: Fields) -> tuple[Fields, Fields]:
        """The same team on nearly the same subject."""
        other = (
            self._later_issue(work)
            if self.random.random() < 0.5
            else self._moved(work, "journal", self.random.randint(0, 3))
        )
        title = self._reworded(work, self.random.randint(2, 5) - ("page" in work))
        if self.random.random() < 0.25:
            title = f"{work['title']}: {self._any(work)['title'][:40]}"
            other = other if "page" in work else self._later(other, 1)
        return work, _without(other, "abstract") | {"title": title}

    def _same_team(self, work: Fields) -> tuple[Fields, Fields]:
        other = self._later_issue(work) if "page" in work else _without(work, "DOI", "URL", "ISBN", "abstract")
        return work, other | {"title": self._any(work)["title"] + " revisited"}

    def _next_column(self, work: Fields) -> tuple[Fields, Fields]:
        column = _without(work, "abstract") | {"title": self.random.choice(_COLUMNS.split("|"))}
        later = self._later_issue(column)
        if "issue" in work and "page" in work and self.random.random() < 0.5:
            column["page"] = later["page"] = "1-2"
        return column, later

    def _namesake(self, work: Fields) -> tuple[Fields, Fields]:
        """Other people's work under the same title."""
        other = self._later(self._any(work) | {"issued": work["issued"]}, self.random.randint(0, 5))
        title = " ".join(work["title"].split()[: self.random.randint(2, 8)])
        return work | {"title": title}, other | {"title": title}

    def _neighbour(self, work: Fields) -> tuple[Fields, Fields]:
        """Another item of the same issue; short ones share a page."""
        other = self._any(work)
        page = {"page": _shifted(work["page"], self.random.choice([0, 1, 9, 20]))} if "page" in work else {}
        return work, _without(work, "DOI", "URL", "abstract") | {
            "title": other["title"],
            "author": other["author"],
        } | page

    def _reprinted(self, work: Fields) -> tuple[Fields, Fields]:
        """A book's next edition, or an article's later namesake in the same journal."""
        if "volume" in work and "page" in work:
            return work, self._later_issue(work)
        book = self._any(work, "book")
        return book, self._later(_without(book, "DOI", "ISBN", "number-of-pages"), self.random.randint(2, 15))

    def _shared_doi(self, work: Fields) -> tuple[Fields, Fields]:
        """Chapters under their book's DOI, or a DOI copied from another reference."""
        work = work | {"DOI": work.get("DOI", "10.5555/book.1")}
        other = self._neighbour(work)[1] if self.random.random() < 0.5 else self._any(work)
        return work, other | {"DOI": work["DOI"]}


def _without(work: Fields, *names: str) -> Fields:
    return {name: value for name, value in work.items() if name not in names}


def _shifted(text: str, by: int) -> str:
    return re.sub(r"\d+", lambda number: str(int(number[0]) + by), text)
