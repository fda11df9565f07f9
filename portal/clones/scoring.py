"""Every method's score for pairs of the library's works."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models.fields.json import KT

from linking.similarity.methods import METHODS
from linking.similarity.texts import Text, text_of
from linking.similarity.vocabulary import Vocabularies
from portal.bulk import rows_where
from portal.catalogue.models import Authorship, Standing, Work
from portal.clones.models import WITHOUT_AUTHOR_WORDS

LATEST_WORKS = 30  # of an author, which make up the vocabulary
Ends = tuple[int, int]


def texts_of(works: Iterable[int]) -> dict[int, Text]:
    """Of those that are in the catalogue."""
    rows = Work.objects.filter(standing__gte=Standing.HIDDEN).values_list("id", "title", KT("record__abstract"))
    found = rows_where(rows, "id", works)
    return {id: text_of({"title": title, "abstract": str(abstract or "")}) for id, title, abstract in found}


def all_scores(whole: tuple[Text, Text], pruned: tuple[Text, Text]) -> dict[str, float]:
    """`pruned` are the texts without their authors' frequent words."""
    scores = {}
    for name, (measure, _) in METHODS.items():
        scores[name] = round(measure(*whole), 4)
        scores[name + WITHOUT_AUTHOR_WORDS] = scores[name] if pruned == whole else round(measure(*pruned), 4)
    return scores


def score_pairs(pairs: Collection[Ends], texts: dict[int, Text]) -> dict[Ends, dict[str, float]]:
    vocabularies = _vocabularies(pairs, texts)
    return {(a, b): all_scores((texts[a], texts[b]), vocabularies.without_frequent(a, b)) for a, b in pairs}


def _vocabularies(pairs: Collection[Ends], texts: dict[int, Text]) -> Vocabularies:
    signatures = Authorship.objects.exclude(author=None).order_by("-work").values_list("work", "author")
    authors, written = defaultdict(set), defaultdict(list)
    for work, author in rows_where(signatures, "work", {work for pair in pairs for work in pair}):
        authors[work].add(author)
    shared = {author for a, b in pairs for author in authors[a] & authors[b]}
    for work, author in rows_where(signatures.filter(work__record__has_key="abstract"), "author", shared):
        written[author].append(work)
    for author, works in written.items():
        for work in works[:LATEST_WORKS]:
            authors[work].add(author)
    return Vocabularies(texts | texts_of(authors.keys() - texts.keys()), authors)
