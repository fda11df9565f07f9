"""Choosing a work's subjects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extraction.keywords.matching import TermIndex
from extraction.record import Record
from portal.search.entries import abstracts_of, keywords_of, titles_of
from portal.thesaurus.models import Subject, Thesaurus
from portal.thesaurus.terms import telling_terms

TOP_TERMS = 10  # of each thesaurus
ABSTRACT_WEIGHT = 3  # an occurrence there counts as so many in the text
LEAST_WEIGHT = 2  # one passing mention in a text makes no subject

_CODE = re.compile(r"(?<![(\d.=-])\d[\d.']*")


class Indexer:
    """All thesauri, in the form that matching needs."""

    def __init__(self) -> None:
        self._parent: dict[int, int | None] = {}
        self._thesaurus: dict[int, int] = {}
        self._coded: dict[str, dict[str, int]] = defaultdict(dict)  # field -> code -> subject
        fields = dict(Thesaurus.objects.values_list("id", "codes"))
        thesauri = defaultdict(list)
        for subject in Subject.objects.defer("definition", "usage"):
            self._parent[subject.id], self._thesaurus[subject.id] = subject.parent_id, subject.thesaurus_id
            thesauri[subject.thesaurus_id].append(subject)
            if subject.code and (field := fields.get(subject.thesaurus_id)):
                self._coded[field][subject.code] = subject.id
        self._terms = TermIndex(term for subjects in thesauri.values() for term in telling_terms(subjects))

    def subjects(self, record: Record, texts: Sequence[str]) -> dict[int, bool]:
        """Each subject that a work is under, and whether it is one of the work's own."""
        own = {*self._by_code(record), *self._top_terms(record, texts)}
        return {above: False for subject in own for above in self._above(subject)} | dict.fromkeys(own, True)

    def _top_terms(self, record: Record, texts: Sequence[str]) -> Iterator[int]:
        """Terms of the title and keywords come first, then the most frequent."""
        titles = titles_of(record) if "title" in record else []  # a raw citation is mostly names
        headline = {sign.subject for sign in self._terms.count(" . ".join([*titles, *keywords_of(record)]))}
        weights: Counter[int] = Counter()
        for text in texts:
            weights |= self._count(text)  # two copies of a file count once
        for subject, count in self._count(" . ".join(abstracts_of(record))).items():
            weights[subject] += ABSTRACT_WEIGHT * count
        candidates = {*headline, *(subject for subject, weight in weights.items() if weight >= LEAST_WEIGHT)}
        taken: Counter[int] = Counter()
        for subject in sorted(candidates, key=lambda subject: (subject not in headline, -weights[subject], subject)):
            taken[self._thesaurus[subject]] += 1
            if taken[self._thesaurus[subject]] <= TOP_TERMS:
                yield subject

    def _count(self, text: str) -> Counter[int]:
        return Counter({sign.subject: count for sign, count in self._terms.count(text).items() if not sign.weak})

    def _by_code(self, record: Record) -> Iterator[int]:
        """The narrowest subject for each code that the work prints, as in "004.89+519.7(075)"."""
        for field, subjects in self._coded.items():
            for code in _CODE.findall(str(record.get(field, ""))[:500]):
                beginnings = (code[:end] for end in range(len(code), 0, -1))
                if subject := next((subjects[start] for start in beginnings if start in subjects), None):
                    yield subject

    def _above(self, subject: int) -> Iterator[int]:
        parent = self._parent.get(subject)
        while parent:
            yield parent
            parent = self._parent.get(parent)
