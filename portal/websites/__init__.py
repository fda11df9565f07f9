"""Cataloguing journals' web sites by templates."""
