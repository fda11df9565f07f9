class Refusal(Exception):
    """An operation cannot be done, and has changed nothing. The message, for a librarian, says why."""


class Conflict(Refusal):
    """Another operation stands in the way."""
