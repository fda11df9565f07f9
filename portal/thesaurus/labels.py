"""Finding subjects by their terms, in any inflection."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from extraction.keywords.concepts import terms_of
from portal.bulk import chunks, insert_rows
from portal.search.analysis import word_terms
from portal.thesaurus.models import Label, Subject

LONGEST_RUN = 8  # words of a query
MOST_SUBJECTS = 100  # for one query


def stems_of(text: str) -> str:
    return word_terms(text)[: Label.LENGTH]


def write_labels(subjects: Iterable[Subject]) -> None:
    for chunk in chunks(subjects):
        Label.objects.filter(subject__in=[subject.id for subject in chunk]).delete()
        rows = {
            (subject.id, stems_of(term))
            for subject in chunk
            for label in subject.labels
            for term in {label, *terms_of(label)}
        }
        insert_rows(Label, ["subject", "stems"], sorted(rows))


def subjects_in(words: Sequence[str]) -> list[set[int]]:
    """For each word or quoted phrase, the subjects named by a run of them that it is part of."""
    stems = list(map(stems_of, words))
    runs = defaultdict(list)
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_RUN, len(words)) + 1):
            runs[" ".join(stems[start:end])].append(range(start, end))
    named: list[set[int]] = [set() for _ in words]
    for run, subject in Label.objects.filter(stems__in=runs).values_list("stems", "subject")[:MOST_SUBJECTS]:
        for place in (place for places in runs[run] for place in places):
            named[place].add(subject)
    return named


def labelled(phrases: Collection[str]) -> list[Subject]:
    """Subjects with a term that has the stems of one of the phrases."""
    found = Label.objects.filter(stems__in=set(map(stems_of, phrases)) - {""}).values("subject")
    return list(Subject.objects.filter(id__in=found).select_related("thesaurus").order_by("id"))
