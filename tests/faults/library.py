"""Putting files into a running library, and waiting for it to take them in."""

import time

from tests.support.installation import wait_until


def upload(server, session, files):
    address = session.submit(f"{server.url}/add/", name="Papers").url
    return [session.submit(address, files={"files": (file.name, file.read_bytes())}).ok for file in files]


def settle(installation, undisturbed):
    wait_until(lambda: time.sleep(4) or undisturbed.is_matched_by(installation))
    undisturbed.check(installation)
