"""Recomputing what derives from mentions and decisions. Call these inside `graph_change()`."""

from collections import defaultdict
from collections.abc import Collection

from portal.bulk import chunks, rows_where, update_rows
from portal.catalogue.descriptions import describe_works
from portal.catalogue.edges import SIDES, sync_edges
from portal.catalogue.followers import Topic, announce
from portal.catalogue.models import Access, Mention, Source, Standing, Upload


def refresh_works(works: Collection[int], sides: Collection[str] = SIDES) -> None:
    """Bring the description, edges and counts of works in line with their mentions and corrections."""
    for chunk in chunks(sorted(works)):
        describe_works(chunk)
    sync_edges(works, sides)
    announce(Topic.DESCRIPTION, works)


def refresh_sources(sources: Collection[int]) -> None:
    """Follow a change to the uploads of these sources, or to the settings of their collections."""
    place_sources(sources)
    mentioned = Mention.objects.exclude(work=None).values_list("work", flat=True)
    refresh_works(set(rows_where(mentioned, "source", sources)))


def place_sources(sources: Collection[int]) -> None:
    """Give each source the standing and access of the most open collection that holds it."""
    places = defaultdict(list)
    uploads = Upload.objects.at_least(Standing.HIDDEN).values_list(
        "source", "collection__standing", "collection__access"
    )
    for source, standing, access in rows_where(uploads, "source", sources):
        places[source].append((standing, access))
    # Standing first: a hidden collection cannot open the text of a file that a public one keeps closed.
    best = {source: max(places[source], default=(Standing.WITHDRAWN, Access.STAFF)) for source in sources}
    update_rows(Source, ["standing", "access"], ((*map(int, best[source]), source) for source in sources))
