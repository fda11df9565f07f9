import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from portal.harvest import harvesting
from portal.harvest.forms import RepositoryForm
from portal.harvest.models import Repository
from portal.ingest import console
from portal.management import LibraryCommand
from portal.streams import print_problem

SCHEDULES = {"never": 0, "day": 1, "week": 7, "month": 30}


class Command(LibraryCommand):
    help = "Harvest new, changed and deleted records from OAI-PMH repositories."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", nargs="?", metavar="URL", help="default: every repository harvested before")
        parser.add_argument("--collection", metavar="NAME", help="default: Library")
        parser.add_argument("--set", default="", metavar="SPEC", help="only this set")
        parser.add_argument("--prefix", default="", help="the metadata format; default: oai_dc")
        parser.add_argument("--every", choices=SCHEDULES, help="have the worker look for changes on a schedule")
        parser.add_argument("--everything", action="store_true", help="ask for all records, not only for changes")

    def handle(self, *args: Any, **options: Any) -> None:
        repositories = self.chosen(options)
        for repository in repositories:
            harvesting.begin(repository, options["everything"])
            with console.progress_bar("Harvesting", "records") as bar:
                harvesting.harvest(repository.id, progress=bar.update)
            repository.refresh_from_db()
        console.read_and_link([])
        for repository in repositories:
            for problem in filter(None, [*repository.problems, repository.error]):
                print_problem(repository, problem)
            counts = (f"{getattr(repository, name)} {name}" for name in ("added", "changed", "deleted", "refused"))
            self.stdout.write(f"{repository}: {', '.join(counts)}")
        if any(repository.error or repository.refused for repository in repositories):
            sys.exit(1)

    def chosen(self, options: dict[str, Any]) -> list[Repository]:
        if not options["url"]:
            known = harvesting.active_repositories()
            known = known.filter(collection__name=options["collection"]) if options["collection"] else known
            if not known or options["set"] or options["prefix"] or options["every"]:
                raise CommandError("Give the address of a repository.", returncode=2)
            return list(known)
        form = RepositoryForm({"url": options["url"], "every_days": 0})
        if not form.is_valid():
            raise CommandError(form.errors["url"][0], returncode=2)
        collection = console.open_collection(options["collection"] or "Library")
        every_days = SCHEDULES.get(options["every"])
        return [harvesting.add_repository(collection, options["url"], options["set"], options["prefix"], every_days)]
