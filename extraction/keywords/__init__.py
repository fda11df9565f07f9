"""Thesauri, the terms of theirs that a text uses, and the translation of keywords."""
