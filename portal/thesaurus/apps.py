from django.apps import AppConfig


class ThesaurusConfig(AppConfig):
    name = "portal.thesaurus"

    def ready(self) -> None:
        from portal.catalogue.followers import follow
        from portal.thesaurus.indexing import follower

        follow(follower)
