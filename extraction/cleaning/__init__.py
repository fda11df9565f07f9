"""Lines as read -> the document's own text."""

from extraction.cleaning.hyphens import join_lines

__all__ = ["join_lines"]
