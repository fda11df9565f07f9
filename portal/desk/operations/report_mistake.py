from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.fields import checked_text
from portal.desk.models import Report

REPORTS_AN_HOUR = 30


def report_mistake(user: User, work: int, text: str) -> Report:
    """Put a signed-in reader's remark on the review queue. It changes nothing else, so it is not in the log."""
    if not (user.is_authenticated and user.is_active):
        raise PermissionDenied
    if not Work.objects.visible_to(user).filter(id=work).exists():
        raise Refusal(_("There is nothing with the number %(id)d.") % {"id": work})
    text = checked_text(text)
    if len(text) > Report.LENGTH:
        raise Refusal(_("The text is longer than %(limit)d characters.") % {"limit": Report.LENGTH})
    if Report.objects.filter(user=user, created_at__gt=timezone.now() - timedelta(hours=1)).count() >= REPORTS_AN_HOUR:
        raise Refusal(_("You have sent many reports in the last hour. Please send this one later."))
    return Report.objects.create(user=user, work_id=work, text=text)
