"""Holds, real dice, amendments, hexes and the end, in whatever order the players tap."""

import re

import pytest

from referee.engine.actions import debrief
from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR, UNDETECTED, VISUAL
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import FLEET, GAME, SURE, harpoons, order, raid, two
from tests.support.play import Play

MISSILES = "NATO missiles 1"
NEIGHBOUR = "wp,Gneiss,FF,,3616,2,9,medium,P1"


def throw(play, side, *faces):
    """Types real dice into the open question, and gives what its first field asked for."""
    fields = play.question(side).fields
    play.answer(side, **{field.name: face for field, face in zip(fields, faces, strict=True)})
    return fields[0].label


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("next-phase", {}),
        ("bomb-run", {"flight": "Shrike", "force": "TF 1"}),
        ("recover-flight", {"flight": "Kestrel", "where": "landed"}),
        ("update-flight", {"flight": "Kestrel", "altitude": "high"}),
    ],
)
def test_a_run_holds_its_flight_and_its_target_until_the_last_die(action, fields):
    play = raid(level=VISUAL)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    for stage in range(2):
        assert holds.waiting(play.view("nato"))
        with pytest.raises(Refusal):
            play.do("nato", action, **fields, anyway=True)
        if stage == 0:
            play.answer("wp", fire="hold")
            play.answer("nato", ship="3", result_3=3, dice=two(11))
    throw(play, "wp", 4)
    play.do("nato", action, **fields)


def test_another_task_force_can_be_attacked_meanwhile():
    play = raid(NEIGHBOUR, level=VISUAL)
    play.do("wp", "reveal", force="TF 2", level="visually identified")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.do("nato", "bomb-run", flight="Shrike", force="TF 2")
    assert play["Shrike"].run_on == play["TF 2"].id


def test_missiles_wait_for_a_run_on_their_target_even_while_it_is_rolling_for_ships():
    play = harpoons(raid(level=VISUAL), 6)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "missile-run", missiles=MISSILES)
    with pytest.raises(Refusal, match="not finished"):
        play.do("nato", "missile-run", missiles="NATO missiles 2")


def test_missiles_cannot_start_their_run_while_a_sam_at_them_is_unsettled():
    play = harpoons(raid(level=RADAR))
    play.do("wp", "naval-sam", force="TF 1", target=MISSILES, range=3, loal=True)
    assert not play.fields("nato", "missile-run")
    play.answer("wp", sam_1="none")
    assert play.fields("nato", "missile-run")


def test_real_dice_say_who_rolls_at_what_and_what_they_need():
    play = raid(level=VISUAL)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", speed=6, jamming=-2)
    play.answer("wp", fire="1-aaa2")
    # 13 at Low, and 2 more for the jamming. The first result is at 10, and 1 more for speed 6 on a bomb run.
    assert "Heavy Radar AAA of TF 1 at NATO flight 1, needs 15 or more" in throw(play, "wp", 8, 7)
    assert "Heavy Radar AAA of TF 1 at NATO flight 1, needs 11 or more" in throw(play, "wp", 5, 5)
    assert not play["Kestrel"].damaged


def test_real_dice_for_a_barrage_go_on_one_screen_and_each_gun_keeps_its_own():
    play = raid(level=VISUAL)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="barrage")
    # At Low, Light AAA needs 18 and Heavy 15.
    throw(play, "wp", *two(14, 16))
    assert "AAA damage 1: Heavy AAA" in throw(play, "wp", *two(20))
    assert play["Kestrel"].number == 1


def test_real_dice_for_missiles_targets_and_for_close_defense_each_go_on_one_screen():
    play = harpoons(raid(level=VISUAL), 3)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "missile-run", missiles=MISSILES)
    throw(play, "wp", 1, 10, 1)
    assert play[MISSILES].aimed == (play["Granite"].id, play["Flint"].id, play["Granite"].id)
    play.answer("wp", fire="close-defense")
    throw(play, "wp", *two(2, 20))
    assert "at Harpoon 2 of 2" in throw(play, "wp", *two(20))
    assert play[MISSILES].number == 2


def test_an_amended_barrage_leaves_each_gun_its_own_dice():
    play = raid(level=VISUAL)
    play.do("nato", "update-flight", flight="Kestrel")
    # At Low, Light AAA needs 18 and misses with 17. Heavy needs 15; its damage of 11, −1 for speed 4, is Damaged.
    play.do("wp", "fire-aaa", force="TF 1", target="NATO flight 1", weapon="barrage", dice=two(17, 15, 11))
    assert play["Kestrel"].damaged == 1
    play.do("wp", "amend", drm=1, dice=two(2))
    assert (play["Kestrel"].damaged, play["Kestrel"].number) == (1, 2)


def test_the_defender_can_ask_to_amend_a_run_and_undo_brings_back_what_was_lost():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    # Damage of 13, −1 for speed 4 and +1 for the run, is Crippled. At speed 1 it is 15: Shot Down.
    play.answer("wp", fire="1-aaa2", dice=two(20, 13))
    play.answer("wp", fire="hold")
    play.answer("nato", ship="none")
    play.do("wp", "amend", speed=1)
    play.answer("nato", agree="yes", dice=[])
    while play.question("nato"):
        play.answer("nato", ship="none")
    assert (play["Kestrel"].number, play["Kestrel"].crippled) == (1, 0)
    play.do("nato", "undo")
    play.answer("wp", agree="yes")
    assert (play["Kestrel"].number, play["TF 1"].radar_on, play["Granite"].fired) == (2, False, {})
    assert re.search(r"leave Kestrel \(2 ×", play.last("nato"))
    assert re.search(r"leave TF 1 \([^)]*no longer Radar On", play.last("wp"))


