from typing import Any

from portal.index.work_index import work_indexes
from portal.management import LibraryCommand


class Command(LibraryCommand):
    help = "Build the indexes again. Search uses the old ones until the new ones are whole."

    def handle(self, *args: Any, **options: Any) -> None:
        for index in work_indexes:
            index.rebuild()
            self.stdout.write(f"Rebuilt the {index.name} index")
