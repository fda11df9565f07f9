"""File -> lines -> header and bibliography -> records."""
