"""Slips in set-up and on the log can be put right, and the mending tells the enemy nothing that it may not know."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship, TaskForce
from referee.rules.baltic.scenario.setup import LEFT_OUT
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import FLEET, GAME, harpoons, order, raid, two
from tests.support.play import Play

STRAY = "wp,Stray,FF,Ridge,,,10,medium,P1"
VP = {"damaged_vp": 2, "crippled_vp": 5, "sunk_vp": 10}


def working(play, name):
    return [system.title for system in play[name].undamaged()]


def seen_by(play, viewer):
    view = play.view(viewer)
    return [entry.text for entry in view.log], [force.card(view) for force in view.all(TaskForce)]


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


def assessed(play):
    play.do("umpire", "end-scenario")
    return play


def wreck(hits, limit=12, level=RADAR):
    units = f"side,name,type,hex,force,limit,size,target_class,hits\nwp,Wreck,FF,3414,1,{limit},medium,P3,{hits}"
    play = Play(GAME, units, ssms="neither", **VP).go_to("detection")
    if level:
        play.do("wp", "reveal", force="TF 1", level="radar identified")
    return play


@pytest.mark.parametrize(("start", "end", "vp"), [(7, 7, 0), (7, 10, 0), (7, 13, 10), (3, 7, 5), (0, 3, 2), (7, 3, 0)])
def test_only_a_status_reached_in_play_scores(start, end, vp):
    play = wreck(start)
    if end != start:
        play.do("wp", "set-hits", unit="Wreck", hits=end)
    assert score(assessed(play).view(), "nato") == vp


def test_damage_entered_during_set_up_is_starting_damage():
    play = Play(GAME, order(FLEET), **VP)
    play.do("wp", "set-hits", unit="Granite", hits=10)
    play.do("umpire", "correct-anything", kind="ship", thing="Flint", **{"set:dp": 3})
    play.go_to("detection").do("wp", "reveal", force="TF 1", level="radar identified")
    assert score(assessed(play).view(), "nato") == 0


def test_forgotten_starting_damage_is_entered_in_the_open():
    play = wreck(0)
    play.do("wp", "set-hits", unit="Wreck", hits=7, starting_dp=7)
    assert "7 of them from the start" in play.last("nato")
    with pytest.raises(Refusal, match="cannot have started with 8"):
        play.do("wp", "set-hits", unit="Wreck", hits=7, starting_dp=8)
    assert score(assessed(play).view(), "nato") == 0


@pytest.mark.parametrize("level", [0, RADAR])
def test_a_missing_limit_is_asked_for_before_the_score(level):
    play = wreck(0, limit="", level=level)
    play.do("wp", "set-hits", unit="Wreck", hits=7)
    assessed(play).answer("wp", limit=12)
    assert (score(play.view(), "nato"), play.view().one(Turn).phase) == (5, "recovery")


def test_done_warns_its_own_side_of_a_ship_in_no_task_force():
    play, twin = Play(GAME, order(FLEET, STRAY)), Play(GAME, order(FLEET))
    assert LEFT_OUT.read(play.view("wp")) == [("In no task force yet", "Stray")]
    assert LEFT_OUT.read(play.view("nato")) == []
    with pytest.raises(Refusal, match=r"no task force.*Stray") as refusal:
        play.do("wp", "next-phase")
    assert refusal.value.overridable
    play.do("wp", "next-phase", anyway=True)
    twin.do("wp", "next-phase")
    assert seen_by(play, "nato") == seen_by(twin, "nato")


def test_a_scenarios_spare_ships_are_named_but_do_not_hold_up_done():
    play = Play("baltic-practice")
    assert LEFT_OUT.read(play.view("nato")) == [("In no task force yet", "Damson and Elder")]
    play.do("nato", "next-phase")
    play.do("wp", "next-phase")
    assert play.view().one(Turn).phase == "radar"


def alike(*fixes):
    """Whether NATO and the table see the same after each of these, in a game with a real TF 1 and a dummy TF 2."""
    seen = []
    for action, fields in fixes:
        play = raid(STRAY, "wp,Decoy,dummy,,3118,2,,,,,,,,,,,3", wp_dummies=3)
        before = seen_by(play, "nato")
        play.do("wp", action, anyway=True, **fields)
        seen.append((seen_by(play, "nato"), seen_by(play, "table")))
        assert seen[-1][0] != before
    return all(each == seen[0] for each in seen)


def test_a_late_counter_reads_the_same_whether_real_or_dummy():
    assert alike(
        ("place", {"unit": "Stray", "hex": "3010"}),
        ("form-task-force", {"ships": ["Stray"], "hex": "3010"}),
        ("add-dummy", {"hex": "3010", "claims": "2"}),
    )


def test_a_late_change_of_contents_does_not_say_which_counter_or_whether_it_is_real():
    assert alike(
        ("place", {"unit": "Stray", "hex": "3414"}),
        ("remove-unit", {"unit": "Flint"}),
        ("edit-force", {"force": "TF 1", "ships": ["Granite", "Stray"]}),
        ("edit-force", {"force": "TF 1", "ships": []}),
        ("edit-force", {"force": "TF 2", "claims": 5}),
        ("edit-force", {"force": "TF 2", "ships": ["Stray"]}),
    )


def test_a_counter_is_taken_off_in_the_same_words_whether_real_or_dummy():
    real = raid(fleet="wp,Only,FF,,3414,1")
    dummy = raid(fleet="wp,Decoy,dummy,,3414,1,,,,,,,,,,,3")
    real.do("wp", "remove-unit", unit="Only")
    dummy.do("wp", "disband", force="TF 1")
    assert seen_by(real, "nato") == seen_by(dummy, "nato")
    assert not real.view("nato").all(TaskForce) and not real.view().all(Ship)


def test_a_detected_task_force_shows_its_corrected_count_and_no_more():
    play = raid(STRAY, level=DETECTED)
    play.do("wp", "edit-force", force="TF 1", ships=["Granite", "Stray"])
    assert [force.count for force in play.view("nato").all(TaskForce)] == [2]
    assert not play.view("nato").all(Ship)
    assert (play["Stray"].slot, play["Flint"].force) == (2, "")


def test_a_ship_that_joins_an_identified_task_force_needs_its_size():
    play = raid("wp,Plain,surface", level=RADAR)
    play.do("wp", "place", unit="Plain", hex="3414", anyway=True)
    play.answer("wp", size="small")
    assert sorted(ship.size for ship in play.view("nato").all(Ship)) == ["large", "medium", "small", "small"]
    with pytest.raises(Refusal, match="has seen that TF 1 is real"):
        play.do("wp", "edit-force", force="TF 1", ships=[])


def test_before_play_every_correction_is_unseen():
    play = Play(GAME, order(FLEET, STRAY, "wp,Sokol,air,Bomber"), wp_dummies=1)
    seq = play.view("nato").seq
    play.do("wp", "edit-force", force="TF 1", ships=["Stray"], number=4, in_port=True)
    assert play["TF 4"].level == VISUAL
    play.do("wp", "edit-force", force="TF 4", in_port=False)
    play.do("wp", "edit-flight", unit="Sokol", name="Berkut", aircraft=2, asm="AS-6", asms=4)
    play.do("wp", "remove-unit", unit="Granite")
    assert play.view("nato").seq == seq
    assert (play["TF 4"].level, play["TF 4"].count, play["Berkut"].asms, play["Berkut"].number) == (0, 1, 4, 2)


def test_a_flight_is_corrected_or_removed_without_coming_into_view():
    play = raid()
    seq = play.view("wp").seq
    play.do("nato", "edit-flight", unit="Osprey", asm="none", task="sead")
    play.do("nato", "remove-unit", unit="Kestrel")
    assert (play["Osprey"].asms, play["Osprey"].task, play.knows("nato", "Kestrel")) == (0, "sead", False)
    assert play.view("wp").seq == seq
    with pytest.raises(Refusal, match="how many ASMs"):
        play.do("nato", "edit-flight", unit="Shrike", asm="Harpoon")


def test_a_flight_that_the_enemy_has_seen_leaves_its_view_but_not_while_it_guides_missiles():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "update-flight", flight="Kestrel")
    play.do("nato", "remove-unit", unit="Kestrel")
    assert [flight.name for flight in play.view("wp").all(Flight)] == ["NATO flight 1"]
    with pytest.raises(Refusal, match="guides missiles"):
        play.do("nato", "remove-unit", unit="Osprey")


@pytest.mark.parametrize(("agree", "left"), [("no", 1), ("yes", 0)])
def test_disbanding_a_possible_target_needs_the_enemys_word(agree, left):
    play = harpoons(raid(level=RADAR))
    play.do("wp", "disband", force="TF 1")
    assert len(play.view("wp").all(Missiles)) == 1
    play.answer("nato", agree=agree)
    assert (len(play.view().all(Missiles)), len(play.view().all(TaskForce))) == (left, left)


def test_a_task_force_under_attack_keeps_its_ships():
    play = raid(level=RADAR)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    for action, fields in (("remove-unit", {"unit": "Flint"}), ("disband", {"force": "TF 1"})):
        with pytest.raises(Refusal):
            play.do("wp", action, **fields)
    assert play["wp:TF 1"].count == 3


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
