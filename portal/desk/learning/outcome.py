from typing import NamedTuple


class Outcome(NamedTuple):
    """How a model and its adaptation did on examples that the adaptation had not learnt from."""

    examples: int
    errors_before: int
    errors_after: int
    adopted: bool
