"""Arguments for the jobs, drawn from the library itself."""

import csv
import secrets
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from random import Random
from string import Formatter
from typing import Any
from urllib.parse import quote

import orjson
from django.apps import apps
from django.db.models import F, Max, QuerySet

from benchmarks.jobs.job import Skipped
from benchmarks.search import misspelt
from extraction.record import Record, name_text
from portal.catalogue.models import Access, Authorship, Collection, Mention, Source, Upload, VenueName, Work
from portal.clones.models import Pair, Rule
from portal.desk.models import Report
from portal.exports.styles import apa
from portal.reports import metrics
from portal.reports.counting import Count
from portal.reports.following import follower
from portal.reports.scope import Scope
from portal.search.analysis import words

COLLECTION = "Benchmark"  # takes the files that the jobs add
SAMPLE = Path(apps.get_app_config("ingest").path, "sample_papers", "invented-green-roof-runoff.txt")


class Examples:
    """Each public method draws one kind of argument. A model's label, such as `catalogue_work`, draws any row."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._chance = folder, Random(0)

    def filled(self, *templates: Any) -> list[Any]:
        """Within one call a name stands for one draw. A text that is one {name} alone becomes the value itself."""
        draw = cache(self._draw)

        def value(field: str) -> Any:
            name, _, attribute = field.partition(".")
            return getattr(draw(name), attribute) if attribute else draw(name)

        def fill(template: Any) -> Any:
            if isinstance(template, dict):
                return {key: fill(part) for key, part in template.items()}
            if isinstance(template, list):
                return [fill(part) for part in template]
            pieces = [(text, field) for text, field, *_ in Formatter().parse(template)]
            if len(pieces) == 1 and not pieces[0][0] and pieces[0][1]:
                return value(pieces[0][1])
            return "".join(text + (quote(str(value(field))) if field else "") for text, field in pieces)

        return [template and fill(template) for template in templates]

    def _draw(self, name: str) -> Any:
        if hasattr(self, name):
            return getattr(self, name)()
        return self._any(apps.get_model(name.replace("_", "."))._default_manager.all()).pk

    def _any(self, rows: QuerySet[Any], kind: str = "") -> Any:
        last = rows.model._default_manager.aggregate(last=Max("pk", default=0))["last"]
        if row := rows.filter(pk__gte=self._chance.randint(0, last)).order_by("pk").first() or rows.last():
            return row
        raise Skipped(f"the library has no {kind or rows.model._meta.verbose_name}")

    @cached_property
    def _ranked(self) -> dict[str, list[int]]:
        count = Count(Scope())
        tallies = {
            "author": metrics.author_tallies(count),
            "venue": metrics.venue_tallies(count),
            "collection": metrics.collection_tallies(count),
        }
        ranked = {kind: metrics.ranked(each.citations, each.works > 0) for kind, each in tallies.items()}
        ranked |= {"work": metrics.ranked(count.received, count.works), "citing work": metrics.ranked(count.made)}
        return {kind: ids.tolist() for kind, ids in ranked.items()}

    def _among(self, kind: str, first: int | None = None) -> int:
        if not self._ranked[kind]:
            raise Skipped(f"the library has no {kind}")
        return self._chance.choice(self._ranked[kind][:first])

    def work(self) -> int:
        return self._among("work")

    def author(self) -> int:
        return self._among("author")

    def venue(self) -> int:
        return self._among("venue")

    def top_work(self) -> int:
        return self._among("work", 1)

    def top_author(self) -> int:
        return self._among("author", 1)

    def top_venue(self) -> int:
        return self._among("venue", 1)

    def top_collection(self) -> int:
        return self._among("collection", 1)

    def longest_bibliography(self) -> int:
        return self._among("citing work", 20)

    def changed_work(self) -> int:
        follower.notify([work := self.work()])
        return work

    def reference(self) -> Mention:
        return self._any(Mention.objects.public().filter(cited_in__work=self._among("citing work")))

    def shared_reference(self) -> int:
        return self._any(Mention.objects.public().filter(work=self._among("work", 20)).exclude(cited_in=None)).id

    def authorship(self) -> Authorship:
        return self._any(Authorship.objects.filter(author=self.top_author()))

    def spelling(self) -> VenueName:
        return self._any(VenueName.objects.filter(venue__names__id__gt=F("id")), "venue with two spellings")

    def pdf(self) -> Mention:
        headers = Mention.objects.public().describing().exclude(work=None)
        return self._any(headers.filter(source__in=Source.objects.filter(suffix=".pdf")), "PDF")

    def open_pdf(self) -> int:
        sources = Source.objects.filter(suffix=".pdf", access=Access.EVERYONE)
        return self._any(Mention.objects.public().describing().filter(source__in=sources), "open PDF").work_id

    def upload(self) -> int:
        return self._any(Upload.objects.filter(removed=False, collection__name=COLLECTION), "added file").id

    def collection(self) -> Collection:
        return Collection.objects.get_or_create(name=COLLECTION)[0]

    def clones(self) -> Pair:
        return self._any(Pair.objects.scored(Rule.current().key), "pair of near-duplicates")

    def open_report(self) -> int:
        return self._any(Report.objects.filter(closed=False), "open report").id

    def _record(self) -> Record:
        return self._any(Work.objects.public().filter(record__has_keys=["title", "author"])).record

    def title(self) -> str:
        return self._record()["title"]

    def misspelt_title(self) -> str:
        return misspelt(self.title(), self._chance)

    def beginning(self) -> str:
        return self.title()[: self._chance.randrange(3, 30)]

    def word(self, count: int = 1) -> str:
        title = self.title()
        long = [word for word in words(title) if len(word) > 3] or [title]
        start = self._chance.randrange(max(1, len(long) - count + 1))
        return " ".join(long[start : start + count])

    def two_words(self) -> str:
        return self.word(2)

    def name(self) -> str:
        return name_text(self._record()["author"][0])

    def citation(self) -> str:
        return str(apa(self._record()))

    def bibliography(self) -> list[str]:
        return [self.citation() for _ in range(40)]

    def pasted_bibliography(self) -> str:
        return "\n".join(self.bibliography())

    def document(self) -> Path:
        """A copy of a stored PDF, or else of a sample paper, made new by a last line."""
        stored = Source.objects.filter(suffix=".pdf", state=Source.State.DONE).first()
        original = stored.path if stored else SAMPLE
        copy = self._folder / f"paper{original.suffix}"
        copy.write_bytes(original.read_bytes() + f"\n%{secrets.token_hex()}\n".encode())
        return copy

    def _file(self, name: str, line: Callable[[Work], str], works: int | None = 1000) -> Path:
        rows: Iterable[Work] = Work.objects.public().exclude(title="").order_by("id")[:works].iterator()
        with (path := self._folder / name).open("w", encoding="utf-8") as file:
            file.writelines(line(work) + "\n" for work in rows)
        return path

    def references_file(self) -> Path:
        return self._file("references.txt", lambda work: str(apa(work.record)))

    def records_file(self, works: int | None = 1000) -> Path:
        return self._file("records.jsonl", lambda work: orjson.dumps(work.record | {"id": work.id}).decode(), works)

    def all_records_file(self) -> Path:
        return self.records_file(None)

    def terms_file(self) -> Path:
        return self._file("terms.txt", lambda work: " ".join(words(work.title)[:2]))

    def table_file(self) -> Path:
        with (path := self._folder / "titles.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("title",), *Work.objects.public().values_list("title")[:1000]])
        return path

    def backup_file(self) -> Path:
        return self._folder / "library.backup"
