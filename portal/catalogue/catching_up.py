"""Finishing what follows a change to the graph."""

from portal.catalogue.followers import followers
from portal.index.interface import IndexUnavailable


def catch_up(background: bool = True) -> None:
    """Bring the followers up to date. One that is down holds up none of the others."""
    outage = None
    for follower in followers.values():
        if background or not follower.background:
            try:
                follower.catch_up()
            except IndexUnavailable as error:
                outage = error
    if outage:
        raise outage
