"""Tags for the parts that pages share."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def section_link(context: Context, name: str, label: str) -> str:
    """A link that says when the page is in its part of the site."""
    address, request = reverse(name), context.get("request")
    current = "true" if request and request.path.startswith(address) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', address, current, label)


@register.filter
def figure(number: float) -> str:
    return number_format(f"{number:.2f}" if isinstance(number, float) else number, force_grouping=True)
