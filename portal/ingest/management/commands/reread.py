import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from portal.catalogue.models import Collection, Source, Standing, Upload
from portal.ingest import console
from portal.ingest.states import UNREAD, read_again
from portal.management import LibraryCommand


class Command(LibraryCommand):
    help = "Read the stored files again with the current models. Ids and librarians' decisions are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--collection", metavar="NAME", help="only this collection's files")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--failed", action="store_true", help="only the files that failed")
        which.add_argument("--resume", action="store_true", help="only the files that an interrupted run left")

    def handle(self, *args: Any, **options: Any) -> None:
        uploads = Upload.objects.at_least(Standing.HIDDEN).exclude(source__record_file__keyed=True)
        if name := options["collection"]:
            if not Collection.objects.filter(name=name).exists():
                raise CommandError(f"No collection is named {name}.", returncode=2)
            uploads = uploads.filter(collection__name=name)
        if options["failed"] or options["resume"]:
            uploads = uploads.filter(source__state__in=UNREAD if options["resume"] else [Source.State.FAILED])
        names = dict(uploads.exclude(source__state=Source.State.CANCELLED).values_list("source", "name"))
        if not options["resume"]:
            read_again(names)
        console.read_and_link(names)
        faults = [(console.has_failed(source), console.refused_records(source)) for source in console.outcomes(names)]
        failed = sum(failed for failed, _ in faults)
        self.stdout.write(f"{len(names) - failed} read again, {failed} failed")
        if any(map(any, faults)):
            sys.exit(1)
