import pytest

from tests.portal.reports.worked_graph import build


@pytest.fixture
def ids(library):
    return build()
