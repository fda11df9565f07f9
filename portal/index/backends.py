from django.conf import settings

from portal.index.interface import Index, Schema


def open_index(name: str, schema: Schema) -> Index:
    """The named index on this library's engine. Each engine is imported only where it is used."""
    if settings.ELASTICSEARCH_URL:
        from portal.index.elastic_index import ElasticIndex

        return ElasticIndex(settings.ELASTICSEARCH_URL, f"citarium-{name}", schema)

    from portal.index.tantivy_index import TantivyIndex

    return TantivyIndex(settings.HOME / "indexes" / name, schema)
