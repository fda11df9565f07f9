from django.urls import path

from portal.api import views
from portal.api.application import api

urlpatterns = [
    path("account/tokens/", views.tokens, name="tokens"),
    path("account/tokens/<int:id>/revoke/", views.revoke, name="revoke-token"),
    path("api/", views.reference, name="api-reference"),
    path("api/", api.urls),
]
