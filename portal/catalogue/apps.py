from django.apps import AppConfig


class CatalogueConfig(AppConfig):
    name = "portal.catalogue"

    def ready(self) -> None:
        from portal.catalogue.canopies import canopy_index
        from portal.catalogue.followers import follow

        follow(canopy_index.follower)
