"""The name under which an author or a venue is shown.

It is spelt as on one of the best-standing works, so that nothing hidden shows. A name that a librarian typed stays.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from django.db.models import F, Q, Window
from django.db.models.fields.json import KT
from django.db.models.functions import RowNumber

from extraction.record import Name, name_text
from portal.bulk import rows_where, update_rows
from portal.catalogue.models import Author, Authorship, Venue, VenueName, Work
from portal.desk.cells import table_of
from portal.desk.models import Change

NAMES_HEARD = 24  # of an author's latest works


def fullest_name(names: Iterable[Name]) -> str:
    """The commonest of the forms that spell the given name out, or else of all."""
    forms = Counter((any(map(str.islower, name.get("given", "")[2:3])), name_text(name)) for name in names)
    return max(forms, key=lambda form: (form[0], forms[form], len(form[1]), form[1]))[1]


def fullest_spelling(spellings: Iterable[str]) -> str:
    return max(spellings, key=lambda spelling: (len(spelling), spelling))


def name_authors(authors: Collection[int], former: Collection[str] = ()) -> None:
    """Choose these authors' names afresh. `former` has spellings that their works have just lost."""
    signed: dict[int, dict[int, list[Name]]] = defaultdict(lambda: defaultdict(list))
    rank = Window(RowNumber(), partition_by="author", order_by=[F("work__standing").desc(), "-id"])
    heard = Authorship.objects.annotate(rank=rank).filter(Q(rank__lte=NAMES_HEARD) | Q(decided=True))
    rows = list(rows_where(heard.values_list("author", "work", "position", "decided"), "author", authors))
    columns = Work.objects.values_list("id", "standing", "record__author")
    works = {id: (standing, names or []) for id, standing, names in rows_where(columns, "id", {r[1] for r in rows})}
    for author, work, position, _ in rows:
        standing, names = works[work]
        if position < len(names):
            signed[author][standing].append(names[position])

    decided = {author for author, *_, decided in rows if decided}
    typed, renamed = _typed(Author, decided), []
    for author, shown in rows_where(Author.objects.values_list("id", "name"), "id", list(signed)):
        best = signed[author].pop(max(signed[author]))
        if author in decided:  # the name stays as the librarian left it, unless only lesser works spell it so
            lesser = (name_text(name) for names in signed[author].values() for name in names)
            if (author, shown) in typed or shown in map(name_text, best) or not (shown in former or shown in lesser):
                continue
        if (name := fullest_name(best)) != shown:
            renamed.append((name, author))
    update_rows(Author, ["name"], renamed)


def name_venues(venues: Collection[int]) -> None:
    """Choose these venues' names afresh. It reads all their works, so ask only where a name may change."""
    printed: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    works = Work.objects.values_list("venue", "standing", KT("record__container-title")).distinct()
    for venue, standing, spelling in rows_where(works, "venue", venues):
        printed[venue][standing].add(str(spelling)[: VenueName.LENGTH])
    decided = set(rows_where(VenueName.objects.filter(decided=True).values_list("venue", flat=True), "venue", venues))
    typed, renamed = _typed(Venue, decided), []
    for venue, shown in rows_where(Venue.objects.values_list("id", "name"), "id", list(printed)):
        best = printed[venue][max(printed[venue])]
        if venue in decided and ((venue, shown) in typed or shown in best or not _is_spelling(shown)):
            continue
        if (name := fullest_spelling(best)) != shown:
            renamed.append((name, venue))
    update_rows(Venue, ["name"], renamed)


def _is_spelling(name: str) -> bool:
    return VenueName.objects.filter(name=name).exists()


def _typed(model: type[Author | Venue], ids: Collection[int]) -> set[tuple[int, object]]:
    changes = Change.objects.filter(table=table_of(model), field="name", operation__reverses=None)
    return set(rows_where(changes.values_list("row", "after"), "row", ids))
