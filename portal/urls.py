from django.contrib import admin
from django.urls import include, path

from portal.operations.health import healthz

urlpatterns = [
    path("", include("portal.accounts.urls")),
    path("", include("portal.api.urls")),
    path("", include("portal.browse.urls")),
    path("", include("portal.clones.urls")),
    path("", include("portal.desk.urls")),
    path("", include("portal.exports.urls")),
    path("", include("portal.harvest.urls")),
    path("", include("portal.ingest.urls")),
    path("", include("portal.lookups.urls")),
    path("", include("portal.oai.urls")),
    path("", include("portal.reports.urls")),
    path("", include("portal.search.urls")),
    path("", include("portal.thesaurus.urls")),
    path("", include("portal.websites.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]
