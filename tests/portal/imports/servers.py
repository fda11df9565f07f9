"""Servers on the loopback interface, for the fetcher to talk to."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit


@contextmanager
def serving(answer, tls=None):
    """`answer(request)` gives a status, headers and a body, whole or in parts. The server lists its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.query = dict(parse_qsl(urlsplit(self.path).query))
            server.requests.append(self)
            status, headers, body = answer(self)
            with suppress(OSError):  # the client may hang up
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                for part in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(part)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.requests = []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class OaiRepository:
    """Gives two records a page. `mishaps` replaces the answers to the requests with those numbers, from 1."""

    def __init__(self):
        self.records, self.mishaps, self.asked = {}, {}, 0
        self.today = "2024-03-10"

    def put(self, number, record):
        self.records[number] = (self.today, record)

    def __call__(self, request):
        self.asked += 1
        if mishap := self.mishaps.get(self.asked):
            return self.reply(f'<error code="{mishap}">No</error>') if isinstance(mishap, str) else mishap
        since, _, start = request.query.get("resumptionToken", request.query.get("from", "") + "&+0").partition("&+")
        found = [(number, record) for number, (day, record) in self.records.items() if day >= since]
        if not found:
            return self.reply('<error code="noRecordsMatch"/>')
        end = int(start) + 2
        token = f"{since}&amp;+{end}" if end < len(found) else ""
        page = "".join(self.written(*item) for item in found[int(start) : end])
        return self.reply(f"<ListRecords>{page}<resumptionToken>{token}</resumptionToken></ListRecords>")

    def reply(self, body):
        date = f"<responseDate>{self.today}T12:00:00Z</responseDate>"
        return 200, {}, f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{date}{body}</OAI-PMH>'.encode()

    @staticmethod
    def written(number, record):
        identifier = f"<identifier>oai:shore:{number}</identifier>"
        if record is None:
            return f'<record><header status="deleted">{identifier}</header></record>'
        fields = "".join(f"<{name}>{value}</{name}>" for name, value in record.items())
        return f'<record><header>{identifier}</header><metadata><dc xmlns="urn:dc">{fields}</dc></metadata></record>'
