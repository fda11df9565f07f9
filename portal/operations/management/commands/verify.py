import sys
from contextlib import suppress
from typing import Any

from portal.catalogue.models import Source
from portal.desk import publishing
from portal.index.interface import IndexUnavailable
from portal.management import LibraryCommand
from portal.operations.consistency import find_problems


class Command(LibraryCommand):
    help = "Check that files, rows, counts and indexes agree."

    def handle(self, *args: Any, **options: Any) -> None:
        with suppress(IndexUnavailable):
            publishing.follower.catch_up()  # while a collection is being hidden, edges lag behind its references
        problems = 0
        for problem in find_problems():
            problems += 1
            self.stdout.write(problem)
        if unfinished := Source.objects.filter(state__in=Source.UNFINISHED).count():
            self.stderr.write(f"{unfinished} files are still on their way in; `serve` finishes them.")
        if problems:
            self.stderr.write(f"{problems} problems. `relink` rebuilds links, edges and counts from the stored facts.")
            sys.exit(1)
        self.stdout.write("Files, rows, counts and indexes agree.")
