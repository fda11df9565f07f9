"""A file -> the concepts of a thesaurus."""

import re
from dataclasses import dataclass
from pathlib import Path

from extraction.encoding import UNDECODED, decode
from extraction.errors import UnreadableFile
from extraction.keywords.concepts import (
    DEEPEST,
    LONGEST_CODE,
    LONGEST_KEY,
    LONGEST_LABEL,
    Concept,
    cut_loops,
    merged,
    nest_by_codes,
)
from extraction.keywords.tables import read_list, read_table
from extraction.scripts import fold

MAX_MEGABYTES = 50
MAX_CONCEPTS = 300_000
TABLES = {".csv", ".tsv", ".tab", ".xlsx", ".xls"}
XML = {".rdf", ".xml", ".owl"}
TURTLE = {".ttl", ".nt"}
UNSUPPORTED = "This kind of file is not supported. Use SKOS (.rdf, .ttl, .nt), CSV, TSV, XLSX or a list in a .txt file."


@dataclass
class Vocabulary:
    concepts: list[Concept]
    warnings: list[str]


def read_vocabulary(path: Path) -> Vocabulary:
    """Raises UnreadableFile, with the cause."""
    try:
        if path.stat().st_size > MAX_MEGABYTES << 20:
            raise UnreadableFile(f"This file is larger than {MAX_MEGABYTES} MB. Split it.")
        concepts = merged(_read(path))
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from error
    if len(concepts) > MAX_CONCEPTS:
        raise UnreadableFile(f"This file has more than {MAX_CONCEPTS:,} terms.")
    if any(UNDECODED.search(text) for concept in concepts for text in _texts(concept)):
        raise UnreadableFile("This file mixes encodings. Save it as UTF-8.")
    warnings = [
        f"The entry “{concept.key[:60]}…” is too long for a code or a term, so it is left out."
        for concept in concepts
        if _is_prose(concept)
    ]
    concepts = [concept for concept in concepts if not _is_prose(concept)]
    if not any(concept.ru or concept.en for concept in concepts):
        raise UnreadableFile(" ".join(["This file has no terms in Russian or English.", *warnings[:1]]))
    for concept in concepts:
        if _cut(concept):
            warnings.append(f"The name of “{concept.key}” is cut to {LONGEST_LABEL:,} characters.")
    return Vocabulary(concepts, warnings + _nest(concepts))


def _read(path: Path) -> list[Concept]:
    suffix, data = path.suffix.lower(), path.read_bytes()
    if suffix in XML | TURTLE | {".skos"}:
        from extraction.keywords.skos import read_skos  # rdflib is slow to import

        return list(read_skos(data, suffix in XML or (suffix == ".skos" and b"<rdf:RDF" in data)))
    if suffix not in TABLES | {"", ".txt", ".lst"}:
        raise UnreadableFile(UNSUPPORTED)
    if suffix in TABLES or re.search(r"\S *\t+ *\S", text := decode(data)):
        return list(read_table(path))
    return list(read_list(text))


def _texts(concept: Concept) -> list[str]:
    return [concept.key, concept.code, concept.ru, concept.en, concept.definition, concept.broader, *concept.synonyms]


def _is_prose(concept: Concept) -> bool:
    return len(concept.key) > LONGEST_KEY or len(concept.code) > LONGEST_CODE


def _cut(concept: Concept) -> bool:
    """Shorten the labels that are too long, as a heading with its scope note can be, and say whether any was."""
    labels = [concept.ru, concept.en, *concept.synonyms]
    concept.ru, concept.en, *concept.synonyms = (label[:LONGEST_LABEL] for label in labels)
    return max(map(len, labels)) > LONGEST_LABEL


def _nest(concepts: list[Concept]) -> list[str]:
    """Turn each `broader`, which may be a key, a code or a label, into a key."""
    keys = {fold(label): concept.key for concept in concepts for label in (concept.ru, concept.en) if label}
    keys |= {concept.code: concept.key for concept in concepts if concept.code}
    keys |= {concept.key: concept.key for concept in concepts}
    stated = any(concept.broader for concept in concepts)
    warnings = []
    for concept in concepts:
        named = concept.broader
        concept.broader = keys.get(named) or keys.get(fold(named).rstrip("."), "")
        if named and not concept.broader:
            warnings.append(f"The broader term “{named}” is not in the file, so “{concept.key}” is at the top.")
    if not stated:
        nest_by_codes(concepts)
    broader = {concept.key: concept.broader for concept in concepts}
    for key in cut_loops(broader):
        warnings.append(f"“{key}” is under itself or more than {DEEPEST} levels deep, so it is at the top.")
    for concept in concepts:
        concept.broader = broader[concept.key]
    return warnings
