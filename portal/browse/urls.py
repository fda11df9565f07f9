from django.urls import path

from portal.browse import profiles, views

urlpatterns = [
    path("", views.home, name="home"),
    path("most-cited/", views.most_cited, name="most-cited"),
    path("works/<int:id>/", views.work, name="work"),
    path("authors/<int:id>/", profiles.author, name="author"),
    path("venues/<int:id>/", profiles.venue, name="venue"),
    path("collections/<int:id>/", profiles.collection, name="collection"),
    path("files/<int:id>/", views.download, name="download"),
]
