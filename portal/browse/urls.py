from django.urls import path
from django.views.i18n import set_language

from portal.browse import lists, profiles, views, work_page

urlpatterns = [
    path("", views.home, name="home"),
    path("works/", lists.works, name="works"),
    path("works/<int:id>/", work_page.work, name="work"),
    path("works/<int:id>/graph.json", work_page.graph, name="work-graph"),
    path("citations/", lists.citations, name="citations"),
    path("authors/", lists.authors, name="authors"),
    path("authors/<int:id>/", profiles.author, name="author"),
    path("venues/", lists.venues, name="venues"),
    path("venues/<int:id>/", profiles.venue, name="venue"),
    path("collections/", lists.collections, name="collections"),
    path("collections/<int:id>/", profiles.collection, name="collection"),
    path("files/<int:id>/", views.download, name="download"),
    path("language/", set_language, name="set-language"),
]
