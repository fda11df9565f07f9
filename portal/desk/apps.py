from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "portal.desk"

    def ready(self) -> None:
        from portal.catalogue.followers import follow
        from portal.desk.review.suspects import follower

        follow(follower)
