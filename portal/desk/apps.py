from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "portal.desk"

    def ready(self) -> None:
        from portal.catalogue.followers import follow
        from portal.desk import publishing
        from portal.desk.review import suspects

        follow(publishing.follower)
        follow(suspects.follower)
