"""Slips on the log can be put right, and the mending tells the enemy nothing that it may not know."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship, TaskForce
from tests.support.baltic import (
    GAME,
    order,
    raid,
    seen_by,
    two,
)
from tests.support.play import Play


def working(play, name):
    return [system.title for system in play[name].undamaged()]


def gunboat(aaa, sam=""):
    return raid(fleet=f"wp,Gun,FF,Ridge,3414,1,10,medium,P1,,,{sam},{aaa}", level=RADAR)


def test_damage_and_depletion_stay_with_their_guns_when_one_is_added():
    play = gunboat("H + RM + CD4")
    play.do("wp", "edit-log", unit="Gun", out=["aaa2"], depleted=["aaa3"])
    heard = seen_by(play, "nato")
    play.do("wp", "edit-ship", unit="Gun", aaa="H + L + RM + CD4")
    assert dict(play["Gun"].system_rows(True)) == {
        "Heavy AAA": "ready",
        "Light AAA": "ready",
        "Medium Radar AAA": "damaged",
        "Close Defense {4}": "depleted",
    }
    assert seen_by(play, "nato") == heard


@pytest.mark.parametrize(
    ("corrected", "left"),
    [
        ("RM + H", ["Medium Radar AAA"]),
        ("Heavy AAA + Radar AAA (M)", ["Medium Radar AAA"]),
        ("L + RM", ["Medium Radar AAA"]),
        ("RM", ["Medium Radar AAA"]),
        ("L + H + H + RM", ["Light AAA", "Heavy AAA", "Medium Radar AAA"]),
    ],
)
def test_a_damaged_gun_is_followed_when_it_is_moved_reworded_or_struck_out(corrected, left):
    play = gunboat("H + RM")
    play.do("wp", "edit-log", unit="Gun", out=["aaa1"])
    play.do("wp", "edit-ship", unit="Gun", aaa=corrected)
    assert working(play, "Gun") == left


def test_a_sams_missiles_marker_and_shot_stay_with_it():
    play = gunboat("L", "Pike r8 x6")
    play.do("nato", "update-flight", flight="Kestrel")
    play.go_to("acquisition").do(
        "wp", "sam-acquire", force="TF 1", target="NATO flight 1", range=3, state="full", quick=True
    )
    play.go_to("movement").do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="1-sam1")
    play.answer("wp", shots="2")
    play.answer("wp", sam_1="none")
    play.do("wp", "edit-ship", unit="Gun", sam="Perch r3 x4 + Pike r8 x6")
    perch, pike, _ = play["Gun"].systems
    assert (play["Gun"].left(perch), play["Gun"].left(pike)) == (4, 4)
    assert [marker.system for marker in play.view().all(Acquisition)] == [pike.key]
    play.answer("wp", fire="barrage", dice=two(2))
    assert [key for key, _ in play.question("wp").fields[0].choices] == ["1-sam1", "hold"]


def test_a_corrected_size_renumbers_the_ships_for_the_target_table():
    play = raid(level=RADAR)
    play.do("wp", "edit-ship", unit="Granite", size="medium")
    play.do("wp", "edit-ship", unit="Flint", size="L")
    assert play["Flint"].slot == 1


def test_a_ship_that_joins_an_identified_task_force_needs_its_size():
    play = raid("wp,Plain,surface", level=RADAR)
    play.do("wp", "place", unit="Plain", hex="3414", anyway=True)
    play.answer("wp", size="small")
    assert sorted(ship.size for ship in play.view("nato").all(Ship)) == ["large", "medium", "small", "small"]
    with pytest.raises(Refusal, match="has seen that TF 1 is real"):
        play.do("wp", "edit-force", force="TF 1", ships=[])


@pytest.mark.parametrize(
    ("action", "fields", "reason"),
    [
        ("form-task-force", {"ships": ["Gneiss"], "hex": "3823"}, "Land hex"),
        ("add-dummy", {"hex": "3823", "claims": "1"}, "Land hex"),
        ("place", {"unit": "Gneiss", "hex": "3823"}, "Land hex"),
        ("place", {"unit": "Granite", "hex": "3823"}, "Land hex"),
        ("place", {"unit": "Headland", "hex": "3010"}, "Sea hex"),
        ("add-ship", {"type": "battery", "hex": "3010"}, "Sea hex"),
        ("place", {"unit": "Granite", "hex": "9999"}, "off the map"),
    ],
)
def test_every_way_into_a_hex_meets_the_same_check(action, fields, reason):
    play = Play("baltic-practice")
    with pytest.raises(Refusal, match=reason):
        play.do("wp", action, **fields)
    play.do("wp", action, anyway=True, **fields)


def test_corrections_reach_the_enemy_only_where_it_can_see():
    play = raid(level=DETECTED)
    heard = play.view("nato").seq
    play.do("wp", "set-hits", unit="Flint", hits=4)
    play.do("wp", "edit-ship", unit="Flint", limit=8, sam="")
    assert play.view("nato").seq == heard and (play["Flint"].status, play["Flint"].sam) == ("damaged", "")
    play.do("wp", "place", unit="Flint", hex="3515")
    assert "now in 3515" in play.last("nato") and "Flint" not in play.log("nato")
    play = raid(level=VISUAL)
    play.do("wp", "set-hits", unit="Flint", hits=4)
    assert "TF 1 ship 3: Scree FFL · small · 4/7 DP" in play.last("nato")


def test_place_fills_a_task_force_to_five_ships_and_only_in_the_set_up():
    play = Play(GAME, order(*(f"nato,S{n},surface" for n in range(6))))
    for n in range(5):
        play.do("nato", "place", unit=f"S{n}", hex="2012")
    assert [(force.hex, force.count) for force in play.view().all(TaskForce)] == [("2012", 5)]
    assert play.cited("nato") == ["31.2"]
    with pytest.raises(Refusal, match=r"6 ships.*35\.21"):
        play.do("nato", "place", unit="S5", hex="2012")
    play.do("nato", "undo")
    assert [force.count for force in play.view().all(TaskForce)] == [4]
    with pytest.raises(Refusal, match=r"cannot change.*35\.21"):
        play.go_to("detection").do("nato", "place", unit="S5", hex="2012")
