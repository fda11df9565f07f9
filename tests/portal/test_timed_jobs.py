from benchmarks.jobs.commands import planned_commands
from benchmarks.jobs.requesting import planned_requests


def test_every_route_and_command_is_timed_or_has_a_reason_not_to_be():
    """Give a new one a line in benchmarks/jobs/."""
    left = planned_requests()[1] | planned_commands()[1]
    assert left["worker"]
    assert [name for name, reason in left.items() if not reason] == []
