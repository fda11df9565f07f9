from django.urls import path

from portal.harvest import views

urlpatterns = [
    path("add/<int:id>/harvest/", views.repositories, name="repositories"),
    path("add/<int:id>/harvest/progress/", views.progress, name="harvest-progress"),
    path("add/repositories/<int:id>/", views.control, name="harvest-control"),
]
