"""Throw-away PostgreSQL, Redis and OpenSearch servers on loopback. As a script, it runs a command against all three.

They need Debian's postgresql and redis-server, and micromamba to fetch OpenSearch once.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

# PostgreSQL and OpenSearch refuse to run as root.
UNPRIVILEGED = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
START_SECONDS = 300


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """A subclass's `prepare` sets `url`, the `command` that runs it, and a `probe` that succeeds once it is up."""

    crash_signal = signal.SIGKILL

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="citarium-server-")), free_port()
        if UNPRIVILEGED:
            shutil.chown(self.folder, "nobody")
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def run(self, *command):
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True, **UNPRIVILEGED)

    def start(self):
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=log, stderr=log, **UNPRIVILEGED)

    def await_ready(self):
        deadline = time.monotonic() + START_SECONDS
        while subprocess.run(self.probe, capture_output=True).returncode:
            assert self.process.poll() is None and time.monotonic() < deadline, (self.folder / "server.log").read_text()
            time.sleep(0.5)

    def stop(self):
        """Without warning, and without letting it save anything."""
        self.process.send_signal(self.crash_signal)
        self.process.wait()


class Postgres(Server):
    crash_signal = signal.SIGQUIT  # ends its child processes too; the next start recovers from the log

    def prepare(self):
        programs = max(Path("/usr/lib/postgresql").iterdir(), key=lambda version: float(version.name)) / "bin"
        options = ["--username=citarium", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        self.run(programs / "initdb", *options, "data")
        self.url = f"postgres://citarium@127.0.0.1:{self.port}/postgres"
        self.command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        self.probe = [programs / "pg_isready", "--dbname", self.url]


class Redis(Server):
    def prepare(self):
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.probe = ["redis-cli", "-u", self.url, "ping"]


class OpenSearch(Server):
    def prepare(self):
        prefix = Path(os.environ.get("OPENSEARCH_PREFIX") or f"/var/tmp/citarium-opensearch-{os.getuid()}")
        home = prefix / "libexec" / "opensearch"
        if not (home / "plugins").is_dir():
            fetch = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge"]
            subprocess.run([*fetch, "opensearch=3.5"], check=True)
            (home / "plugins").mkdir(exist_ok=True)
        self.run("cp", "-rL", home / "config", "config")
        self.run("sed", "-i", f"s|logs/|{self.folder}/|; s|=data$|={self.folder}|", "config/jvm.options")
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": self.port,
            "transport.port": free_port(),
            "cluster.routing.allocation.disk.threshold_enabled": "false",
            "path.data": self.folder / "data",
            "path.logs": self.folder,
        }
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [
            "env",
            f"OPENSEARCH_JAVA_HOME={prefix}/lib/jvm",
            f"OPENSEARCH_PATH_CONF={self.folder}/config",
            f"OPENSEARCH_JAVA_OPTS=-Xms1g -Xmx1g {os.environ.get('OPENSEARCH_JAVA_OPTS', '')}",
            home / "bin" / "opensearch",
            *(f"-E{name}={value}" for name, value in settings.items()),
        ]
        self.probe = ["curl", "--fail", f"{self.url}/_cluster/health?wait_for_status=yellow"]


SERVERS = {"ELASTICSEARCH_URL": OpenSearch, "DATABASE_URL": Postgres, "CELERY_BROKER_URL": Redis}


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        servers = {setting: stack.enter_context(kind()) for setting, kind in SERVERS.items()}
        for server in servers.values():
            server.await_ready()
        return subprocess.call(sys.argv[1:], env=os.environ | {name: server.url for name, server in servers.items()})


if __name__ == "__main__":
    sys.exit(main())
