"""A few invented papers that cite each other, for trying out an empty library."""

from pathlib import Path

from django.contrib.auth.models import User

from portal.catalogue.models import Collection
from portal.ingest import tasks
from portal.ingest.collections import collection_named
from portal.ingest.storing import store_file
from portal.queue import enqueue

SAMPLE_NAME = "Sample (invented papers)"
PAPERS = Path(__file__).parent / "sample_papers"


def add_sample(user: User | None) -> Collection:
    collection = collection_named(SAMPLE_NAME, "These papers, their authors and their journals are invented.")
    for path in sorted(PAPERS.glob("*.txt")):
        with path.open("rb") as content:
            enqueue(tasks.read, store_file(collection, path.name, content, user).source_id)
    return collection
