from typing import Any

from portal.index.work_index import work_indexes
from portal.locks import lock
from portal.management import LibraryCommand
from portal.reports import snapshots


class Command(LibraryCommand):
    help = "Build the indexes again. Search uses the old ones until the new ones are whole."

    def handle(self, *args: Any, **options: Any) -> None:
        for index in work_indexes:
            index.rebuild()
            self.stdout.write(f"Rebuilt the {index.name} index")
        with lock(f"follower-{snapshots.follower.name}"):
            snapshots.rebuild()
        self.stdout.write("Rebuilt the reports' arrays")
