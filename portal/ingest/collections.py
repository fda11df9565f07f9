"""Finding the collection that things are to be added to."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from portal.catalogue.models import Collection, Standing

MAX_NAME = 200


class UnusableName(Exception):
    """Its message says why nothing can be added under this name."""


def collection_named(name: str, description: str = "") -> Collection:
    """The collection of that name, which is made if it is new."""
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME:
        raise UnusableName(_("A collection's name has 1 to %(limit)d characters.") % {"limit": MAX_NAME})
    collection, _created = Collection.objects.get_or_create(name=name, defaults={"description": description})
    if collection.standing == Standing.WITHDRAWN:
        raise UnusableName(_("A removed collection has this name. Restore it, or choose another name."))
    return collection


def open_collection(id: int) -> Collection:
    """Raises Http404 for one that was removed."""
    return get_object_or_404(Collection.objects.exclude(standing=Standing.WITHDRAWN), id=id)