def test_a_slip_in_a_sams_outcome_can_be_amended():
    play = harpoons(raid(level=RADAR))
    play.do("wp", "naval-sam", force="TF 1", target=MISSILES, range=3, loal=True)
    play.answer("wp", sam_1="K")
    play.do("wp", "amend", sam_1="none")
    assert (play[MISSILES].number, score(play.view(), "wp"), play["Granite"].spent) == (1, 0, {"sam1": 1})


def test_missiles_move_and_strike_no_further_than_their_speed():
    play = raid(level=RADAR)
    play.do("nato", "update-flight", flight="Osprey", hex="3404")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1)
    play.go_to("admin").go_to("movement")
    with pytest.raises(Refusal, match="5 hexes from 3404, and the most is 4"):
        play.do("nato", "asm-flight", hex="3409")
    play.do("nato", "asm-flight", hex="3408")
    with pytest.raises(Refusal, match="6 hexes from 3408"):
        play.do("nato", "missile-run")
    play.do("nato", "missile-run", anyway=True)
    assert play.question("wp")


def test_a_hex_off_the_map_or_in_a_city_is_refused_for_missiles_on_the_deck():
    play = Play("baltic-practice").go_to("movement")
    play.run(lambda t: t.add(Missiles(side="nato", name="M", label="M", number=1, speed=4, altitude="deck")))
    for hex, reason in (("6060", "off the map"), ("3721", "Urban")):
        with pytest.raises(Refusal, match=reason):
            play.do("nato", "asm-flight", hex=hex)


@pytest.mark.parametrize(
    ("level", "phase", "action", "fields", "reached"),
    [
        (UNDETECTED, "movement", "detect", SURE, DETECTED),
        (DETECTED, "detection", "search", {"force": "TF 1", "method": "visual", "range": 30, **SURE}, VISUAL),
        (RADAR, "detection", "bomb-run", {"flight": "Kestrel", "force": "TF 1"}, VISUAL),
    ],
)
def test_an_override_shows_nothing_until_the_task_forces_owner_allows_it(level, phase, action, fields, reached):
    play = raid(level=level, phase=phase, nato_level="C")
    for verdict, expected in (("no", level), ("yes", reached)):
        play.do("nato", action, **fields, anyway=True)
        assert play["TF 1"].level == level
        play.answer("wp", agree=verdict)
        assert play["TF 1"].level == expected


def test_a_failed_search_is_not_amended_into_a_success_alone():
    play = raid(level=DETECTED, phase="detection")
    play.do("nato", "search", force="TF 1", method="visual", range=3, dice=two(2))
    play.do("nato", "amend", **SURE)
    assert play["TF 1"].level == DETECTED
    play.answer("wp", agree="yes")
    assert play["TF 1"].level == VISUAL


def test_no_side_ends_the_others_set_up():
    play = Play(GAME, order(FLEET))
    play.do("nato", "next-phase")
    with pytest.raises(Refusal, match="has not finished its set-up"):
        play.do("nato", "next-phase", anyway=True)
    assert not play["TF 1"].deployed


@pytest.mark.parametrize("request_to_end", ["end-scenario", "propose-end"])
def test_the_consent_to_an_end_names_the_missiles_in_the_air(request_to_end):
    play = harpoons(raid(level=RADAR))
    play.do("nato", request_to_end)
    assert MISSILES in play.question("wp").help


def test_missiles_in_the_air_lapse_with_the_scenario():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "end-scenario")
    with pytest.raises(Refusal, match="first"):
        play.do("wp", "end-scenario")
    play.answer("wp", agree="yes")
    assert not play.view().all(Missiles) and score(play.view(), "wp") == 0


def test_there_is_one_score_and_a_disputed_one_is_not_assessed_twice():
    play = raid(level=RADAR, sunk_vp=10)
    play.set("Flint", dp=7)
    play.do("umpire", "end-scenario")
    play.do("wp", "next-phase")
    play.do("nato", "score", side="nato", points=5, reason="Slipped in")
    play.do("nato", "next-phase")
    assert "NATO 15, WP 0" in play.question("wp").help and not debrief.is_open(play.view())
    with pytest.raises(Refusal, match="over"):
        play.do("nato", "score", side="nato", points=5, reason="Late")
    play.answer("wp", verdict="dispute")
    assert play.view().one(Turn).phase == "recovery"
    play.do("wp", "score", side="nato", points=-5, reason="Struck out")
    for side in ("wp", "nato"):
        play.do(side, "next-phase")
    play.answer("wp", verdict="open")
    with pytest.raises(Refusal, match="over"):
        play.do("wp", "score", side="wp", points=5, reason="Late")
    assert score(play.view(), "nato") == 10 and "NATO 10, WP 0" in play.view().one(Turn).result
    assert debrief.is_open(play.view())


def test_a_flight_cannot_leave_while_a_sam_at_it_is_unsettled():
    play = raid()
    play.do("nato", "update-flight", flight="Kestrel")
    play.do("wp", "naval-sam", force="TF 1", target="NATO flight 1", range=3, loal=True)
    with pytest.raises(Refusal, match="not finished"):
        play.do("nato", "recover-flight", flight=play["Kestrel"].id, where="landed")
