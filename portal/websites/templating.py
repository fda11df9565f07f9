"""Making a site's template from a cataloguer's answers, and trying it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from django.db import transaction
from django.utils.translation import gettext as _

from extraction.catalogues.values import BadRecord
from extraction.errors import UnreadableFile
from extraction.webpages.derivation import derive_rule
from extraction.webpages.page import Page
from extraction.webpages.reading import Reading, read_page
from extraction.webpages.rules import Rule
from portal.catalogue.models import Collection
from portal.fetching import FetchError, Reply
from portal.websites.fields import labels, shown_fields
from portal.websites.models import Site
from portal.websites.robots import crawl

Answer = Mapping[str, str]  # "seen", "before" and "after", or "constant"; and perhaps "separator"


class Templated(Protocol):
    template: Any
    use_metadata: Any


class Misfit(Exception):
    """Its `problems` say, for each field, why no rule could be made."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(problems)
        self.problems = problems


@dataclass(frozen=True)
class Preview:
    url: str
    fields: list[tuple[object, str]] = field(default_factory=list)
    pdf: str = ""
    problem: str = ""


def page_of(reply: Reply) -> Page:
    try:
        if not reply.content.startswith(b"%PDF"):
            return Page.from_bytes(reply.content, reply.url)
    except UnreadableFile:
        pass
    raise FetchError(_("This address leads to a file, not to a web page."), reply.status)


def fetch_page(url: str) -> Page:
    return page_of(crawl(url))


def add_site(collection: Collection, example_url: str) -> Site:
    """Raises FetchError if the example cannot be had."""
    page = fetch_page(example_url)
    with transaction.atomic():
        site = Site.objects.update_or_create(
            collection=collection, example_url=example_url, defaults={"example": page.source}
        )[0]
        site.articles.get_or_create(url=example_url)
    return site


def derive_template(page: Page, answers: Mapping[str, Answer]) -> list[Rule]:
    """Raises Misfit unless every answer gives a rule that finds its field on the page."""
    template, problems = [], {}
    for name, answer in answers.items():
        before, after, constant = (answer.get(part, "") for part in ("before", "after", "constant"))
        if sum(map(bool, (answer.get("seen"), before or after, constant))) > 1:
            problems[name] = _("Give only one of these: the value as seen, the text around it, or a constant.")
        elif answer.get("seen"):
            if rule := derive_rule(page, name, answer["seen"].splitlines(), answer.get("separator", "")):
                template.append(rule)
            else:
                problems[name] = _("The page does not show this. Copy it exactly, or give the text around it.")
        elif constant or (before.strip("* ") and after.strip("* ")):
            template.append(Rule(name, "", before, after, answer.get("separator", ""), constant))
        else:
            problems[name] = _("Give both the text before the value and the text after it.")
    for name in read_page(page, template, metadata=False).missing:
        if name in answers:
            problems.setdefault(name, _("This gives no value of that kind on the example page."))
    if problems:
        raise Misfit(problems)
    return template


def set_template(site: Site, answers: Mapping[str, Answer], page: Page) -> None:
    """The next harvest reads every page anew. Raises Misfit."""
    site.template = [asdict(rule) for rule in derive_template(page, answers)]
    site.answers, site.example = dict(answers), page.source
    with transaction.atomic():
        site.save(update_fields=["template", "answers", "example", "example_url", "use_metadata"])
        site.articles.update(conditions={})


def read_with(site: Templated, page: Page) -> Reading:
    try:
        return read_page(page, [Rule(**rule) for rule in site.template], site.use_metadata)
    except BadRecord as error:
        raise FetchError(str(error), 200) from error


def not_found(fields: list[str]) -> str:
    return _("Not found on the page: %(fields)s.") % {"fields": labels(fields)} if fields else ""


def preview(site: Site, url: str = "") -> Preview:
    """What a harvest would read from a page, by default from the example. Nothing is stored."""
    try:
        reading = read_with(site, fetch_page(url) if url else Page(site.example, site.example_url))
    except FetchError as error:
        return Preview(url or site.example_url, problem=str(error))
    return Preview(url or site.example_url, shown_fields(reading.record), reading.pdf, not_found(reading.missing))
