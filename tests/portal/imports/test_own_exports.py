import pytest

from portal.catalogue.models import Work
from portal.exports.formats import export
from tests.catalogues.samples import read
from tests.support.catalogue import add_paper, invented

RECORD = invented(
    1,
    title='=50% of {DNA} & "мхи" in C:\\~x_1 -- a $5 test',
    author=[{"family": "van der Berg", "given": "Zoë"}, {"family": "Вересокова", "given": "А. Н."}],
    issue="3-4",
    DOI="10.1234/a_b(1)",
)


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json", "jsonl", "csv"])
def test_an_export_imports_again(library, tmp_path, format):
    add_paper(RECORD)
    (record,) = read(tmp_path, "export", b"".join(export(Work.objects.all(), format)))
    assert {field: record.get(field) for field in RECORD} == RECORD
