import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.detection import detection_table
from referee.rules.red_strike.detection.detection_table import capability, row
from tests.support.air import AirWar
from tests.support.detecting import detects, table
from tests.support.play import quick_roll


@pytest.mark.parametrize(
    ("side", "detector", "target", "reach", "needed"),
    [
        ("nato", "air", "air", 2, 5),
        ("nato", "ewda", "surface", 10, 8),
        ("nato", "mpa", "submarine", 2, 5),
        ("nato", "ground", "helicopter", 0, 5),
        ("nato", "adn", "air", 6, 5),
        ("wp", "ewda", "air", 8, 5),
        ("wp", "surface", "surface", 3, 6),
        ("wp", "submarine", "submarine", 1, 3),
        ("wp", "ground", "helicopter", 0, 3),
    ],
)
def test_the_standard_tables_at_their_edges(side, detector, target, reach, needed):
    fields = {"side": side, "detector": detector, "target": target}
    assert quick_roll("detect", [needed], range=reach, **fields) == {"possible": True, "detected": True}
    assert quick_roll("detect", [needed + 1], range=reach, **fields) == {"possible": True, "detected": False}
    assert quick_roll("detect", [0], range=reach, **fields)["detected"] is False
    assert quick_roll("detect", [], range=reach + 1, **fields) == {"possible": False, "detected": False}


def test_the_two_submarines_of_rule_13():
    play = table("nato,German,submarine,,,,1010\nwp,Soviet,submarine,,,,1011")
    assert not detects(play, "nato", "Soviet", "1011", 8)
    assert detects(play, "wp", "German", "1010", 1)
    with pytest.raises(Refusal, match="tried already"):
        detects(play, "nato", "Soviet", "1011", [], others=["German"])
    play.do("nato", "place", unit="German", hex="1011")
    assert not detects(play, "nato", "Soviet", "1011", 9)
    with pytest.raises(Refusal, match="tried already"):
        detects(play, "nato", "Soviet", "1011", [], others=["German"])


@pytest.mark.parametrize(("model", "finds"), [("Tu-142", "submarine"), ("Ka-27", "submarine"), ("Tu-16K", "surface")])
def test_some_patrol_aircraft_are_listed_against_one_kind_of_target(model, finds):
    patrol = table(f"wp,Patrol,mpa,{model},,,1010")["Patrol"]
    assert [target for target in ("surface", "submarine") if detection_table.row(patrol, target)] == [finds]


@pytest.mark.parametrize("unit", [Unit(type="mpa"), Unit(type="air", role="patrol"), Unit(type="air", model="P-3C")])
def test_a_patrol_aircraft_searches_the_sea_and_not_the_air(unit):
    """[13.2]"""
    view = AirWar().view()
    found = [capability(view, "nato", row(unit, target), target)[0] for target in ("air", "surface", "submarine")]
    assert found == [0, 6, 5]


@pytest.mark.parametrize(
    ("model", "is_listed"),
    [("Lynx HAS2", True), ("Lynx MK86", True), ("SH-3H", True), ("Lynx AH.1", False), ("SH-37 Viggen", False)],
)
def test_a_like_name_does_not_put_an_aircraft_on_the_list(model, is_listed):
    """[13.2]"""
    assert row(Unit(type="air", model=model), "air") == ("mpa" if is_listed else "air")
