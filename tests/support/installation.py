"""Citarium as separate processes, on whichever stack the environment names."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import requests

CHECKOUT = Path(__file__).parents[2]
SERVER_SETTINGS = ("DATABASE_URL", "ELASTICSEARCH_URL", "CELERY_BROKER_URL")
PASSWORD = "a long passphrase for tests"


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.5)


class Session(requests.Session):
    """A visitor without a browser."""

    def submit(self, url, files=None, **fields):
        return self.post(url, fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}, files=files)


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    setup_url: str | None

    def administrator(self):
        """Create the first administrator, and return its session."""
        session = Session()
        session.get(self.setup_url)
        session.submit(self.setup_url, username="keeper", password1=PASSWORD, password2=PASSWORD).raise_for_status()
        return session

    def sign_up(self, page):
        """Create the first administrator in the browser, which signs it in."""
        page.goto(self.setup_url)
        page.get_by_label("Username").fill("keeper")
        page.get_by_label("Password:", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        page.get_by_role("button", name="Create the account").click()


class Installation:
    def __init__(self, home, command=(sys.executable, CHECKOUT / "manage.py"), embedded=False):
        self.home = home
        self.command = command
        self.environment = os.environ | {"CITARIUM_HOME": str(home), "CITARIUM_WEB_WORKERS": "1"}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        for name in SERVER_SETTINGS if embedded else ():
            self.environment.pop(name, None)
        self.database = f"test_{secrets.token_hex(4)}"
        home.mkdir()

    def __enter__(self):
        if url := self.environment.get("DATABASE_URL"):
            self._administer(f"CREATE DATABASE {self.database}")
            self.environment["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{self.database}").geturl()
        return self

    def __exit__(self, *_):
        if self.environment.get("DATABASE_URL"):
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    def _administer(self, statement):
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(statement)

    def start(self, *arguments, **options):
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, cwd=self.home.parent, text=True, **options)

    def run(self, *arguments, status=0):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate(timeout=600)
        assert process.returncode == status, errors
        return subprocess.CompletedProcess(process.args, status, output, errors)

    def works(self):
        return [json.loads(line) for line in self.run("export", "--format", "jsonl").stdout.splitlines()]

    @contextmanager
    def serving(self, *arguments, first_time=True):
        with self.start("serve", "--port", 0, *arguments, stdout=subprocess.PIPE) as process:
            try:
                greeting = "".join(process.stdout.readline() for _ in range(3 if first_time else 2))
                url, *setup = re.findall(r"http://\S+", greeting)
                yield Server(process, url.rstrip("/"), setup[0] if setup else None)
            finally:
                process.send_signal(signal.SIGINT)
