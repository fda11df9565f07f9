"""Near-duplicates: distinct works with much the same content. They are reported, never merged."""
