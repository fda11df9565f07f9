import os
import shutil

import pytest
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from portal.index.backends import open_index
from portal.index.interface import Schema
from portal.index.models import Generation
from tests.support.installation import Installation


@pytest.fixture
def library(db, settings, tmp_path):
    """An empty library in this process. Its tasks run at once, in place of a worker."""
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()
    yield
    for generation in Generation.objects.all():
        open_index(generation.name, Schema(0)).drop()


def _signed_in(user_model, name, **flags):
    client = Client()
    client.user = user_model.objects.create_user(name, **flags)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def reader(library, django_user_model):
    return _signed_in(django_user_model, "reader")


@pytest.fixture
def librarian(library, django_user_model):
    return _signed_in(django_user_model, "librarian", is_staff=True)


@pytest.fixture
def administrator(library, django_user_model):
    return _signed_in(django_user_model, "administrator", is_staff=True, is_superuser=True)


@pytest.fixture
def installation(tmp_path):
    """An empty library that is used as people use it: through the command, with a real server and worker."""
    with Installation(tmp_path / "installation") as installed:
        yield installed


@pytest.fixture
def page():
    """A page in Chromium. A script error or a blocked resource fails the test."""
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=60_000)
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and problems.append(note.text))
        yield page
        browser.close()
    assert not problems
