from django import template

from portal.catalogue.models.common import Visitor
from portal.thesaurus.models import Filing
from portal.thesaurus.tree import subjects_of

register = template.Library()
register.simple_tag(subjects_of)


@register.simple_tag
def has_subjects(user: Visitor | str) -> bool:
    """Whether the tree is worth a link. An error page has no user, and asks the database nothing."""
    return not isinstance(user, str) and (getattr(user, "is_staff", False) or Filing.objects.visible_to(user).exists())
