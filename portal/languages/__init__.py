"""Showing in the visitor's language what extraction and linking, which know no language, stored in English."""
