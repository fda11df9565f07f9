"""Makes from a real abstract its clones, and its siblings: other studies that are written in the same words."""

import random
from collections.abc import Iterator, Sequence

from linking.similarity.texts import Terms, Text

CLAUSE = 6  # terms


class Rewriter:
    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts, self.chance = texts, random.Random(0)

    def examples(self, text: Text) -> Iterator[tuple[Text, Text, bool]]:
        """Pairs of texts, and whether they are clones."""
        numbered = self._numbered(text) if self.chance.random() < 0.3 else text
        yield numbered, self._clone(numbered), True
        yield numbered, self._copy(numbered), True
        yield text, self._next_study(text), False
        yield numbered, self._other_subject(numbered), False
        if self.chance.random() < 0.5:
            yield self._numbered(text), self._numbered(self._reworded_text(text, self.chance.uniform(0.1, 0.5))), False

    def _copy(self, text: Text) -> Text:
        """Barely touched, though perhaps under a new title, cut short or run on into the body."""
        abstract = self._reworded(text.abstract, self.chance.uniform(0, 0.1))
        if self.chance.random() < 0.3:
            abstract = abstract[: int(len(abstract) * self.chance.uniform(0.4, 1))]
        elif self.chance.random() < 0.3:
            abstract += self._foreign(self.chance.randrange(len(abstract)))
        titles = [text.title, self._retitled(text), self.chance.choice(self.texts).title]
        (title,) = self.chance.choices(titles, [6, 3, 1])
        return Text(title + (self._number(),) * (self.chance.random() < 0.1), abstract)

    def _clone(self, text: Text) -> Text:
        """Abridged or extended, and reworded throughout."""
        dropped, added = self.chance.uniform(0, 0.45), self.chance.uniform(0, 0.2)
        abstract: Terms = ()
        for start in range(0, len(text.abstract), CLAUSE):
            abstract += text.abstract[start : start + CLAUSE] * (self.chance.random() > dropped)
            abstract += self._foreign(CLAUSE) * (self.chance.random() < added)
        title = self._retitled(text) if self.chance.random() < 0.6 else text.title
        return Text(title, self._reworded(abstract, self.chance.uniform(0.05, 0.35)))

    def _next_study(self, text: Text) -> Text:
        """The same opening and field, with another method and other findings."""
        cut = int(len(text.abstract) * self.chance.uniform(0.1, 0.55))
        opening = self._reworded(text.abstract[:cut], self.chance.uniform(0, 0.4))
        findings = self._reworded(text.abstract[cut:], self.chance.uniform(0.55, 0.9))
        findings = findings[: int(len(findings) * self.chance.uniform(0.5, 1))]
        return Text(self._reworded(text.title, self.chance.uniform(0.3, 0.9)), opening + findings)

    def _other_subject(self, text: Text) -> Text:
        """The same frame, filled with another subject and other figures."""
        rate = self.chance.uniform(0.35, 0.9)
        swaps = {term: self._foreign(1)[0] for term in text.title if self.chance.random() < rate}
        swaps |= {term: self._number() for term in text.terms if not term.isalpha() and self.chance.random() < 0.7}
        title, abstract = (tuple(swaps.get(term, term) for term in part) for part in text)
        return Text(title, self._reworded(abstract, self.chance.uniform(0.15, 0.55)))

    def _numbered(self, text: Text) -> Text:
        """As one of a series, with its year and its results."""
        year, results = self._number(), tuple(self._number() for _ in range(self.chance.randrange(4)))
        return Text(text.title + (year,) * (self.chance.random() < 0.7), (year, *text.abstract, *results))

    def _retitled(self, text: Text) -> Terms:
        kept = tuple(term for term in text.title if self.chance.random() < 0.6)
        return kept + tuple(self.chance.sample(text.abstract, 3)) + self._foreign(self.chance.randrange(3))

    def _reworded_text(self, text: Text, rate: float) -> Text:
        return Text(self._reworded(text.title, rate / 2), self._reworded(text.abstract, rate))

    def _reworded(self, terms: Terms, rate: float) -> Terms:
        """Some words give way to others, of the text's own or not."""
        return tuple(
            self.chance.choice(terms if self.chance.random() < 0.25 else self._foreign(CLAUSE))
            if self.chance.random() < rate
            else term
            for term in terms
        )

    def _foreign(self, length: int) -> Terms:
        terms = self.chance.choice(self.texts).abstract
        start = self.chance.randrange(max(len(terms) - length, 1))
        return terms[start : start + length]

    def _number(self) -> str:
        return str(self.chance.randrange(3000))
