from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "portal.search"

    def ready(self) -> None:
        from portal.catalogue.followers import follow
        from portal.search.entries import search_index

        follow(search_index.follower)
