from portal.desk.models.decisions import Confirmation, Judgement, Relation
from portal.desk.models.log import Change, Kind, Operation, Subject
from portal.desk.models.review import Report, Suspect

__all__ = ["Change", "Confirmation", "Judgement", "Kind", "Operation", "Relation", "Report", "Subject", "Suspect"]
