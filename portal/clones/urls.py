from django.urls import include, path

from portal.clones import views

pages = [
    path("", views.pairs, name="pairs"),
    path("<int:first>/<int:second>/", views.pair, name="pair"),
    path("manuscript/", views.manuscript, name="manuscript"),
    path("calibration/", views.calibration, name="calibration"),
]
urlpatterns = [path("near-duplicates/", include((pages, "clones")))]
