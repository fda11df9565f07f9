"""Every format's names for kinds of publication, as CSL types."""

import re

from extraction.catalogues.values import listed, text

_SPELLINGS = {
    "article-journal": "article journalarticle jour ejour jfull j review letter editorial статья статьявжурнале",
    "paper-conference": (
        "inproceedings conference conf cpaper conferencepaper proceedingsarticle proceedingspaper conferenceobject "
        "conferenceproceedings c доклад тезисы статьявсборникетрудовконференции"
    ),
    "chapter": "incollection inbook chap echap bookchapter booksection bookpart глава глававкниге статьявсборнике",
    "book": (
        "ebook edbook editedbook monograph referencebook proceedings collection mvbook booklet b "
        "книга монография учебник учебноепособие сборник"
    ),
    "thesis": (
        "phdthesis mastersthesis thes dissertation doctoralthesis masterthesis thesisabstract диссертация автореферат"
    ),
    "report": "techreport technicalreport rprt workingpaper отчёт отчет",
    "article": "preprint postedcontent препринт",
    "article-magazine": "mgzn magazinearticle",
    "article-newspaper": "news newspaperarticle",
    "manuscript": "unpublished unpb",
    "webpage": "online electronic www elec",
    "patent": "pat патент",
    "dataset": "data",
    "software": "comp computerprogram",
    "standard": "stand",
    "post-weblog": "blog",
    "entry-encyclopedia": "encyc referenceentry",
    "entry-dictionary": "dict",
    "document": "",
    "legislation": "",
    "map": "",
    "periodical": "",
    "speech": "",
}
_TYPES = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_TYPES |= {kind.replace("-", ""): kind for kind in _SPELLINGS if kind != "article"}


def csl_type(value: object) -> str:
    """The first of the values that names a known kind."""
    words = (re.sub(r".*[/:]|[\W_]", "", text(item, 100).lower()) for item in listed(value))
    return next((_TYPES[word] for word in words if word in _TYPES), "")
