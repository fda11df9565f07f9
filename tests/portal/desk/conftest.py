import pytest


@pytest.fixture
def user(librarian):
    return librarian.user
