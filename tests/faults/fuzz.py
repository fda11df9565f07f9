"""Coverage-guided fuzzing of the project's own parsers: see docs/development.md."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import orjson

with atheris.instrument_imports(include=["extraction", "linking"]):
    from extraction.catalogues import Problem, read_records
    from extraction.errors import UnreadableFile
    from extraction.pipeline import extract
    from extraction.references import parse_references
    from linking.description import describe
    from linking.forms import with_parsed_fields
    from linking.matching import cluster_labels
    from linking.people import Signature, group_people
    from linking.plan import Mention
    from linking.variants import select_variants
    from linking.venues import group_venues

FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name) / "input.txt"


def link(records):
    """One record that linking cannot take would hold up a whole library."""
    assert b"\\u0000" not in orjson.dumps(records).replace(b"\\\\", b"")
    mentions = [Mention(id, record) for id, record in enumerate(with_parsed_fields(records[:5]) * 2)]
    if mentions:
        cluster_labels(mentions)
        select_variants(mentions)
        describe(mentions)
        group_venues([m.record["container-title"] for m in mentions if "container-title" in m.record])
        group_people([Signature(m.record, at) for m in mentions for at in range(len(m.record.get("author", [])))])


def records(data):
    FILE.write_bytes(data)
    with suppress(UnreadableFile):
        link([entry for entry in read_records(FILE) if not isinstance(entry, Problem)])


def document(data):
    FILE.write_bytes(data)
    with suppress(UnreadableFile):
        link([part for whole in extract(FILE).documents for part in (whole, *whole["references"])])


def references(data):
    link(parse_references(data.decode(errors="ignore").replace("\0", "").splitlines()))


if __name__ == "__main__":
    target = {"records": records, "document": document, "references": references}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
