import sys
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.management import CommandError

from portal.bulk import rows_where
from portal.catalogue.models import Collection, Standing, Work
from portal.exports.formats import FORMATS, export
from portal.exports.works import Selection
from portal.management import LibraryCommand
from portal.search.entries import search_index
from portal.search.finding import matching_ids
from portal.search.request import Search


class Command(LibraryCommand):
    help = "Print the public catalogue, or a part of it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=list(FORMATS), default="jsonl")
        parser.add_argument("--query", metavar="TEXT", help="only what the search box finds for a visitor")
        parser.add_argument("--collection", metavar="NAME", help="only the works of this collection")
        parser.add_argument("--held", action="store_true", help="leave out works known only from citations")

    def handle(self, *args: Any, **options: Any) -> None:
        works = Work.objects.public()
        if options["held"]:
            works = works.filter(held=True)
        if options["collection"] is not None:
            collection = Collection.objects.filter(name=options["collection"], standing=Standing.PUBLIC).first()
            if collection is None:
                raise CommandError(f"There is no public collection named {options['collection']!r}.", returncode=2)
            works = works.filter(holdings__collection=collection)
        selection: Selection = works
        if options["query"] is not None:
            search_index.follower.catch_up()
            found = matching_ids(Search(options["query"]), AnonymousUser())
            allowed = set(rows_where(works.values_list("id", flat=True), "id", found))
            selection = [id for id in found if id in allowed]
        sys.stdout.buffer.writelines(export(selection, options["format"]))
