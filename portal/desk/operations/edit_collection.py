from collections.abc import Mapping

from django.contrib.auth.models import User
from django.forms import modelform_factory
from django.utils.translation import gettext as _

from portal.catalogue.models import Collection
from portal.desk.errors import Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation

SETTINGS = ("name", "description", "access", "standing")


def edit_collection(user: User, collection: int, settings: Mapping[str, object], seen: int | None = None) -> Operation:
    """Set any of `SETTINGS`. A standing hides the collection, shows it, or brings it back after its removal."""
    if unknown := settings.keys() - SETTINGS:
        raise Refusal(_("A collection has no setting “%(name)s”.") % {"name": min(unknown)})
    with journalled(user, Kind.EDIT_COLLECTION, seen) as journal:
        (edited,) = journal.take(Collection, [collection])
        journal.note([edited])
        form = modelform_factory(Collection, fields=list(settings))(dict(settings), instance=edited)
        if not form.is_valid():
            raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
        journal.update(
            Collection.objects.filter(id=collection), **{name: form.cleaned_data[name] for name in form.changed_data}
        )
    return journal.operation
