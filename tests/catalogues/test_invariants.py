"""Whatever a file holds, what comes out is a well-formed record, a problem or a clear refusal."""

import json
from contextlib import suppress
from datetime import date
from typing import get_args, get_origin, get_type_hints, is_typeddict

import orjson
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.catalogues import Problem
from extraction.errors import UnreadableFile
from extraction.record import Record, year_of
from linking.matching import cluster_labels
from linking.plan import Mention
from tests.catalogues.samples import ARTICLE, FILES, read

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
HINTS = get_type_hints(Record)

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20)
scalars |= st.sampled_from(["\0", " ", "\ud800", "javascript:alert(1)", "99999", "<i></i>"])
keys = st.sampled_from([*HINTS, "family", "given", "literal", "date-parts", "titles", "member", "reference"])
anything = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner), max_leaves=8)


def assert_typed(value, hint):
    if is_typeddict(hint):
        assert value
        for name, part in value.items():
            assert_typed(part, get_type_hints(hint)[name])
    elif get_origin(hint) is list:
        assert isinstance(value, list)
        assert value
        for item in value:
            assert_typed(item, get_args(hint)[0])
    elif get_origin(hint) is dict:
        assert_typed([*value, *value.values()], list[str])
    elif hint is str:
        assert value == value.strip() != ""
        assert "\0" not in value
    elif hint is int:
        assert type(value) is int


def assert_sound(entries):
    records = [entry for entry in entries if not isinstance(entry, Problem)]
    for record in records:
        assert_typed(record, Record)
        assert 1000 <= (year_of(record) or 2000) <= date.today().year + 5
        assert record.get("URL", "http").lower().startswith(("http", "ftp"))
    orjson.dumps([entries, list(map(str, entries))])
    assert len(cluster_labels([Mention(i, record) for i, record in enumerate([ARTICLE, *records])])) == len(records) + 1


@seeded
@given(st.dictionaries(keys, anything, max_size=6), st.booleans())
def test_any_json(tmp_path_factory, fields, titled):
    with suppress(UnreadableFile):
        content = json.dumps([(ARTICLE if titled else {}) | fields])
        assert_sound(read(tmp_path_factory.getbasetemp(), "any.json", content))


@settings(seeded, max_examples=400)
@given(st.sampled_from(sorted(FILES)), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_any_damage_to_any_format(tmp_path_factory, name, where, cut, inserted):
    at = int(len(FILES[name]) * where)
    with suppress(UnreadableFile):
        assert_sound(read(tmp_path_factory.getbasetemp(), name, FILES[name][:at] + inserted + FILES[name][at + cut :]))
