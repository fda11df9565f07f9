import os
import shutil
import socket
import string
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.installation import wait_until

FREEDICT = Path("/usr/share/dictd/freedict-eng-rus")
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
# Debian has no Russian-English dictionary, so the way back uses this one.
RUSSIAN = {"00databaseutf8": "", "берег": "1. shore, bank (of a river)\n2. coast", "крутой": "steep"}


def write_database(stem):
    entries, index = b"", ""
    for word, senses in RUSSIAN.items():
        entry = f"{word}\n{senses}\n".encode()
        start, length = (DIGITS[number // 64] + DIGITS[number % 64] for number in (len(entries), len(entry)))
        entries, index = entries + entry, f"{index}{word}\t{start}\t{length}\n"
    stem.with_suffix(".dict").write_bytes(entries)
    stem.with_suffix(".index").write_bytes(index.encode())


@pytest.fixture(scope="module")
def dictd():
    """The port of Debian's DICT server on the loopback interface."""
    program = shutil.which("dictd") or shutil.which("dictd", path="/usr/sbin")
    if not (program and FREEDICT.with_suffix(".index").exists()) and not os.environ.get("CI"):
        pytest.skip("dictd or dict-freedict-eng-rus is not installed")
    with tempfile.TemporaryDirectory() as name, socket.socket() as probe:
        folder = Path(name)
        folder.chmod(0o755)  # dictd gives up root before it reads
        write_database(folder / "back")
        (folder / "dictd.conf").write_text(
            f'database freedict-eng-rus {{ data "{FREEDICT}.dict.dz" index "{FREEDICT}.index" }}\n'
            f'database rus-eng {{ data "{folder}/back.dict" index "{folder}/back.index" }}\n'
        )
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        options = ["--config", folder / "dictd.conf", "--pid-file", folder / "pid", "--locale", "C.UTF-8"]
        command = [program, *options, "--listen-to", "127.0.0.1", "--port", str(port), "--debug", "nodetach"]
        with subprocess.Popen(command) as server:

            def listens():
                assert server.poll() is None
                with socket.socket() as client:
                    return client.connect_ex(("127.0.0.1", port)) == 0

            try:
                wait_until(listens, 30)
                yield port
            finally:
                server.terminate()
