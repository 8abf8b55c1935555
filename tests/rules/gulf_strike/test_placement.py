"""No action puts a unit in a hex where it cannot be."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import PIG, RIFLES, SOVIET_BASE, TANKS, US_BASE, Gulf

COAST = {("map", "", ""): "area: 1901-2140\nclear: 1901-2120\nsea: 1921-2140"}


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("move-ground", {"units": ["Tanks"], "path": "2021"}, "it is sea"),
        ("move-ground", {"units": ["Tanks"], "path": "2019"}, "held by Field"),
        ("move-ground", {"units": ["Tanks"], "path": "2220"}, "off the map"),
        ("move-ground", {"units": ["Tanks"], "path": "A1"}, "does not join"),
        ("build-depot", {"hex": "2030"}, "it is sea"),
        ("build-depot", {"hex": "2019"}, "held by Field"),
        ("reinforce", {"hex": "2010"}, "it is land"),
        ("reinforce", {"hex": "9999"}, "off the map"),
        ("add-unit", {"type": "submarine", "name": "Stray", "hex": "2010"}, "it is land"),
        ("deploy-detachment", {"mission": "ambush", "hex": "2030"}, "it is sea"),
    ],
)
def test_a_unit_is_not_sent_where_it_cannot_be(action, fields, cause):
    own = (TANKS.replace("2014", "2020"), "a|Boat|submarine|arrives=2", "a|Rangers|ground|role=special-forces")
    play = Gulf(*own, SOVIET_BASE.replace("2020", "2019"), box=COAST)
    play.do("a", "detach")
    play.at({"move-ground": "initiative-1", "build-depot": "end"}.get(action, "assignment"), 2)
    if action == "build-depot":
        fields = {"pool": "USSR A", **fields}
    with pytest.raises(Refusal, match=cause) as refusal:
        play.do("a", action, **fields)
    assert refusal.value.overridable


@pytest.mark.parametrize("how", ["drop", "field", "airfield"])
def test_troops_are_not_put_down_in_the_sea(how):
    lift, troops = "a|Herc|air|role=transport nation=US base=Home", "a|Paras|ground|role=airborne nation=US hex=2010"
    play = Gulf(US_BASE, lift, troops, box=COAST).at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=["Paras"], to="2025")
    with pytest.raises(Refusal, match="it is sea"):
        play.do("a", "unload", unit="Herc", how=how)


@pytest.mark.parametrize(("hex", "cause"), [("2025", "it is sea"), ("2015", "held by Rifles")])
def test_a_mission_lands_at_no_airfield_in_the_sea_or_in_enemy_hands(hex, cause):
    play = Gulf(US_BASE, PIG, RIFLES, box=COAST).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    with pytest.raises(Refusal, match=cause):
        play.do("a", "land", airfield=hex)
