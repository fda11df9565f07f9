"""Timing requests. They pass through all of Django in this process, so CPU time leaves out that of any server."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from benchmarks.jobs.addresses import CORRECTIONS, LEFT_OUT, REQUESTS
from benchmarks.jobs.examples import Examples
from benchmarks.jobs.job import PROMPT, Failed, Job, Skipped, Timing
from portal.api.models import Token

HOST = {"host": "localhost"}


def routes(resolver: URLResolver | None = None) -> Iterator[str]:
    for entry in (resolver or get_resolver()).url_patterns:
        rests = routes(entry) if isinstance(entry, URLResolver) else [""]
        yield from (str(entry.pattern).removeprefix("^") + rest for rest in rests)


def route_of(job: Job) -> str:
    return resolve(re.sub(r"{.*?}", "1", job.line).partition("?")[0]).route


def planned_requests() -> tuple[list[Job], dict[str, str | None]]:
    """The jobs, and each route that has none, with the reason if one is known."""
    listed, plain, left = set(map(route_of, REQUESTS)), [], {}
    for route in dict.fromkeys(route for route in routes() if route not in listed):
        reason = next((why for why, forms in LEFT_OUT.items() if any(fnmatch(route, form) for form in forms)), None)
        if reason or "<" in route:
            left[f"/{route}"] = reason
        else:
            plain.append(Job(f"/{route}", PROMPT))
    return plain + REQUESTS, left


@contextmanager
def clients() -> Iterator[tuple[Client, Client]]:
    """A visitor and a librarian, whose account has no password and is switched off afterwards."""
    flags = {"is_active": True, "is_staff": True, "is_superuser": True, "password": "!"}
    user, _ = User.objects.update_or_create(username="citarium-benchmark", defaults=flags)
    staff = Client(headers=HOST | {"authorization": f"Bearer {Token.issue(user, 'Benchmark')}"})
    staff.force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
    try:
        yield Client(headers=HOST), staff
    finally:
        Token.objects.filter(user=user).delete()
        User.objects.filter(id=user.id).update(is_active=False)


def time_request(job: Job, examples: Examples, visitor: Client, staff: Client) -> dict[str, Timing]:
    """As a visitor, or as staff where a visitor is turned away. A correction is undone, and that is timed too."""
    address, body = examples.filled(job.line, job.body)
    response, timing = _send(visitor, address, body)
    if response.status_code in (401, 403, 404) or "next=" in response.get("Location", ""):
        response, timing = _send(staff, address, body)
    if job in CORRECTIONS and response.status_code == 400:
        raise Skipped(f"the example was refused: {response.json()['detail']}")
    _check(address, response)
    if job not in CORRECTIONS:
        return {str(job): timing}
    undone, undoing = _send(staff, "/api/corrections/undo", {"operation": response.json()["id"]})
    _check(f"Undoing {address}", undone)
    return {str(job): timing, f"{job}, undone": undoing}


def _check(action: str, response: Any) -> None:
    if response.status_code >= 400:
        raise Failed(f"{action} answered {response.status_code}")


def _send(client: Client, address: str, body: dict[str, Any] | None) -> tuple[Any, Timing]:
    files = {
        name: SimpleUploadedFile(path.name, path.read_bytes())
        for name, path in (body or {}).items()
        if isinstance(path, Path)
    }
    queries = 0

    def counted(execute: Any, *arguments: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*arguments)

    with connection.execute_wrapper(counted):
        wall, cpu = time.perf_counter(), time.process_time()
        if body is None:
            response = client.get(address)
        elif address.startswith("/api/") and not files:
            response = client.post(address, body, "application/json")
        else:
            response = client.post(address, body | files)
        response.getvalue()  # a download is made as it is read
        return response, Timing(1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu), queries)
