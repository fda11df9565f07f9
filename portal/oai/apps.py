from django.apps import AppConfig


class OaiConfig(AppConfig):
    name = "portal.oai"

    def ready(self) -> None:
        from portal.catalogue.followers import Follower, Topic, follow
        from portal.oai.items import update_items

        follow(Follower("oai", [Topic.DESCRIPTION], update_items))
