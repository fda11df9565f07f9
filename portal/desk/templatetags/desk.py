from django import template
from django.template.context import RequestContext
from django.utils.html import format_html

from portal.desk.comparison import Row, compare
from portal.desk.field_texts import MAIN_LABELS
from portal.desk.models import Operation
from portal.desk.views.common import way_back

register = template.Library()
register.simple_tag(way_back)


@register.simple_tag(takes_context=True)
def desk_token(context: RequestContext) -> str:
    """What each of the desk's forms carries: the CSRF token, and how much of the log the librarian has seen."""
    field = '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="seen" value="{}">'
    return format_html(field, context["csrf_token"], context["request"].seen)


@register.simple_tag
def latest_under_way() -> Operation | None:
    """Operations finish in order, so all are finished when this one is."""
    return Operation.objects.under_way().listed().first()


@register.filter
def main_rows(works: list) -> list[Row]:
    return compare(works, [*MAIN_LABELS, "edition"])
