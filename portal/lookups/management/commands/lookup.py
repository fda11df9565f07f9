import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from portal.bulk import rows_where
from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Work
from portal.lookups import completing
from portal.lookups.models import Lookup, Service
from portal.management import LibraryCommand
from portal.streams import print_problem


class Command(LibraryCommand):
    help = "Complete works from the outside databases that an administrator has turned on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("works", nargs="*", type=int, metavar="ID", help="default: held works not asked about yet")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (services := list(Service.objects.filter(enabled=True))):
            raise CommandError("No outside database is on. An administrator turns one on at /lookups/.", returncode=2)
        public = set(rows_where(Work.objects.public().values_list("id", flat=True), "id", options["works"]))
        problems = [(str(id), "No public work has this id.") for id in options["works"] if id not in public]
        completing.request_lookups(public)
        for service in services:
            if not options["works"]:
                completing.request_held(service)
            while completing.work_off(service.id):
                pass
            service.refresh_from_db()
            if service.error:
                problems.append((service.name, f"{service.error} Its questions are kept for later."))
            counts = ((service.lookups.filter(state=state).count(), state) for state in Lookup.State)
            self.stdout.write(f"{service}: {', '.join(f'{n} {state}' for n, state in counts if n) or 'nothing asked'}")
        catch_up()
        for name, problem in problems:
            print_problem(name, problem)
        if problems:
            sys.exit(1)
