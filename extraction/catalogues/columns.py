"""What a table's headers mean, in English and Russian."""

import re
from functools import lru_cache

from extraction.catalogues.normal import FIELDS

# Two-letter names are those of Web of Science. Of two columns for one field, the one named earlier here wins.
HEADERS = {
    "id": "id, key, record id, eid, ut, идентификатор",
    "title": (
        "title, article title, document title, book title, paper title, item title, ti, название, заглавие, "
        "название статьи, название публикации, название работы, название книги, заголовок, наименование, "
        "наименование работы, название документа, заглавие статьи"
    ),
    "other-titles": "translated title, english title, title en, название на английском, параллельное заглавие",
    "author": "author full names, authors, author, creators, creator, af, au, авторы, автор, автор ы, фио авторов, фио",
    "editor": "editors, editor, редакторы, редактор",
    "translator": "translators, translator, переводчик",
    "container-title": (
        "journal, journal title, journal name, journal book, source title, publication title, container, venue, "
        "booktitle, published in, publication, source, so, журнал, название журнала, источник, сборник, издание"
    ),
    "collection-title": "series, серия",
    "event-title": "conference, conference name, конференция",
    "issued": (
        "year, publication year, year published, pub year, date, publication date, published, py, "
        "год, год издания, год публикации, год выпуска, дата, дата публикации, дата издания"
    ),
    "volume": "volume, vol, vl, том",
    "issue": "issue, issue number, number, is, выпуск, номер журнала, номер выпуска, вып, номер",
    "page": "pages, page, page range, pp, страницы, стр",
    "first-page": "page start, start page, first page, bp, первая страница, начальная страница",
    "last-page": "page end, end page, last page, ep, последняя страница, конечная страница",
    "number-of-pages": "num pages, page count, объем, количество страниц, число страниц",
    "edition": "edition, сведения об издании",
    "type": "type, document type, item type, publication type, kind, dt, тип, вид, тип публикации, вид издания",
    "publisher": "publisher, pu, издательство, издатель",
    "publisher-place": "place, city, address, place of publication, место издания, город, место",
    "institution": "institution, school, организация",
    "DOI": "doi, di, doi link",
    "ISBN": "isbn, bn",
    "ISSN": "issn, sn",
    "PMID": "pmid, pubmed id, pm",
    "URL": "url, link, ссылка, адрес",
    "language": "language, la, язык",
    "abstract": "abstract, abstract note, summary, ab, аннотация, реферат",
    "keywords": "keywords, author keywords, keyword, manual tags, tags, de, ключевые слова",
    "udc": "udc, удк",
    "bbk": "bbk, ббк",
    "note": "note, notes, примечание, примечания",
    "raw": "citation, reference, full citation, библиографическое описание, библиографическая ссылка, описание",
    "references": "references, cited references, bibliography, cr, список литературы, литература, библиография",
}


def _key(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold().replace("ё", "е"))


_NAMES = [(name, field) for field, names in HEADERS.items() for name in names.split(", ")]
_NAMES += [(field, field) for field in sorted(FIELDS)]
_MEANINGS = {_key(name): (rank, field) for rank, (name, field) in reversed(list(enumerate(_NAMES)))}
COLUMN_FIELDS = frozenset(field for _, field in _NAMES)


@lru_cache(maxsize=1024)
def meaning_of(header: str) -> tuple[int, str]:
    """How well the header names a field (lower is better), and that field; empty if it names none."""
    keys = (_key(header[:200]), _key(re.sub(r"\(.*", "", header[:200])))
    return next((_MEANINGS[key] for key in keys if key in _MEANINGS), (len(_NAMES), ""))


def field_named(header: str) -> str:
    return meaning_of(header)[1]
