"""Works and the citations among them, for Gephi, Cytoscape and NetworkX."""

from collections.abc import Iterator, Sequence
from html import escape

from extraction.record import year_of
from portal.bulk import chunks
from portal.catalogue.models import Citation
from portal.exports.fields import inverted, one_line, title_of
from portal.exports.works import WORKS_AT_ONCE, Row, rows_of

NODE_KEYS = {
    "label": "string",
    "authors": "string",
    "venue": "string",
    "year": "int",
    "doi": "string",
    "held": "boolean",
    "citations": "int",
}


def graphml(ids: Sequence[int]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for name, type in NODE_KEYS.items():
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{type}"/>\n'
    yield '<key id="self" for="edge" attr.name="self_citation" attr.type="boolean"/>\n'
    yield '<graph edgedefault="directed">\n'
    nodes = set()
    for work in rows_of(ids):
        nodes.add(work.id)
        yield _node(work)
    for chunk in chunks(sorted(nodes), WORKS_AT_ONCE):
        edges = Citation.objects.filter(citing__in=chunk).order_by("citing", "cited")
        for citing, cited, own in edges.values_list("citing", "cited", "self_citation"):
            if cited in nodes:
                yield f'<edge source="{citing}" target="{cited}"><data key="self">{_boolean(own)}</data></edge>\n'
    yield "</graph>\n</graphml>\n"


def _node(work: Row) -> str:
    record = work.record
    values = {
        "label": title_of(record),
        "authors": "; ".join(map(inverted, record.get("author", []))),
        "venue": record.get("container-title"),
        "year": year_of(record),
        "doi": record.get("DOI"),
        "held": _boolean(work.held),
        "citations": str(work.citation_count),
    }
    data = "".join(f'<data key="{key}">{escape(one_line(value))}</data>' for key, value in values.items() if value)
    return f'<node id="{work.id}">{data}</node>\n'


def _boolean(value: bool) -> str:
    return "true" if value else "false"
