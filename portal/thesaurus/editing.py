"""Changing thesauri. Each operation is all or nothing, and has the works indexed again in the background."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from extraction.keywords.concepts import DEEPEST, LONGEST_KEY, LONGEST_LABEL, Concept, cut_loops
from portal.bulk import insert_rows, update_rows
from portal.catalogue.changes import graph_change
from portal.desk.errors import Refusal
from portal.search.entries import search_index
from portal.thesaurus.labels import write_labels
from portal.thesaurus.models import Filing, Label, Revision, Subject, Thesaurus

IMPORTED = ["code", "ru", "en", "synonyms", "definition", "usage"]


@dataclass
class Imported:
    thesaurus: Thesaurus
    added: int
    changed: int
    kept: int  # as librarians left them


@contextmanager
def thesaurus_change() -> Iterator[None]:
    """It holds the graph's lock, so that no work slips in unindexed while the first thesaurus arrives."""
    with graph_change():
        yield
        Revision.objects.update_or_create(id=1, defaults={"token": secrets.token_hex(8), "queued": False})


def import_thesaurus(name: str, concepts: Sequence[Concept], codes: str = "") -> Imported:
    """Create a thesaurus, or update the one of this name. Subjects that the file lacks or a librarian edited stay."""
    values = {concept.key: _cleaned(concept) for concept in concepts}
    with thesaurus_change():
        thesaurus = Thesaurus.objects.update_or_create(name=name, defaults={"codes": codes} if codes else {})[0]
        known = set(thesaurus.subjects.values_list("key", flat=True))
        new = [concept for concept in concepts if concept.key not in known]
        insert_rows(
            Subject,
            ["thesaurus", "key", "sought", "edited", *IMPORTED],
            ((thesaurus.id, concept.key, True, False, *values[concept.key]) for concept in new),
        )
        subjects = {subject.key: subject for subject in thesaurus.subjects.all()}
        stated = [(subjects[concept.key], concept) for concept in concepts if not subjects[concept.key].edited]
        parents = {subject.id: subject.parent_id for subject in subjects.values()}
        written = []
        for subject, concept in stated:
            parents[subject.id] = subjects[concept.broader].id if concept.broader else None
            if subject.key not in known or _values(subject) != values[concept.key]:
                vars(subject).update(zip(IMPORTED, values[concept.key], strict=True))
                written.append(subject)
        changed = [subject for subject in written if subject.key in known]
        update_rows(Subject, IMPORTED, ((*_values(subject), subject.id) for subject in changed))
        write_labels(written)
        parents |= dict.fromkeys(_misplaced(parents))  # the file and a librarian's moves may disagree
        moved = [subject for subject in subjects.values() if subject.parent_id != parents[subject.id]]
        update_rows(Subject, ["parent"], ((parents[subject.id], subject.id) for subject in moved))
    touched = {subject.key for subject in (*changed, *moved)} & known
    return Imported(thesaurus, len(new), len(touched), len(concepts) - len(stated))


def _values(subject: Subject) -> list[object]:
    return [getattr(subject, field) for field in IMPORTED]


def _cleaned(entry: Concept | Subject, usage: Sequence[str] = ()) -> list[object]:
    """The values of IMPORTED without markup. Marks of usage move out of the definition."""
    from extraction.tidying import SAFE_RULES, clean

    labels = (entry.ru, entry.en, *entry.synonyms)
    ru, en, *synonyms = (clean(label, SAFE_RULES).text[:LONGEST_LABEL] or label for label in labels)
    definition = clean(entry.definition)
    return [entry.code, ru, en, synonyms, definition.text, list(dict.fromkeys([*usage, *definition.labels]))]


def _misplaced(parents: Mapping[int, int | None]) -> list[int]:
    return list(map(int, cut_loops({str(child): str(parent or "") for child, parent in parents.items()})))


def save_subject(subject: Subject) -> None:
    """Store a new subject, or a librarian's changes to one. Raises Refusal."""
    if not subject.names:
        raise Refusal(_("Give the subject a name in Russian or English."))
    with thesaurus_change():
        if subject.id and not Subject.objects.filter(id=subject.id).exists():
            raise Refusal(_("This subject has been deleted."))
        if subject.parent_id:
            parents = dict(subject.thesaurus.subjects.values_list("id", "parent")) | {
                subject.id or -1: subject.parent_id
            }
            if subject.parent_id not in parents:
                raise Refusal(_("The broader subject must be in the same thesaurus."))
            if _misplaced(parents):
                message = _("A subject cannot be under itself, or more than %(limit)d levels deep.")
                raise Refusal(message % {"limit": DEEPEST})
        vars(subject).update(zip(IMPORTED, _cleaned(subject, subject.usage), strict=True))
        subject.key, subject.edited = subject.key or _new_key(subject), True
        subject.save()
        write_labels([subject])


def _new_key(subject: Subject) -> str:
    """The key that a file would give it, so that a later import does not add it again."""
    key = Concept(code=subject.code, ru=subject.ru, en=subject.en).natural_key()[:LONGEST_KEY]
    return secrets.token_hex(8) if subject.thesaurus.subjects.filter(key=key).exists() else key


def delete_subject(id: int) -> None:
    """Its narrower subjects move up a level."""
    with thesaurus_change():
        doomed = Subject.objects.filter(id=id)
        Subject.objects.filter(parent=id).update(parent=doomed.values_list("parent", flat=True).first())
        _delete(doomed)


def delete_thesaurus(id: int) -> None:
    with thesaurus_change():
        _delete(Subject.objects.filter(thesaurus=id))
        Thesaurus.objects.filter(id=id).delete()


def _delete(subjects: QuerySet[Subject]) -> None:
    filings = Filing.objects.filter(subject__in=subjects)
    search_index.follower.notify(set(filings.values_list("work", flat=True)))
    filings.delete()
    Label.objects.filter(subject__in=subjects).delete()
    subjects.delete()
