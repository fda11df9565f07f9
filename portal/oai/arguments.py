"""The arguments of an OAI-PMH request, checked as the protocol demands."""

import re
from datetime import UTC, datetime, timedelta

from django.core import signing
from django.http import QueryDict

Arguments = dict[str, str]

_LISTING = ({"metadataPrefix"}, {"from", "until", "set"})
VERBS: dict[str, tuple[set[str], set[str]]] = {  # the required and the optional arguments of each
    "Identify": (set(), set()),
    "ListMetadataFormats": (set(), {"identifier"}),
    "ListSets": (set(), set()),
    "GetRecord": ({"identifier", "metadataPrefix"}, set()),
    "ListIdentifiers": _LISTING,
    "ListRecords": _LISTING,
}
RESUMABLE = ("ListSets", "ListIdentifiers", "ListRecords")
_NAME = r"[A-Za-z0-9_.!~*'()-]+"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9]{2}:[0-9]{2}:[0-9]{2}Z)?"
FORMS = {"metadataPrefix": _NAME, "set": f"{_NAME}(:{_NAME})*", "from": _DATE, "until": _DATE}
LONGEST_VALUE = 1000


class OaiError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def checked(params: QueryDict) -> Arguments:
    """Raises badVerb or badArgument."""
    if len(params.getlist("verb")) != 1 or params["verb"] not in VERBS:
        raise OaiError("badVerb", f"Give one verb of: {', '.join(VERBS)}.")
    arguments = {name: str(params[name]) for name in params}
    verb, given = arguments["verb"], arguments.keys() - {"verb"}
    required, optional = VERBS[verb]
    if "resumptionToken" in given and verb in RESUMABLE:
        required, optional = {"resumptionToken"}, set()
    if not required <= given <= required | optional:
        needs, may = ", ".join(sorted(required)) or "nothing", ", ".join(sorted(optional)) or "nothing else"
        raise OaiError("badArgument", f"This request needs {needs}, and may have {may}.")
    for name, value in arguments.items():
        if len(params.getlist(name)) > 1:
            raise OaiError("badArgument", f"{name} is repeated.")
        if len(value) > LONGEST_VALUE or not value.isprintable() or not re.fullmatch(FORMS.get(name, ".+"), value):
            raise OaiError("badArgument", f"The value of {name} is not well formed.")
    time_span(arguments)
    return arguments


def time_span(arguments: Arguments) -> tuple[datetime | None, datetime | None]:
    """The first and the last second that are asked for."""
    first, last = arguments.get("from"), arguments.get("until")
    if first and last and (len(first) != len(last) or first > last):
        raise OaiError("badArgument", "from and until must have one granularity, and from must not be the later.")
    try:
        start, end = (datetime.fromisoformat(date).replace(tzinfo=UTC) if date else None for date in (first, last))
    except ValueError:
        raise OaiError("badArgument", "There is no such date.") from None
    if end and last and "T" not in last:
        end += timedelta(days=1, seconds=-1)
    return start, end


def token_for(arguments: Arguments, last_id: int, cursor: int, size: int) -> str:
    """A token holds all of its state, so it never expires."""
    return signing.Signer(salt="oai").sign_object([arguments, last_id, cursor, size])


def resumed(verb: str, token: str) -> tuple[Arguments, int, int, int]:
    try:
        arguments, last_id, cursor, size = signing.Signer(salt="oai").unsign_object(token)
    except signing.BadSignature:
        arguments = {}
    if arguments.get("verb") != verb:
        raise OaiError("badResumptionToken", "This repository did not issue that token for this verb.")
    return arguments, last_id, cursor, size
