"""Which of a thesaurus's terms tell what a text is about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.keywords.concepts import terms_of
from portal.thesaurus.labels import stems_of
from portal.thesaurus.models import Subject

MOST_NAMESAKES = 2  # a heading that a thesaurus has more often, such as "General issues", says nothing by itself
RUBRICATOR = 1000  # subjects with codes
COMMON_WORD = 40  # headings that have it


class Sign(NamedTuple):
    """What an occurrence of a term points to."""

    subject: int
    weak: bool  # it counts only in a title or among keywords


def telling_terms(subjects: Sequence[Subject]) -> Iterator[tuple[Sign, str]]:
    """The terms to look for, given all subjects of one thesaurus."""
    is_rubricator = sum(bool(subject.code) for subject in subjects) > RUBRICATOR
    labels = (label for subject in subjects if is_rubricator for label in subject.labels)
    uses = Counter(stem for label in labels for stem in set(stems_of(label).split()))
    named: dict[str, dict[Sign, str]] = defaultdict(dict)
    for subject in subjects:
        is_rubric = is_rubricator and not subject.edited
        for label in subject.labels if subject.sought else ():
            terms = terms_of(label)
            if is_rubric:
                terms = [] if _continues_parent(subject) else _standing_alone(terms, uses)
            for term in terms:
                named[stems_of(term)][Sign(subject.id, weak=is_rubric and " " not in term)] = term
    return (term for terms in named.values() if len(terms) <= MOST_NAMESAKES for term in terms.items())


def _continues_parent(subject: Subject) -> bool:
    """As "between regions" does under "Trade"."""
    return subject.parent_id is not None and (subject.ru or subject.en)[:1].islower()


def _standing_alone(terms: Sequence[str], uses: Counter[str]) -> list[str]:
    """A rubricator's heading leans on its place in the tree: "Help" in "Gifts. Help" is not any help."""
    return [term for term in terms if " " in term or (len(terms) == 1 and uses[stems_of(term)] < COMMON_WORD)]
