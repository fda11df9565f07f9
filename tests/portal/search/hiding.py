from portal.catalogue.changes import graph_change
from portal.catalogue.models import Collection
from portal.catalogue.refresh import refresh_sources


def change_collection(name, **settings):
    """Change who sees a collection. The followers have yet to catch up."""
    with graph_change():
        Collection.objects.filter(name=name).update(**settings)
        refresh_sources(set(Collection.objects.get(name=name).uploads.values_list("source", flat=True)))
