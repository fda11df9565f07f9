from django.urls import path

from portal.exports import feeds, open_files, sitemap, views

urlpatterns = [
    path("export/catalogue.<slug:format>", views.export_catalogue, name="export-catalogue"),
    path("export/search.<slug:format>", views.export_search, name="export-search"),
    path("export/<slug:list>/<int:id>.<slug:format>", views.export_list, name="export-list"),
    path("feeds/search.atom", feeds.search_feed, name="search-feed"),
    path("feeds/<slug:list>/<int:id>.atom", feeds.list_feed, name="list-feed"),
    path("works/<int:id>/full-text.pdf", open_files.full_text, name="open-pdf"),
    path("sitemap.xml", sitemap.sitemap, name="sitemap"),
    path("sitemap-<int:part>.xml", sitemap.sitemap_part, name="sitemap-part"),
    path("robots.txt", sitemap.robots),
]
