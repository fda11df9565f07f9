import random
import time
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from extraction.record import year_of
from tests.support.catalogue import invented
from tests.support.installation import Installation
from tests.support.papers import make_pdf

PAPERS = 16


def imprint(record):
    return f"{record['container-title']}. {year_of(record)};{record['volume']}:{record['page']}."


def cited(record):
    names = ", ".join(f"{name['family']} {name['given'][0]}" for name in record["author"])
    return f"{names}. {record['title']}. {imprint(record)}"


def graph(installation):
    works = {work["id"]: work for work in installation.works()}
    return sorted(
        (
            work["title"],
            work["files"],
            work["citation-count"],
            sorted(works[r["work"]]["title"] for r in work["references"]),
        )
        for work in works.values()
    )


@dataclass
class Undisturbed:
    files: list[Path]
    graph: list
    seconds: float

    def as_in(self, installation):
        return replace(self, graph=graph(installation))

    def is_matched_by(self, installation):
        return graph(installation) == self.graph

    def check(self, installation):
        installation.run("verify")
        assert graph(installation) == self.graph


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """Papers that cite each other, and what ingesting them gives when nothing goes wrong."""
    folder = tmp_path_factory.mktemp("papers")
    chance = random.Random(0)
    for number in range(PAPERS):
        record = invented(number)
        authors = ", ".join(f"{name['given']} {name['family']}" for name in record["author"])
        references = [cited(invented(other)) for other in chance.sample(range(4 * PAPERS), 12)]
        (folder / f"{number:02}.pdf").write_bytes(make_pdf(record["title"], authors, imprint(record), references))
    files = sorted(folder.iterdir())
    with Installation(tmp_path_factory.mktemp("undisturbed") / "home") as installation:
        started = time.monotonic()
        installation.run("ingest", *files)
        seconds = time.monotonic() - started
        return Undisturbed(files, graph(installation), seconds)


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path / "home") as installed:
        yield installed
