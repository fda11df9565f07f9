"""Inverted indexes: Tantivy and Elasticsearch behind one interface."""
