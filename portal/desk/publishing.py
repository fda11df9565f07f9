from contextlib import suppress

from portal.catalogue.catching_up import catch_up_if_quick
from portal.catalogue.models import Collection, Upload
from portal.desk.models import Operation
from portal.index.interface import IndexUnavailable
from portal.search.entries import search_index


def publish(operation: Operation) -> None:
    """Make an operation show in search, before the librarian is told that it is done."""
    if operation.subjects.filter(table__in=[model._meta.label_lower for model in (Collection, Upload)]).exists():
        # However long it takes: until then, words of a text that was just closed would still find it.
        with suppress(IndexUnavailable):
            search_index.follower.catch_up()
    catch_up_if_quick()
