from django.urls import path

from portal.thesaurus.views import browsing, editing, translating

urlpatterns = [
    path("subjects/", browsing.subjects, name="subjects"),
    path("subjects/<int:id>/", browsing.subject, name="subject"),
    path("subjects/<int:id>/edit/", editing.edit_subject, name="edit-subject"),
    path("subjects/<int:id>/delete/", editing.delete_subject, name="delete-subject"),
    path("subjects/thesauri/import/", editing.import_file, name="import-thesaurus"),
    path("subjects/thesauri/<int:id>/", browsing.thesaurus, name="thesaurus"),
    path("subjects/thesauri/<int:id>/add/", editing.add_subject, name="add-subject"),
    path("subjects/thesauri/<int:id>/delete/", editing.delete_thesaurus, name="delete-thesaurus"),
    path("subjects/translate/", translating.translate, name="translate-keywords"),
    path("subjects/translate/works/<int:id>/", translating.translate, name="translate-work"),
    path("subjects/pairs/", translating.pairs, name="keyword-pairs"),
    path("subjects/dictionary/", editing.dictionary, name="dictionary"),
]
