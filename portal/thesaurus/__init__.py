"""Subjects, coordinate indexing and keyword translation."""
