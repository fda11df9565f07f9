"""Replies are kept for a month, so that no service is asked the same thing twice."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.utils import timezone

from portal.fetching import FetchError
from portal.lookups.models import CachedReply, Service

T = TypeVar("T")

KEPT = timedelta(days=30)
NO_ANSWER = (400, 404, 410, 414, 422)  # about this question, not about the service


def cached(service: Service, url: str, ask: Callable[[str], list[T]]) -> list[T]:
    """Raises FetchError for an outage, which is never kept."""
    request, now = hashlib.sha256(url.encode()).hexdigest(), timezone.now()
    if known := service.replies.filter(request=request, received_at__gt=now - KEPT).first():
        return known.content
    try:
        content = ask(url)
    except FetchError as error:
        if error.status not in NO_ANSWER:
            raise
        content = []
    service.replies.update_or_create(request=request, defaults={"content": content, "received_at": now})
    return content


def drop_stale_replies() -> None:
    CachedReply.objects.filter(received_at__lte=timezone.now() - KEPT).delete()
