"""The Celery application. Tasks take ids, are queued after commit, and may safely run twice."""

import logging

from celery import Celery, Task
from celery.signals import worker_process_init
from kombu.exceptions import OperationalError

from portal.tuning import tune_process

logger = logging.getLogger(__name__)

app = Celery("citarium")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_process_init.connect
def _tune_worker(**_: object) -> None:
    tune_process()


def declare_queue() -> None:
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0).default_channel.queue_declare(app.conf.task_default_queue)


def enqueue(task: Task, *args: int) -> None:
    """Ask a worker to run a task. The database records what is to be done, so a lost message only delays it."""
    try:
        task.apply_async(args, retry=False)
    except OperationalError as error:
        logger.warning("The queue is unreachable, so %s waits for the next sweep: %s", task.name, error)
