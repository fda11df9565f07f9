from django.urls import path

from portal.websites import views

app_name = "websites"
urlpatterns = [
    path("add/<int:id>/sites/", views.sites, name="sites"),
    path("add/sites/<int:id>/", views.site, name="site"),
    path("add/sites/<int:id>/template/", views.template, name="template"),
    path("add/sites/<int:id>/addresses/", views.address_list, name="addresses"),
    path("add/sites/<int:id>/harvest/", views.harvest, name="harvest"),
    path("add/sites/<int:id>/progress/", views.progress, name="progress"),
    path("add/sites/<int:id>/control/", views.control, name="control"),
]
