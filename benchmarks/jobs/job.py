"""A job, and what the kinds of job may take."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Budget(NamedTuple):
    """Milliseconds: so many in any case, and so many more for each work or mention of the library."""

    fixed: float
    per_work: float = 0
    per_mention: float = 0


INSTANT = Budget(100)  # what researchers open all day
PROMPT = Budget(500)  # lists, reports and librarians' pages
ACTION = Budget(1000)  # corrections, downloads, and commands with a small input
PATIENT = Budget(3000)  # reading a document or a thousand records; starting the portal
WRITING_OUT = Budget(1000, per_work=0.1)
READING_THROUGH = Budget(3000, per_mention=0.1)
REBUILDING = Budget(3000, per_mention=1000 / 1500)  # the target of ingest


@dataclass(frozen=True)
class Job:
    """A command's line or a request's address. Each {name} in it, or in the body, is drawn from `Examples`."""

    line: str
    budget: Budget
    body: dict[str, Any] | None = None  # makes the request a POST

    @property
    def whole_library(self) -> bool:
        return bool(self.budget.per_work or self.budget.per_mention)

    def __str__(self) -> str:
        return self.line if self.body is None else f"POST {self.line}"


def jobs(budget: Budget, *lines: str) -> list[Job]:
    return [Job(line, budget) for line in lines]


class Timing(NamedTuple):
    milliseconds: float
    cpu: float
    queries: int | None = None


class Skipped(Exception):
    """Its message says why."""


class Failed(Exception):
    """Its message says how."""
