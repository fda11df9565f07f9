from io import StringIO

import pytest
from django.core.management import call_command

from portal import management
from portal.fetching import addresses
from portal.operations.consistency import find_problems


@pytest.fixture
def network(library, settings, monkeypatch):
    """Every name leads to the loopback interface, and only repo.test is allowed there."""
    settings.PRIVATE_HOSTS = ["repo.test"]
    monkeypatch.setattr(addresses, "resolve", lambda host, port: ["127.0.0.1"])


@pytest.fixture
def command(library, monkeypatch, capsys):
    """Runs a command in this process, checks its exit status and the library, and gives all that it printed."""
    monkeypatch.setattr(management, "migrate", lambda: None)

    def run(*arguments, status=0):
        output, code = StringIO(), 0
        try:
            call_command(*map(str, arguments), stdout=output)
        except SystemExit as exit:
            code = exit.code
        printed = capsys.readouterr().err + output.getvalue()
        assert code == status, printed
        assert list(find_problems()) == []
        return printed

    return run
