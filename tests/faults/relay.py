"""A loopback relay in front of one of the test's own servers, so that the server can go away and come back."""

import socket
import socketserver
import threading
from contextlib import suppress
from select import select
from urllib.parse import urlsplit


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Connection)
        parts = urlsplit(url)
        self.target = (parts.hostname, parts.port)
        self.url = url.replace(f":{parts.port}", f":{self.server_address[1]}", 1)
        self.down = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.down = True
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.target) as upstream, suppress(OSError):
            other = {self.request: upstream, upstream: self.request}
            while not self.server.down:
                for side in select(list(other), [], [], 0.05)[0]:
                    if not (data := side.recv(1 << 16)):
                        return
                    other[side].sendall(data)
