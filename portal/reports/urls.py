from django.urls import path

from portal.browse.views import most_cited

urlpatterns = [path("reports/", most_cited, name="reports")]
