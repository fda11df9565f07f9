"""The one way in which the portal asks other servers for anything."""

from portal.fetching.errors import Busy, FetchError
from portal.fetching.fetcher import Limits, Reply, fetch

__all__ = ["Busy", "FetchError", "Limits", "Reply", "fetch"]
