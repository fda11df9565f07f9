import json
import subprocess
import sys
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.references import parse_references

MANAGE = Path(__file__).parents[2] / "manage.py"
ARTICLE = "[3] Orlebar TW. Salt intake among deckhands. Marit Nutr. 2005;12(2):14-19. doi:10.5555/mn.2005.14"


def test_an_article_gives_a_whole_record():
    (record,) = parse_references([ARTICLE])
    assert record.pop("confidence") > 0.5
    assert record == {
        "type": "article-journal",
        "author": [{"family": "Orlebar", "given": "TW"}],
        "title": "Salt intake among deckhands",
        "container-title": "Marit Nutr",
        "issued": {"date-parts": [[2005]]},
        "volume": "12",
        "issue": "2",
        "page": "14-19",
        "DOI": "10.5555/mn.2005.14",
        "raw": ARTICLE,
    }


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text() | st.lists(st.sampled_from(ARTICLE.split())).map(" ".join), max_size=5))
def test_any_text_gives_a_record_without_empty_fields(texts):
    records = parse_references(texts)
    assert [record.pop("raw") for record in records] == texts
    assert all(0 <= record.pop("confidence") <= 1 and all(record.values()) for record in records)


def test_the_command_prints_a_record_for_each_line_that_is_not_empty():
    lines = f"{ARTICLE}\r\n \r\nИванов И. И. Сушка льна. М.: Наука, 1999.\r\n"
    done = subprocess.run([sys.executable, MANAGE, "parse", "-"], input=lines.encode(), capture_output=True, check=True)
    assert [json.loads(line)["issued"]["date-parts"] for line in done.stdout.splitlines()] == [[[2005]], [[1999]]]
