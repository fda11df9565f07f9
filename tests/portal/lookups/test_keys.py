import stat
from zipfile import ZipFile

import orjson
import pytest

from portal.lookups.completing import all_services
from portal.lookups.models import Service
from tests.support.installation import CHECKOUT, Installation

KEY = "a-key-for-tests"
SHOW_KEY = "print(Service.objects.get(name='OpenAlex').key)"


def test_a_key_is_replaced_forgotten_and_asked_for_when_lost(administrator, settings):
    service = all_services().get(name="OpenAlex")

    def save(**fields):
        administrator.post(f"/lookups/{service.id}/", {"url": service.url} | fields)
        return Service.objects.get(id=service.id).key, [file.read_text() for file in settings.HOME.glob("keys/*")]

    assert save(key="first") == save() == ("first", ["first"])
    assert save(key=KEY) == (KEY, [KEY])
    assert KEY not in str(Service.objects.values())
    assert save(forget_key="on") == ("", [])
    save(key=KEY)
    (file,) = settings.HOME.glob("keys/*")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.unlink()
    assert "Enter it again" in administrator.get("/lookups/").text
    assert save(forget_key="on") == ("", [])
    assert "Enter it again" not in administrator.get("/lookups/").text


@pytest.fixture
def released_backup(tmp_path):
    """The stored library of the release that kept keys in the database, with a key."""
    row = {"id": 99, "kind": "openalex", "name": "OpenAlex", "key": KEY, "enabled": False, "automatic": False}
    row |= {"answers": {}, "template": [], "use_metadata": True, "failures": 0}
    row |= dict.fromkeys(["url", "email", "encoding", "results", "example_url", "error"], "")
    with ZipFile(CHECKOUT / "tests/stored/format-1.zip") as stored, ZipFile(tmp_path / "old.zip", "w") as backup:
        contents = {name: stored.read(name) for name in stored.namelist()}
        contents["tables/lookups.service.jsonl"] = orjson.dumps(list(row)) + b"\n" + orjson.dumps(list(row.values()))
        for name, content in contents.items():
            backup.writestr(name, content)
    return tmp_path / "old.zip"


def test_an_upgrade_keeps_the_key_and_later_backups_leave_it_out(installation, released_backup, tmp_path):
    installation.run("restore", released_backup)
    assert KEY in installation.run("shell", "--command", SHOW_KEY).stdout
    installation.run("backup", tmp_path / "new.zip")
    with ZipFile(tmp_path / "new.zip") as backup:
        assert not any(KEY.encode() in backup.read(name) for name in backup.namelist())
    with Installation(tmp_path / "restored") as restored:
        assert "OpenAlex" in restored.run("restore", tmp_path / "new.zip").stderr
