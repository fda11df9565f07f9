"""Bringing files in: store, extract, link."""
