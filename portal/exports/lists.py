"""The lists of works that pages show, by the names that their export and feed addresses use."""

from django.db.models import F
from django.http import Http404

from portal.catalogue.bibliographies import references_of
from portal.catalogue.models import Author, Authorship, Citation, Collection, Standing, Venue, Work
from portal.catalogue.models.common import Visitor
from portal.catalogue.models.graph import WorkQuerySet
from portal.exports.works import Selection

SUBJECTS: dict[str, type[Work | Author | Venue | Collection]] = {
    "work": Work,
    "citing": Work,
    "references": Work,
    "author": Author,
    "author-citing": Author,
    "venue": Venue,
    "collection": Collection,
}
LARGEST_ID = 2**63 - 1


def subject_of(list: str, id: int, user: Visitor) -> Work | Author | Venue | Collection:
    """The work, author, venue or collection that a list is about; after a merge, the survivor. Raises Http404."""
    subject = SUBJECTS[list].objects.filter(id=id).first() if list in SUBJECTS and id <= LARGEST_ID else None
    while survivor := getattr(subject, "merged_into", None):
        subject = survivor
    if isinstance(subject, Work | Collection):
        if subject.standing >= Standing.lowest_seen_by(user):
            return subject
    elif subject and works_of("venue" if list == "venue" else "author", subject.pk, user).exists():
        return subject
    raise Http404


def selection_of(list: str, id: int, user: Visitor) -> Selection:
    """References in their printed order, and any other list with the newest first."""
    if list == "references":
        references = references_of([id], Standing.lowest_seen_by(user)).get(id, [])
        return [reference.work_id for reference in references if reference.work_id]
    return works_of(list, id, user).order_by(F("year").desc(nulls_last=True), "id")


def works_of(list: str, id: int, user: Visitor) -> WorkQuerySet:
    written = Authorship.objects.filter(author=id).values("work")
    conditions: dict[str, dict[str, object]] = {
        "work": {"id": id},
        "citing": {"citations_made__cited": id},
        "author": {"id__in": written},
        "author-citing": {"id__in": Citation.objects.filter(cited__in=written).values("citing")},
        "venue": {"venue": id},
        "collection": {"holdings__collection": id},
    }
    return Work.objects.visible_to(user).filter(**conditions[list])
