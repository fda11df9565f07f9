from django.urls import path

from portal.desk.views import collections, log, names, pairing, references, review, works

app_name = "desk"
urlpatterns = [
    path("desk/", review.review, name="review"),
    path("desk/log/", log.log, name="log"),
    path("desk/log/<int:id>/", log.operation, name="operation"),
    path("desk/log/<int:id>/progress/", log.progress, name="progress"),
    path("desk/works/<int:id>/", works.mentions, name="work"),
    path("desk/works/<int:id>/fields/", works.edit, name="edit"),
    path("desk/works/<int:id>/references/", references.references, name="references"),
    path("desk/works/<int:id>/relations/", works.relations, name="relations"),
    path("desk/works/<int:id>/history/", works.history, name="history"),
    path("desk/works/<int:id>/choose/", pairing.choose, name="choose"),
    path("desk/compare/", pairing.comparison, name="compare"),
    path("desk/mentions/<int:id>/fix/", references.fix, name="fix-reference"),
    path("desk/mentions/<int:id>/add/", references.add, name="add-reference"),
    path("desk/mentions/<int:id>/pages/<int:page>/", references.image, name="page-image"),
    path("desk/authors/<int:id>/", names.author, name="author"),
    path("desk/venues/<int:id>/", names.venue, name="venue"),
    path("desk/collections/", collections.collections, name="collections"),
    path("desk/collections/<int:id>/", collections.collection, name="collection"),
    path("desk/files/<int:id>/remove/", collections.remove_upload, name="remove-upload"),
    path("works/<int:id>/report/", review.report, name="report"),
]
