from django.urls import path

from portal.browse import views

urlpatterns = [
    path("", views.home, name="home"),
    path("most-cited/", views.most_cited, name="most-cited"),
    path("works/<int:id>/", views.work, name="work"),
    path("files/<int:id>/", views.download, name="download"),
]
