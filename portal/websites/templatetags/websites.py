from django import template
from django.db.models import QuerySet

from portal.websites.models import Article, Site

register = template.Library()


@register.simple_tag
def flagged_sites() -> QuerySet[Site]:
    return Site.objects.active().filter(id__in=Article.objects.filter(state=Article.State.FLAGGED).values("site"))
