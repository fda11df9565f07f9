from django.urls import path

from portal.lookups import views

app_name = "lookups"
urlpatterns = [
    path("lookups/", views.services, name="services"),
    path("lookups/new/", views.service, name="new"),
    path("lookups/<int:id>/", views.service, name="service"),
    path("lookups/<int:id>/template/", views.template, name="template"),
    path("lookups/works/<int:id>/", views.work, name="work"),
]
