import shutil
import sqlite3
import time
from contextlib import closing

from django.conf import settings
from django.core.management import call_command

from portal.operations.heartbeat import Heartbeat
from portal.queue import app

HOUR = 3600


@app.task
def tidy() -> None:
    """Delete what would otherwise pile up: old sessions, half-written uploads and delivered messages."""
    call_command("clearsessions")
    for folder in (settings.HOME / "incoming").glob("*/"):
        if folder.stat().st_mtime < time.time() - 24 * HOUR:
            shutil.rmtree(folder, ignore_errors=True)
    if settings.EMBEDDED_QUEUE.exists():  # Kombu's SQL transport only hides a message that it has delivered
        with closing(sqlite3.connect(settings.EMBEDDED_QUEUE, timeout=60)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")


app.add_periodic_task(HOUR, tidy.s(), name="tidy", expires=HOUR)
if settings.WORKER_HEARTBEAT:
    app.steps["consumer"].add(Heartbeat)
