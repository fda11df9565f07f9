"""Generated pairs of records as bibliographic databases export them: meeting abstracts, trials, papers in press."""

from collections.abc import Callable, Iterator
from functools import cached_property

from training.linking.citing import Fields, cited
from training.linking.generated import Generator, without

_OWN = ("DOI", "URL", "abstract")
_PLACE = ("volume", "issue", "page")


class DatabaseGenerator(Generator):
    """A database copies a title from the publisher, so a changed word tells more here than in a citation."""

    @cached_property
    def abstracts(self) -> list[str]:
        return [work["abstract"] for work in self.works if len(work.get("abstract", "")) > 400]

    def exports(self, count: int) -> Iterator[tuple[Fields, Fields, bool]]:
        articles = [
            work
            for work in self.kinds[False, "journal"] + self.kinds.get((True, "journal"), [])
            if work.keys() >= {"container-title", "volume", "page"} and len(work["title"].split()) > 5
        ]
        kinds: list[tuple[Callable[[Fields], tuple[Fields, Fields]], int, bool]] = [
            (self._one_abstract, 4, True),
            (self._in_press, 3, True),
            (self._names_reversed, 1, True),
            (self._other_language, 1, True),
            (self._two_abstracts, 6, False),
            (self._other_arm, 2, False),
            (self._templated, 2, False),
            (self._bare_topic, 1, False),
            (self._other_journal, 1, False),
        ]
        for relative, _, same in self.random.choices(kinds, [kind[1] for kind in kinds], k=count):
            a, b = relative(self.random.choice(articles))
            yield self._exported(a), self._exported(b), same

    def _exported(self, work: Fields) -> Fields:
        """Never a printed string, and never without the work's title and abstract."""
        while True:
            record = cited(work, self.random, vague=False, slips=False)
            if "title" in record:
                return record | ({"abstract": work["abstract"]} if "abstract" in work else {})

    def _abstract(self, work: Fields, page: int) -> Fields:
        pages = self.random.choice([f"{page}", f"{page}-{page}", f"{page}-{page + 1}"])
        return without(work, *_OWN) | {"page": pages}

    def _swapped(self, title: str, like: Fields) -> str:
        """The title with one telling word replaced."""
        words = title.split()
        at = max(self.random.sample(range(len(words)), 3), key=lambda at: len(words[at]))
        spare = [word for word in self._any(like)["title"].split() if len(word) > 3 and word not in words]
        words[at] = self.random.choice(spare or ["children"])
        return " ".join(words)

    # One work

    def _one_abstract(self, work: Fields) -> tuple[Fields, Fields]:
        page = self.random.randint(2, 2500)
        other = self._abstract(work, page)
        return self._abstract(work, page), without(other, *_PLACE) if self.random.random() < 0.3 else other

    def _in_press(self, work: Fields) -> tuple[Fields, Fields]:
        """Online before it has an issue, and paged from 1 if at all."""
        early = self._later(without(work, *_PLACE), self.random.choice([0, 0, -1, -1, -1, -2]))
        return work, early | ({"page": f"1-{self.random.randint(4, 25)}"} if self.random.random() < 0.6 else {})

    def _names_reversed(self, work: Fields) -> tuple[Fields, Fields]:
        """Given names taken for family names."""
        names = [
            {"family": name["given"].split()[0], "given": name["family"][0]} if len(name.get("given", "")) > 5 else name
            for name in work["author"]
        ]
        return work, without(work, *_OWN, *self.random.choice([(), _PLACE])) | {"author": names}

    def _other_language(self, work: Fields) -> tuple[Fields, Fields]:
        """One database has the original title and another its translation; the abstract is the same."""
        first = self.random.randint(2, 900)
        pages = f"{first}-{first + self.random.randint(4, 30)}"
        work = work | {"page": pages, "abstract": self.random.choice(self.abstracts)}
        return work, work | {"title": self._any(work)["title"]}

    # Two works

    def _two_abstracts(self, work: Fields) -> tuple[Fields, Fields]:
        """One group's abstracts at a meeting, which share a page, many words and most authors."""
        page = self.random.randint(2, 2500)
        team = work["author"] + self._any(work)["author"]
        others = [name for name in team[1:] if self.random.random() < 0.7] + self._any(work)["author"][:2] + team[:1]
        if self.random.random() < 0.25:
            others.reverse()  # the same first author
        title = self._reworded(work | {"title": self._swapped(work["title"], work)}, self.random.randint(1, 5))
        other = work | {"title": title, "author": others}
        return self._abstract(work | {"author": team}, page), self._abstract(other, page)

    def _other_arm(self, work: Fields) -> tuple[Fields, Fields]:
        """One sponsor's entries in a register of trials, for two drugs or kinds of patient."""
        entry = {"title": work["title"], "issued": work["issued"], "author": [self.random.choice(self.organisations)]}
        return entry, entry | {"title": self._swapped(work["title"], work)}

    def _templated(self, work: Fields) -> tuple[Fields, Fields]:
        """Papers written to one pattern: the same pages of another issue, and abstracts that are half the same."""
        first, second, third = (self.random.choice(self.abstracts).split()[:60] for _ in range(3))
        work = without(work, *_OWN) | {"issue": "1", "abstract": " ".join(first + second[:30])}
        other = {"issue": "2", "title": self._any(work)["title"], "abstract": " ".join(first + third[:30])}
        return work, work | other

    def _bare_topic(self, work: Fields) -> tuple[Fields, Fields]:
        """An unsigned notice under the name of a drug or product, and a paper about it."""
        return work, {"title": " ".join(work["title"].split()[: self.random.randint(1, 2)]), "issued": work["issued"]}

    def _other_journal(self, work: Fields) -> tuple[Fields, Fields]:
        """A review and its shorter version in another journal."""
        version = without(self._moved(work, "journal", 0), *_OWN, *self.random.choice([("page",), ("volume", "page")]))
        return work | {"title": f"{work['title']}: {self._any(work)['title'][:50]}"}, version
