from django.apps import AppConfig


class ClonesConfig(AppConfig):
    name = "portal.clones"

    def ready(self) -> None:
        from portal.catalogue.followers import follow
        from portal.clones.following import follower

        follow(follower)
