from django.urls import path

from portal.reports.author_report import author_report
from portal.reports.views import report

urlpatterns = [
    path("reports/", report, name="reports"),
    path("reports/<slug:name>/", report, name="report"),
    path("reports/<slug:name>.<slug:format>", report, name="report-file"),
    path("authors/<int:id>/report/", author_report, name="author-report"),
]
