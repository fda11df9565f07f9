import json
import subprocess
import sys
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"
RECORDS = [
    {"id": "a", "raw": "Ansgard P. Fog harvesting with woven nettle mesh. Dryland Water Notes. 2019;4:21-28."},
    {"id": 7, "title": "Tide tables from harbour photographs", "author": [{"literal": "Okonjima, Bea"}]},
    {"id": "c", "title": "Fog Harvesting with Woven Nettle Mesh", "author": [{"family": "Ansgard", "given": "Petra"}]},
]


def test_every_good_record_gets_a_cluster_and_a_bad_line_is_named():
    lines = "\n".join([*map(json.dumps, RECORDS), "{broken"])
    done = subprocess.run([sys.executable, MANAGE, "dedupe", "-"], input=lines, capture_output=True, text=True)
    assert [tuple(json.loads(line).values()) for line in done.stdout.splitlines()] == [("a", 1), (7, 2), ("c", 1)]
    assert done.returncode == 1
    assert "line 4" in done.stderr
