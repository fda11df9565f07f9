from django.urls import path

from portal.oai import views

urlpatterns = [path("oai", views.oai, name="oai"), path("oai/", views.oai)]
