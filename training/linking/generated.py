"""Generated pairs, for the kinds of likeness and difference that the labelled sets have too few of."""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import cast
from zlib import crc32

from extraction.record import Record, issued_in, year_of
from extraction.scripts import is_cyrillic, romanise
from linking.profile import Profile
from training.linking.citing import Fields, cited, printed

_PLACE = ("container-title", "volume", "issue", "page", "DOI", "URL", "ISBN", "publisher", "publisher-place")
_IMPRINT = (*_PLACE, "type", "genre", "institution", "number-of-pages")
_COLUMNS = (
    "Editorial|Preface|Introduction|Editor's comments|Book reviews|Letter from the chair|Guest editors' introduction"
)
_STRAY_LINES = (
    "References|Abstract|Introduction|Research Article|Accepted manuscript|This page is intentionally left blank"
)


class Generator:
    """Makes pairs from real works: two descriptions of one, or one of it and one of an invented near relative."""

    def __init__(self, works: Sequence[Record], seed: int = 0) -> None:
        self.random = Random(seed)
        self.works = [cast(Fields, work) for work in works]
        self.organisations = [name for work in self.works for name in work["author"] if " " in name.get("literal", "")]
        self.kinds: dict[tuple[bool, str], list[Fields]] = {}
        for work in self.works:
            self.kinds.setdefault((is_cyrillic(work["title"]), self._kind(work)), []).append(work)

    def pairs(self, count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        Relative = Callable[[Fields], tuple[Fields, Fields]]
        # Each kind with how often it is made, whether it is one work, and whether it stays clear when cited vaguely.
        kinds: list[tuple[Relative, int, bool, bool]] = [
            (self._itself, 44, True, True),
            (self._preprint, 3, True, False),
            (self._report, 5, True, False),
            (self._misdated, 2, True, False),
            (self._retitled, 2, True, False),
            (self._venue_renamed, 2, True, False),
            (self._column, 2, True, False),
            (self._other_version, 14, False, False),
            (self._next_column, 5, False, False),
            (self._reprinted, 4, False, False),
            (self._sequel, 10, False, False),
            (self._same_team, 5, False, True),
            (self._namesake, 5, False, True),
            (self._neighbour, 3, False, False),
            (self._companion, 2, False, False),
            (self._letter, 2, False, False),
            (self._shared_doi, 2, False, False),
        ]
        for relative, _, same, vague in self.random.choices(kinds, [kind[1] for kind in kinds], k=count):
            a, b = relative(self.random.choice(self.works))
            yield cited(a, self.random, vague, vague), cited(b, self.random, vague, vague), same

    def near_misses(self, pairs: Sequence[tuple[Record, Record]]) -> Iterator[tuple[Fields, Fields, bool]]:
        """Real works with like titles, cited as vaguely as others are."""
        for a, b in pairs:
            yield cited(dict(a), self.random), cited(dict(b), self.random), False

    def reissued_reports(self, count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        """A report is revised under its old number, and then cited with the year after its own or its paper's."""
        for work in self.random.choices(self.kinds[False, "conference"] + self.kinds[False, "journal"], k=count):
            report = self._moved(work, "report", 0)
            first, reissue = self.random.choice([work, report]), self._later(report, 1)
            yield cited(first, self.random, False, False), cited(reissue, self.random, False, False), True

    def corporate(self, count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        """Reports and web pages of one organisation: cited twice, or beside another, or beside next year's."""
        for _ in range(count):
            body, year = self.random.choice(self.organisations)["literal"], self.random.randint(1990, 2024)
            title, other = (
                " ".join(work["title"].split()[: self.random.randint(3, 14)])
                for work in self.random.sample(self.works, 2)
            )
            chance = self.random.random()
            if chance < 0.15:
                other, later = title, year + self.random.choice([1, 1, 2])
            else:
                other, later = (title, year) if chance < 0.55 else (other, year + self.random.choice([0, 0, 0, 1]))
            place = self._any(self.works[0], "book").get("publisher-place", "Geneva")
            a, b = self._grey(body, title, year, place), self._grey(body, other, later, place)
            if chance >= 0.15 or ("issued" in a and "issued" in b):
                yield {"raw": printed(a, self.random)}, {"raw": printed(b, self.random)}, 0.15 <= chance < 0.55

    def _grey(self, body: str, title: str, year: int, place: str) -> Fields:
        acronym = "".join(filter(str.isupper, body)) or body
        name = self.random.choice([body, body, body, acronym, f"{body} ({acronym})"])
        folder = self.random.choice(["docs", "publications", "en", "files"])
        address = f"http://www.{acronym.lower()}.org/{folder}/{crc32(title.encode()) + year}.pdf"
        optional = {"issued": issued_in(year), "publisher": body, "publisher-place": place, "URL": address}
        kept = {
            field: value
            for field, value in optional.items()
            if self.random.random() < (0.9 if field == "issued" else 0.5)
        }
        return kept | {"author": [{"literal": name}], "title": title}

    def headers(self, count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        """What is read from two files when little but the abstract can be trusted."""
        papers = [work for work in self.works if len(work.get("abstract", "")) > 400]
        for _ in range(count):
            work, other = self.random.sample(papers, 2)
            stray = self.random.choice([*_STRAY_LINES.split("|"), *[self._any(other)["title"]] * 4])
            title = self.random.choice([work["title"], work["title"], stray, f"{stray} {work['title']}"])
            if same := self.random.random() < 0.5:
                other = work if self.random.random() < 0.7 else self._later(work, self.random.randint(1, 2))
                work = work | {"title": title}
            elif self.random.random() < 0.7:
                notice = " ".join(self.random.choice(papers)["abstract"].split()[: self.random.choice([0, 0, 15, 30])])
                work, other = (paper | {"abstract": f"{notice} {paper['abstract']}"} for paper in (work, other))
                work, other = work | {"title": stray}, other | {"title": stray}
            else:
                work, other = (
                    work | {"title": f"{stray} {work['title']}"},
                    other | {"title": f"{stray} {other['title']}"},
                )
            yield self._header(work), self._header(other), same

    def _header(self, work: Fields) -> Fields:
        words = work["abstract"].split()
        loss = self.random.choice([0, 0, 0.05, 0.2, 0.35])
        kept = [word for word in words[: self.random.choice([50, 100, 500])] if self.random.random() >= loss]
        kept += self.random.choice(self.works)["title"].split() * (loss > 0)
        fields = {name: work[name] for name in ("author", "issued") if self.random.random() < 0.4}
        return fields | {"title": work["title"], "abstract": " ".join(kept)}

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
                work, other = cited(work, self.random, False, False), cited(other, self.random, False, False)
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
        moved = without(work, *_IMPRINT) | {name: host[name] for name in _IMPRINT if name in host}
        if "container-title" in moved:
            moved["container-title"] = re.sub(r"\b(?:19|20)\d\d\b", "", moved["container-title"])
        return self._later(moved, years)

    def _later_issue(self, work: Fields, least_years: int = 0) -> Fields:
        """The work's place, moved on within its venue."""
        years = max(least_years, self.random.choice([0, 0, 0, 1, 1, 2, 4]), "page" not in work and "issue" not in work)
        later = without(self._later(work, years), "abstract", "URL")
        if "volume" in work:
            later["volume"] = _shifted(work["volume"], years * self.random.choice([1, 1, 2]))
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
        preprint = without(work, *_IMPRINT) | {"container-title": server}
        return work, self._later(preprint, self.random.choice([0, 0, -1, -1, -2]))

    def _report(self, work: Fields) -> tuple[Fields, Fields]:
        """A technical report of about the same time is the paper's preprint."""
        if self._kind(work) not in ("journal", "conference"):
            return work, work
        return work, self._moved(work, "report", self.random.choice([0, 0, -1]))

    def _misdated(self, work: Fields) -> tuple[Fields, Fields]:
        """A book's copyright year is often not the year that it came out."""
        book = self._any(work, "book")
        return book, self._later(book, 1)

    def _retitled(self, work: Fields) -> tuple[Fields, Fields]:
        """A title quoted from memory, or a manuscript's working title."""
        other = work | {"title": self._reworded(work, self.random.randint(1, 2))}
        return (work, other) if len(work["title"].split()) > 5 and "page" in work else (work, work)

    def _venue_renamed(self, work: Fields) -> tuple[Fields, Fields]:
        """Proceedings go by several names: the conference's, the book's and the series'."""
        if "page" not in work or "container-title" not in work:
            return work, work
        return work, work | {"container-title": self._any(work).get("container-title", "Lecture Notes")}

    def _column(self, work: Fields) -> tuple[Fields, Fields]:
        column = without(work, "abstract") | {"title": self.random.choice(_COLUMNS.split("|"))}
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
        if self.random.random() < 0.4 and kind == "journal" and "volume" in work and "page" in work:
            years = 0
        if "report" in (kind, self._kind(work)):
            years = self.random.randint(2, 4)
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
        if self.random.random() < 0.2:  # the same study of another substance, place or kind of patient
            words = work["title"].split()
            longest = max(self._any(work)["title"].split(), key=len)
            title = " ".join(longest if word == max(words, key=len) else word for word in words) + " study" * (
                longest in words
            )
        elif self.random.random() < 0.25:
            title = f"{work['title']}: {self._any(work)['title'][:40]}"
            other = other if "page" in work else self._later(other, 1)
        return work, without(other, "abstract") | {"title": title}

    def _same_team(self, work: Fields) -> tuple[Fields, Fields]:
        other = self._later_issue(work) if "page" in work else without(work, "DOI", "URL", "ISBN", "abstract")
        if self.random.random() < 0.5:
            other = self._moved(work, self.random.choice(["journal", "book"]), self.random.choice([0, 0, 1]))
        elif self.random.random() < 0.3:  # two abstracts on one page
            other = without(work, "DOI", "URL", "ISBN", "abstract")
        titles = (self._any(work)["title"] for _ in range(5))
        return work, other | {"title": next((title for title in titles if title != work["title"]), "Annual report")}

    def _next_column(self, work: Fields) -> tuple[Fields, Fields]:
        column = without(work, "abstract", "DOI") | {"title": self.random.choice(_COLUMNS.split("|"))}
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
        return work, without(work, "DOI", "URL", "abstract") | {
            "title": other["title"],
            "author": other["author"],
        } | page

    def _companion(self, work: Fields) -> tuple[Fields, Fields]:
        """One team's two abstracts at a meeting, side by side and with different first authors."""
        other = without(work, "DOI", "URL", "abstract") | {"title": self._reworded(work, self.random.randint(4, 7))}
        return work, other | {"author": self._any(work)["author"][:1] + work["author"]}

    def _letter(self, work: Fields) -> tuple[Fields, Fields]:
        """Letters about a paper, and the answer to them, stand side by side under its title."""
        return work, self._neighbour(work)[1] | {"title": work["title"] + self.random.choice(["", " Response"])}

    def _reprinted(self, work: Fields) -> tuple[Fields, Fields]:
        """A book's next edition, or an article's later namesake in the same journal."""
        if "volume" in work and "page" in work:
            return work, self._later_issue(work, 1)
        book = self._any(work, "book")
        return book, self._later(without(book, "DOI", "ISBN", "number-of-pages"), self.random.randint(2, 15))

    def _shared_doi(self, work: Fields) -> tuple[Fields, Fields]:
        """Chapters under their book's DOI, or a DOI copied from another reference."""
        work = work | {"DOI": work.get("DOI", "10.5555/book.1")}
        other = self._neighbour(work)[1] if self.random.random() < 0.5 else self._any(work)
        return work, other | {"DOI": work["DOI"]}


def without(work: Fields, *names: str) -> Fields:
    return {name: value for name, value in work.items() if name not in names}


def _shifted(text: str, by: int) -> str:
    return re.sub(r"\d+", lambda number: str(int(number[0]) + by), text)
