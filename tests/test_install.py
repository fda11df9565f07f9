"""Outside the checkout, the package brings its own templates, static files and models."""

import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.support.installation import CHECKOUT, Installation
from tests.support.papers import TIDES, write_papers


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


@pytest.mark.install
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_ingests_and_serves(origin, tmp_path):
    package = f"citarium @ git+{CHECKOUT.as_uri()}"
    if origin == "wheel":
        uv("build", CHECKOUT, "--out-dir", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    environment = tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraint", CHECKOUT / "constraints.txt", package)

    with Installation(tmp_path / "home", [environment / "bin" / "citarium"]) as installation:
        installation.run("ingest", *write_papers(tmp_path / "papers"))
        with installation.serving() as server:
            assert TIDES in urlopen(f"{server.url}/search/?q=trennick").read().decode()
            for asset in ("citarium/site.css", "admin/css/base.css"):
                assert urlopen(f"{server.url}/static/{asset}").status == 200
