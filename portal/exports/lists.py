"""The lists of works that pages show, by the names that their export and feed addresses use."""

from django.db.models import F
from django.http import Http404
from django.shortcuts import get_object_or_404

from portal.catalogue.bibliographies import references_of
from portal.catalogue.models import Author, Authorship, Citation, Collection, Standing, Venue, Work
from portal.catalogue.models.common import Visitor
from portal.catalogue.models.graph import WorkQuerySet
from portal.exports.works import Selection
from portal.reports.subjects import survivor_or_404, visible_authors, visible_collections, visible_venues


def subject_of(list: str, id: int, user: Visitor) -> Work | Author | Venue | Collection:
    """The work, author, venue or collection that a list is about; after a merge, the survivor. Raises Http404."""
    match list:
        case "work" | "citing" | "references":
            return survivor_or_404(Work.objects.visible_to(user), id)
        case "author" | "author-citing":
            return survivor_or_404(visible_authors(user), id)
        case "venue":
            return survivor_or_404(visible_venues(user), id)
        case "collection":
            return get_object_or_404(visible_collections(user), id=id)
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
