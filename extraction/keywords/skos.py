"""SKOS thesauri, in RDF/XML, Turtle or N-Triples."""

from collections.abc import Iterator
from xml.sax import SAXException

from rdflib import RDF, SKOS, Graph, Literal, Namespace
from rdflib.exceptions import Error as RDFError
from rdflib.term import Node

from extraction.encoding import decode
from extraction.errors import UnreadableFile
from extraction.keywords.concepts import Concept
from extraction.spaces import single_spaced

XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
NOT_CONCEPTS = (SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection)
# The Turtle parser reports some faults by failed assertions and look-ups.
BROKEN = (RDFError, SAXException, SyntaxError, ValueError, LookupError, AssertionError, RecursionError, AttributeError)


def read_skos(data: bytes, xml: bool) -> Iterator[Concept]:
    graph = Graph()
    try:
        graph.parse(data=data.lstrip() if xml else decode(data), format="xml" if xml else "turtle", publicID="file:///")
    except BROKEN as error:
        raise UnreadableFile(
            f"The {'RDF/XML' if xml else 'Turtle'} is broken: {single_spaced(str(error))[:200]}"
        ) from error
    labelled = {*graph.subjects(SKOS.prefLabel), *graph.subjects(XL.prefLabel)}
    for node in sorted(labelled - {node for kind in NOT_CONCEPTS for node in graph.subjects(RDF.type, kind)}, key=str):
        broader = [*graph.objects(node, SKOS.broader), *graph.subjects(SKOS.narrower, node)]
        concept = Concept(
            key=str(node),
            code=min((single_spaced(str(code)) for code in graph.objects(node, SKOS.notation)), default=""),
            broader=min((str(other) for other in broader if other in labelled), default=""),
        )
        for language, label in _labels(graph, node, "prefLabel"):
            concept.add_label(label, language)
        concept.synonyms += [label for kind in ("altLabel", "hiddenLabel") for _, label in _labels(graph, node, kind)]
        definitions = _labels(graph, node, "definition") or _labels(graph, node, "scopeNote")
        concept.definition = definitions[0][1] if definitions else ""
        if concept.ru or concept.en:
            yield concept


def _labels(graph: Graph, node: Node, kind: str) -> list[tuple[str, str]]:
    """The language and text of the Russian, English and untagged labels."""
    literals = [*graph.objects(node, SKOS[kind]), *graph.objects(node, XL[kind] / XL.literalForm)]
    labels = [
        ((text.language or "").lower().partition("-")[0], single_spaced(text))
        for text in literals
        if type(text) is Literal
    ]
    return sorted((language, text) for language, text in labels if text and language in ("ru", "en", ""))
