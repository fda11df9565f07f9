from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _


class FetchError(Exception):
    """Its message tells a librarian what went wrong. `status` is the server's, if it answered."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Busy(FetchError):
    """The server has asked for a longer pause than the caller will wait."""

    def __init__(self, retry_at: datetime) -> None:
        moment = f"{timezone.localtime(retry_at):%Y-%m-%d %H:%M %Z}"
        super().__init__(_("The server asks not to be disturbed until %(moment)s.") % {"moment": moment})
        self.retry_at = retry_at
