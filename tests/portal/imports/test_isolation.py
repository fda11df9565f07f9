import os
import signal

import pytest

from extraction import isolation
from portal.catalogue.models import Work
from portal.ingest import records


@pytest.mark.parametrize(("fault", "cause"), [("crash", "crashed the reader"), ("spin", "took too long")])
def test_a_file_that_stops_a_reader_of_records_fails_alone(command, monkeypatch, tmp_path, fault, cause):
    def read_records(path, layout):
        if "Bad" in path.read_text():
            while fault == "spin":
                pass
            os.kill(os.getpid(), signal.SIGKILL)
        yield from sound_reader(path, layout)

    sound_reader = records.read_records
    monkeypatch.setattr(records, "read_records", read_records)
    monkeypatch.setattr(isolation, "CPU_SECONDS", 1)
    monkeypatch.setattr(records, "BATCH_MENTIONS", 2)
    (tmp_path / "bad.bib").write_text("@book{a, title={Bad}}")
    titles = ["Gravel", "Lichens", "Tides"]
    (tmp_path / "good.bib").write_text("\n".join(f"@book{{{title}, title={{{title}}}}}" for title in titles))
    assert cause in command("ingest", tmp_path / "bad.bib", tmp_path / "good.bib", status=1)
    assert sorted(Work.objects.values_list("title", flat=True)) == titles
