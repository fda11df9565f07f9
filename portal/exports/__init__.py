"""The catalogue for other programs: files, citations, tags in a page's head, feeds and the sitemap."""
