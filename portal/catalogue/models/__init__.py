from portal.catalogue.models.common import Access, Standing
from portal.catalogue.models.graph import Citation, Doubt, Holding, Mention, MentionQuerySet, Origin, Separation, Work
from portal.catalogue.models.names import Author, Authorship, Venue, VenueName
from portal.catalogue.models.news import Notice
from portal.catalogue.models.sources import Collection, FullText, Source, Upload

__all__ = [
    "Access",
    "Author",
    "Authorship",
    "Citation",
    "Collection",
    "Doubt",
    "FullText",
    "Holding",
    "Mention",
    "MentionQuerySet",
    "Notice",
    "Origin",
    "Separation",
    "Source",
    "Standing",
    "Upload",
    "Venue",
    "VenueName",
    "Work",
]
