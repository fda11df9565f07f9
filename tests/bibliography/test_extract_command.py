import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reading.typeset import ENGLISH, PROSE, Typesetter

MANAGE = Path(__file__).parents[2] / "manage.py"


def run_extract(*arguments, stdin=b""):
    done = subprocess.run([sys.executable, MANAGE, "extract", *arguments], input=stdin, capture_output=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


@pytest.fixture
def paper(tmp_path):
    pdf = Typesetter(tmp_path / "paper.pdf", running_head="Journal of Invented Results 12 (2020)")
    pdf.heading("Tides in Small Ponds", size=18)
    for _ in range(30):
        pdf.paragraph(PROSE)
    pdf.heading("References")
    for number, entry in enumerate(ENGLISH, 1):
        pdf.paragraph(f"{number}. {entry}", hanging=12)
    return pdf.save()


def test_bad_files_are_named_and_the_rest_are_extracted(paper, tmp_path):
    broken = tmp_path / "broken.pdf"
    broken.write_bytes(paper.read_bytes()[:300])
    status, documents, errors = run_extract(broken, paper, tmp_path / "absent.pdf")
    assert status == 1
    assert [document["file"] for document in documents] == [str(paper)]
    assert [reference["raw"] for reference in documents[0]["references"]] == ENGLISH
    assert "broken.pdf: This file is damaged" in errors
    assert "absent.pdf: No such file" in errors


def test_standard_input(paper):
    status, documents, _ = run_extract("-", stdin="\n".join([PROSE, "References", *ENGLISH]).encode())
    assert (status, documents[0]["file"], len(documents[0]["references"])) == (0, "-", len(ENGLISH))
