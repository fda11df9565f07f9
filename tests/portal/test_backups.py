import stat

from tests.support.installation import Installation
from tests.support.papers import TIDES, write_papers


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
