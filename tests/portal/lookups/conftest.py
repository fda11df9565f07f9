from tests.portal.websites.conftest import command, network, web  # noqa: F401
