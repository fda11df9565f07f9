import re
import signal

import psutil

from tests.support.installation import wait_until
from tests.support.papers import CRABS, HANDBOOK, STORMS, TIDES, write_papers
from tests.support.processes import has_ended


def test_ingest_and_export(installation, tmp_path):
    folder = tmp_path / "papers"
    write_papers(folder)
    (folder / "empty.pdf").touch()
    errors = installation.run("ingest", folder, tmp_path / "absent.pdf", status=1).stderr
    assert re.search(r"empty\.pdf: .*empty", errors)
    assert "absent.pdf: No such file" in errors

    works = {work["title"]: work for work in installation.works()}
    assert [works[title]["citation-count"] for title in (HANDBOOK, TIDES, CRABS, STORMS)] == [3, 2, 1, 0]
    assert (works[TIDES]["files"], works[HANDBOOK]["files"]) == (["tides.pdf"], [])
    assert [r["work"] for r in works[STORMS]["references"]] == [works[t]["id"] for t in (TIDES, CRABS, HANDBOOK)]


def test_a_wrong_call_exits_with_2(installation):
    assert "No such command" in installation.run("digest", status=2).stderr
    assert "PATH" in installation.run("ingest", status=2).stderr


def test_serve_runs_a_real_worker_and_ctrl_c_stops_everything(installation):
    with installation.serving() as server:
        session = server.administrator()
        assert set(session.get(f"{server.url}/healthz").json().values()) == {"ok"}
        session.submit(f"{server.url}/add/sample/")
        wait_until(lambda: "Twenty years" in session.get(f"{server.url}/search/?q=wrenfield").text)

        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        wait_until(lambda: all(map(has_ended, children)), seconds=20)


def test_the_deployment_checks_pass_behind_https(installation):
    installation.environment["CITARIUM_URL"] = "https://citations.example.org"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING").stdout
    assert "No changes" in installation.run("makemigrations", "--check", "--dry-run").stdout
