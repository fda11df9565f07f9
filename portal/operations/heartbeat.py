"""A sign of life for a container's health check."""

from pathlib import Path
from typing import Any

from celery.bootsteps import StartStopStep
from django.conf import settings

SECONDS = 10


class Heartbeat(StartStopStep):
    """Keeps a file fresh for as long as the worker is connected to its queue, however long a task takes."""

    requires = ["celery.worker.consumer.tasks:Tasks"]
    timer: Any = None

    def start(self, consumer: Any) -> None:
        Path(settings.WORKER_HEARTBEAT).touch()
        self.timer = consumer.timer.call_repeatedly(SECONDS, Path(settings.WORKER_HEARTBEAT).touch)

    def stop(self, consumer: Any) -> None:
        if self.timer:
            self.timer.cancel()
        Path(settings.WORKER_HEARTBEAT).unlink(missing_ok=True)

    shutdown = stop
