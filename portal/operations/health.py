import logging
from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from portal.index.backends import open_index
from portal.index.interface import Schema
from portal.queue import declare_queue

logger = logging.getLogger(__name__)


def _database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def _index() -> None:
    open_index("health", Schema(version=0)).exists()


def _state(check: Callable[[], None]) -> str:
    try:
        check()
    except Exception:  # the cause may name a host or a user, so it is not shown
        logger.exception("A health check failed")
        return "down"
    return "ok"


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": _state(_database), "index": _state(_index), "queue": _state(declare_queue)}
    return JsonResponse(parts, status=503 if "down" in parts.values() else 200)
