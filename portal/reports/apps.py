from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "portal.reports"

    def ready(self) -> None:
        from portal.catalogue.followers import follow
        from portal.reports.following import follower

        follow(follower)
