import json

import pytest

from referee.engine.errors import Refusal
from referee.importers.boxfile import read_box

STAMP = {"file": "referee box", "format": 2}


def with_part(part):
    return STAMP | {"games": {"red-strike": part}}


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ([], "not a box file"),
        (STAMP | {"format": "2", "games": {}}, "not a box file"),
        (STAMP | {"format": 99, "games": []}, "newer version"),
        (STAMP, "damaged: “games” must be a JSON object"),
        (with_part([]), "“red-strike” must be a JSON object"),
        (with_part({"charts": {"combat-track": {"ground": 1}}}), "“combat-track” › “ground” must be a JSON object"),
        (with_part({"catalogue": None}), "“catalogue” must be a JSON object"),
        (with_part({"map": ["sea"]}), "“map” must be text"),
        (with_part({"scenarios": {"mine": 1}}), "“scenarios” › “mine” must be text"),
        (with_part({"scenarios": {"mine": "game = 'gulf-strike'"}}), "“mine” does not belong here"),
    ],
)
def test_a_refusal_names_its_cause(file, cause):
    with pytest.raises(Refusal, match=cause):
        read_box(json.dumps(file).encode())


def test_a_titles_part_may_leave_out_what_it_lacks():
    part = {"charts": {"combat-track": {"ground": {"0": 1}}}}
    (contents,) = read_box(json.dumps(with_part(part)).encode()).values()
    assert (contents.cells, contents.scenarios) == ({("combat-track", "ground", "0"): 1}, {})


def test_a_key_that_would_not_be_read_is_named():
    with pytest.raises(Refusal, match="“catalog” is not understood"):
        read_box(json.dumps(with_part({"catalog": {"Jet": {"type": "air"}}})).encode())
