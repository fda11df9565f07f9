"""Filling the `library` fixture quickly: invented records, through the real linking."""

import random
import secrets
from io import BytesIO

from extraction.record import issued_in
from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Citation, Collection, FullText, Origin, Source, Work
from portal.ingest.reading import save_mentions
from portal.ingest.storing import store_file


def invented(number, **fields):
    """A record that is like no other number's, and the same each time."""
    chance = random.Random(number)

    def word():
        return "".join(chance.choice("bdfglmnprstv") + chance.choice("aeiou") for _ in range(4))

    first_page = chance.randrange(1, 900)
    return {
        "type": "article-journal",
        "title": " ".join(word() for _ in range(6)).capitalize(),
        "author": [{"family": word().title(), "given": word().title()} for _ in range(2)],
        "container-title": f"Journal of {word().title()}",
        "issued": issued_in(1990 + number % 30),
        "volume": str(chance.randrange(1, 90)),
        "page": f"{first_page}-{first_page + 9}",
    } | fields


def add_paper(record, cites=(), collection="Papers", text=None, name="paper.txt", link=True):
    """Add a file whose header is `record`, as if it had been read, and return its upload."""
    collection, _ = Collection.objects.get_or_create(name=collection)
    upload = store_file(collection, name, BytesIO(secrets.token_bytes()))
    save_mentions(upload.source, [record | {"references": list(cites)}], Origin.HEADER)
    if text:
        FullText.objects.create(source=upload.source, pages=[text])
    Source.objects.filter(id=upload.source_id).update(state=Source.State.LINKING)
    if link:
        include_waiting()
        catch_up()
    return upload


def work_of(record):
    return Work.objects.get(title=record["title"], merged_into=None)


def titled_edges():
    return set(Citation.objects.values_list("citing__title", "cited__title"))
