from typing import Any

from tqdm import tqdm

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Mention
from portal.catalogue.relinking import relink
from portal.management import LibraryCommand


class Command(LibraryCommand):
    help = "Link the whole library again with the current models, keeping ids and librarians' decisions."

    def handle(self, *args: Any, **options: Any) -> None:
        total = Mention.objects.count()
        with tqdm(desc="Linking", total=total, unit=" records", disable=None, leave=False) as bar:
            moved = relink(bar.update)
        catch_up()
        self.stdout.write(f"{moved} of {total} mentions moved to another work")
