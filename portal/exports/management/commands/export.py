from argparse import ArgumentParser
from typing import Any

from portal.catalogue.models import Work
from portal.exports.works import exported_works
from portal.management import LibraryCommand
from portal.streams import print_json_lines


class Command(LibraryCommand):
    help = "Print the catalogue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=["jsonl"], default="jsonl")

    def handle(self, *args: Any, **options: Any) -> None:
        print_json_lines(exported_works(Work.objects.public()))
