from django.contrib.auth.models import User

from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation, Report


def close_report(user: User, report: int) -> Operation:
    with journalled(user, Kind.CLOSE_REPORT) as journal:
        (closed,) = journal.load(Report, [report])
        journal.note([closed.work.merged_into or closed.work, closed])
        journal.update(Report.objects.filter(id=report), closed=True)
    return journal.operation
