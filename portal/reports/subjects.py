"""What a page or a report may be about. An author or a venue is seen by those who see one of its works."""

from typing import TypeVar

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from portal.catalogue.models import Author, Collection, Standing, Venue, Work
from portal.catalogue.models.common import Visitor

Mergeable = TypeVar("Mergeable", Work, Author, Venue)


def surviving_id(model: type[Work | Author | Venue], id: int) -> int:
    passed = {id}
    while (heir := model.objects.filter(id=id).values_list("merged_into", flat=True).first()) and heir not in passed:
        passed.add(id := heir)
    return id


def visible_authors(user: Visitor) -> QuerySet[Author]:
    return Author.objects.filter(Exists(Work.objects.visible_to(user).filter(authorships__author=OuterRef("id"))))


def visible_venues(user: Visitor) -> QuerySet[Venue]:
    return Venue.objects.filter(Exists(Work.objects.visible_to(user).filter(venue=OuterRef("id"))))


def visible_collections(user: Visitor) -> QuerySet[Collection]:
    return Collection.objects.filter(standing__gte=Standing.lowest_seen_by(user))


def survivor_or_404(visible: QuerySet[Mergeable], id: int) -> Mergeable:
    return get_object_or_404(visible, id=surviving_id(visible.model, id))
