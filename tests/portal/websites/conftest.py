import hashlib

import pytest

from portal.fetching import Limits
from portal.websites import robots
from tests.portal.imports.conftest import command, network  # noqa: F401
from tests.portal.imports.servers import serving


class WebSite(dict):
    """Path -> a page's text, a file's bytes, or a whole (status, headers, body)."""

    def __call__(self, request):
        found = self.get(request.path, self.get(request.path.partition("?")[0], (404, {}, b"")))
        if isinstance(found, tuple):
            return found
        body = found.encode() if isinstance(found, str) else found
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        return (304, {}, b"") if request.headers["If-None-Match"] == tag else (200, {"ETag": tag}, body)

    @property
    def asked(self):
        return [request.path for request in self.requests]


@pytest.fixture
def web(network, monkeypatch):  # noqa: F811
    for name in ("PAGE", "FILE"):
        monkeypatch.setattr(robots, name, Limits(interval=0, patience=0.5))
    site = WebSite()
    with serving(site) as server:
        site.url, site.requests = f"http://repo.test:{server.server_port}", server.requests
        yield site
