"""Finishing what follows a change to the graph."""

from contextlib import suppress

from portal.catalogue.authors import group_waiting
from portal.catalogue.followers import followers
from portal.catalogue.models import Authorship, Notice
from portal.index.interface import IndexUnavailable

SMALL_BACKLOG = 300


def catch_up(background: bool = True) -> None:
    """Group new names into people, and bring the followers up to date. One that is down holds up none of the others."""
    group_waiting()
    outage = None
    for follower in followers.values():
        if background or not follower.background:
            try:
                follower.catch_up()
            except IndexUnavailable as error:
                outage = error
    if outage:
        raise outage


def catch_up_if_quick() -> None:
    """For a page that has changed the graph: show the change at once, but leave a backlog to the worker's sweep."""
    waited_for = [name for name, follower in followers.items() if not follower.background]
    backlogs = (Notice.objects.filter(follower__in=waited_for), Authorship.objects.filter(author=None))
    if not any(backlog[SMALL_BACKLOG:].exists() for backlog in backlogs):
        with suppress(IndexUnavailable):
            catch_up(background=False)
