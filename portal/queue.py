"""The Celery application. Tasks take ids, are queued after commit, and may safely run twice."""

import logging

from celery import Celery, Task
from celery.signals import worker_init, worker_process_init
from kombu.exceptions import OperationalError

from portal.tuning import tune_process, yield_to_readers

logger = logging.getLogger(__name__)

POLLING_SECONDS = 0.2

app = Celery("citarium")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_init.connect
def _poll_often(**_: object) -> None:
    """A worker takes four tasks a process at each poll of the embedded queue. At one poll a second it would idle."""
    transport = app.connection_for_read().get_transport_cls()
    if transport.driver_type == "sql":
        transport.polling_interval = POLLING_SECONDS  # as a transport option, Kombu would hand it to SQLAlchemy


@worker_process_init.connect
def _tune_worker(**_: object) -> None:
    tune_process()
    yield_to_readers()


def declare_queue() -> None:
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0).default_channel.queue_declare(app.conf.task_default_queue)


def enqueue(task: Task, *args: int) -> bool:
    """Ask a worker to run a task. The database records what is to be done, so a lost message only delays it."""
    try:
        task.apply_async(args, retry=False)
    except OperationalError as error:
        logger.warning("The queue is unreachable, so %s waits for the next sweep: %s", task.name, error)
        return False
    return True
