import sys
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from portal.fetching import FetchError
from portal.ingest import console
from portal.management import LibraryCommand
from portal.streams import print_problem
from portal.websites import addresses, harvesting, templating
from portal.websites.forms import checked_address
from portal.websites.models import Article, Site


class Command(LibraryCommand):
    help = "Catalogue new and changed articles from journals' web sites."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", nargs="?", metavar="URL", help="one article's page; default: every known site")
        parser.add_argument("--collection", metavar="NAME", help="default: Library")
        parser.add_argument("--list", action="append", default=[], metavar="URL", help="a sitemap or contents page")
        parser.add_argument("--articles", default="", metavar="TEXT", help="part of each article's address")
        parser.add_argument("--follow", default="", metavar="TEXT", help="part of each further contents page's address")

    def handle(self, *args: Any, **options: Any) -> None:
        sites, sources = self.chosen(options), []
        for site in sites:
            harvesting.begin(site)
            with console.progress_bar("Harvesting", "pages") as bar:
                more = True
                while more:
                    batch = harvesting.harvest(site.id)
                    sources += batch.sources
                    bar.update(len(batch.visited))
                    more = batch.more
        console.read_and_link(sources)
        if sum(map(self.report, sites)):
            sys.exit(1)

    def chosen(self, options: dict[str, Any]) -> list[Site]:
        if not options["url"]:
            known = Site.objects.active()
            known = known.filter(collection__name=options["collection"]) if options["collection"] else known
            if not known or options["list"]:
                raise CommandError("Give the address of an article's page.", returncode=2)
            return list(known)
        try:
            example, *listings = map(checked_address, [options["url"], *options["list"]])
            site = templating.add_site(console.open_collection(options["collection"] or "Library"), example)
        except ValidationError as error:
            raise CommandError(error.messages[0], returncode=2) from error
        except FetchError as error:
            raise CommandError(f"{options['url']}: {error}") from error
        for url in listings:
            addresses.add_listing(site, url, options["articles"][:200], options["follow"][:200])
        return [site]

    def report(self, site: Site) -> int:
        """Returns how many problems it printed."""
        site.refresh_from_db()
        problems = [(site.example_url, site.error)] if site.error else []
        for rows in (site.listings, site.articles):
            problems += rows.exclude(problem="").order_by("id").values_list("url", "problem")
        for url, problem in problems:
            print_problem(url, problem)
        states = (Article.State.CATALOGUED, Article.State.FLAGGED, Article.State.FAILED)
        counts = (f"{site.articles.filter(state=state).count()} {state}" for state in states)
        self.stdout.write(f"{site}: {', '.join(counts)}")
        return len(problems)
