from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


def _without_jit(connection: Any, **_: object) -> None:
    """PostgreSQL takes longer to compile a query about thousands of works than to run it."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


class CatalogueConfig(AppConfig):
    name = "portal.catalogue"

    def ready(self) -> None:
        from portal.catalogue.canopies import canopy_index
        from portal.catalogue.followers import follow

        follow(canopy_index.follower)
        connection_created.connect(_without_jit)
