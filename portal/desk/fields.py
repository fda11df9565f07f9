"""The fields of a work that a librarian may set, and the shapes of their values."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from extraction.record import Date, Name, Record
from linking.description import DESCRIPTIVE_FIELDS
from portal.desk.errors import Refusal

SHAPES: dict[str, Any] = {name: Record.__annotations__[name] for name in DESCRIPTIVE_FIELDS}
LONGEST_TEXT = 50_000
LONGEST_LIST = 10_000
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def checked_fields(values: Mapping[str, object]) -> dict[str, Any]:
    """The values as a record holds them; None for one that is empty."""
    if unknown := values.keys() - SHAPES.keys():
        raise Refusal(_("A work has no field “%(field)s”.") % {"field": min(unknown)})
    checked = {}
    for name, value in values.items():
        try:
            checked[name] = None if value in (None, "", []) else _checked(value, SHAPES[name])
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from None
    return checked


def checked_text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or UNSTORABLE.search(value):
        raise Refusal(_("Enter some text."))
    if len(value) > LONGEST_TEXT:
        raise Refusal(_("The text is longer than %(limit)d characters.") % {"limit": LONGEST_TEXT})
    return value.strip()


def _checked(value: Any, shape: Any) -> object:
    if shape is Date:
        return _date(value)
    if shape in (list[str], list[Name]):
        if not isinstance(value, list) or len(value) > LONGEST_LIST:
            raise Refusal(_("Enter a list of at most %(limit)d items.") % {"limit": LONGEST_LIST})
        return list(map(_name if shape == list[Name] else checked_text, value))
    return checked_text(value)


def _name(value: object) -> dict[str, str]:
    if not (isinstance(value, dict) and value.keys() <= Name.__annotations__.keys()):
        raise Refusal(_("A name has the parts “family” and “given”, or “literal”."))
    if not (value.get("family") or value.get("literal")):
        raise Refusal(_("A name needs a family name."))
    return {part: checked_text(text) for part, text in value.items() if text}


def _date(value: Any) -> Date:
    try:
        (parts,) = value["date-parts"]
        year, month, day = (*parts, 1, 1)[:3]
        date(year, month, day)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise Refusal(_("This is not a date.")) from None
    return {"date-parts": [list(map(int, parts[:3]))]}
