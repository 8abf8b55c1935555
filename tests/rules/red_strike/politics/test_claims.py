"""A claim to an objective is checked by what the claimant knows [1.4.1.1, 20.4]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from tests.support.air import as_csv
from tests.support.ground import FIELD, points
from tests.support.play import Play, on_map

TANKS = "wp Tanks ground role=armor hex=1105 strength=8 size=division ma=6"
ENEMY = "nato Blue ground role=armor hex=1005 strength=8"
HQ = "wp Staff ground role=hq hex=1505"


def game(units, painted=False, **options):
    start = on_map("red-strike", FIELD + "sea: 0101") if painted else "red-strike"
    return Play(start, as_csv(units) if units else "", **options).go_to("initiative-1")


@pytest.mark.parametrize(
    ("units", "options", "claim", "objection"),
    [
        (ENEMY, {"mode": "blind"}, "city 0905", "you have none"),
        (f"{TANKS} hits=8", {}, "port 1005", "you have none"),
        (TANKS, {}, "bridgehead 0905", "12 RE"),
        (ENEMY, {}, "city 1005", "Enemy ground units"),
        (TANKS, {"painted": True}, "city 1005", "has entered"),
        ("", {"painted": True}, "city 1105", "yours at the start"),
        ("", {"painted": True}, "port 0101", "sea hex"),
        # Its troops are on cardboard.
        ("", {}, "city 1005", ""),
        ("", {}, "bridgehead 0905", ""),
        (HQ, {"painted": True}, "city 1005", ""),
        (TANKS, {"painted": True, "track_ground": False}, "city 1005", ""),
        ("", {"mode": "blind"}, "city 1005", ""),
        (ENEMY, {}, "city 0905", ""),
        # They may have passed through, and a rig stands at sea.
        (TANKS, {}, "city 1005", ""),
        (TANKS, {"painted": True}, "oil-rig 0101", ""),
        # It does not know of the enemy.
        (f"{TANKS}\n{ENEMY.replace('1005', '0505')}", {"mode": "blind", "hidden_ground": True}, "city 0505", ""),
    ],
)
def test_a_claim_is_questioned_where_the_claimant_can_tell_that_it_is_false(units, options, claim, objection):
    play = game(units, **options)
    what, hex = claim.split()
    with pytest.raises(Refusal, match=objection) if objection else nullcontext():
        play.do("wp", "take-objective", what=what, hex=hex)
    if objection:
        play.do("wp", "take-objective", anyway=True, what=what, hex=hex)
    assert points(play)[1] > 0
