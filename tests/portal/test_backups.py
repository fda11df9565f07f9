import json
import stat

import pytest

from tests.support.installation import CHECKOUT, Installation
from tests.support.papers import TIDES, write_papers

UNDO_THE_LAST_MERGE = """
from portal.desk import operations
operations.undo(User.objects.get(), Operation.objects.first().id)
"""


def test_a_library_moves_from_embedded_to_this_stack_and_back(installation, tmp_path):
    *first, last = write_papers(tmp_path / "papers")
    backup = tmp_path / "library.zip"
    with Installation(tmp_path / "old", embedded=True) as old:
        old.run("ingest", *first)
        old.run("backup", backup)
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-50])
        assert "not a whole" in installation.run("restore", tmp_path / "cut.zip", status=1).stderr
        installation.run("restore", backup)
        assert installation.works() == old.works()

    assert "not empty" in installation.run("restore", backup, status=1).stderr
    installation.run("ingest", last)
    installation.run("backup", backup)
    with Installation(tmp_path / "new", embedded=True) as new:
        new.run("restore", backup)
        new.run("verify")
        (tides,) = (work for work in new.works() if work["title"] == TIDES)
    assert (tides["files"], tides["citation-count"]) == (["tides.pdf"], 2)


@pytest.mark.parametrize("stored", sorted((CHECKOUT / "tests" / "stored").glob("*.zip")), ids=lambda path: path.stem)
def test_a_library_of_every_released_format_opens_whole(installation, stored):
    """Restoring builds the tables as they were then, and runs every later migration over them."""
    installation.run("restore", stored)
    installation.run("verify")
    expected = [json.loads(line) for line in stored.with_suffix(".jsonl").read_text().splitlines()]
    assert installation.works() == expected
    installation.run("shell", "--command", UNDO_THE_LAST_MERGE)
    assert len(installation.works()) == len(expected) + 1
