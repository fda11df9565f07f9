from portal.desk.models.decisions import Confirmation, Judgement, Relation
from portal.desk.models.log import Backlog, Change, Kind, Operation, Subject
from portal.desk.models.review import Report, Suspect

__all__ = [
    "Backlog",
    "Change",
    "Confirmation",
    "Judgement",
    "Kind",
    "Operation",
    "Relation",
    "Report",
    "Subject",
    "Suspect",
]
