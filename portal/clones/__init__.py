"""Distinct works with much the same content."""
