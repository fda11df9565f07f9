from django.urls import path

from portal.ingest import record_views, views

urlpatterns = [
    path("add/", views.choose_collection, name="add"),
    path("add/sample/", views.sample, name="add-sample"),
    path("add/<int:id>/", views.uploads, name="uploads"),
    path("add/<int:id>/progress/", views.progress, name="upload-progress"),
    path("add/<int:id>/control/", views.control, name="upload-control"),
    path("add/records/<int:id>/", record_views.record_file, name="record-file"),
]
