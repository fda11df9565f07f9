"""The search box, and checking a bibliography against the catalogue."""
