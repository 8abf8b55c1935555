"""Bomb runs on ships [17.63, 35.81]."""

import json

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from referee.engine.state.questions import Question
from referee.rules.baltic.counters.ships import RADAR, VISUAL, Ship
from tests.support.baltic import (
    LONE,
    classes_seen,
    harpoons,
    offered_now,
    raid,
    two,
)
from tests.support.samples import opened, waiting_games


def test_a_flight_can_split_its_bombs_between_ships():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", ship="choose")
    play.answer("nato", ship="2", aircraft_2="3")
    play.answer("wp", fire="hold")
    play.answer("nato", result_2=3, result_3=3, dice=[*two(11), 4, *two(11), 1])
    assert [play[name].dp for name in ("Granite", "Basalt", "Flint")] == [0, 6, 7]


def test_guided_shots_are_rolled_one_by_one_and_a_sinking_ship_loses_everything():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", ship="3", profile="lgb-level")
    play.answer("wp", fire="hold")
    play.answer("nato", dice=[*two(20, 20), 4, *two(20, 20), 1])
    assert (play["Flint"].dp, play["Flint"].status, play["Flint"].undamaged()) == (10, "sinking", [])
    assert play["Kestrel"].emptied == 1


def test_a_run_stored_while_the_attacker_was_asked_gets_its_defense_before_the_bombs():
    stored = next(each for each in waiting_games() if (each["format"], each["step"]) == (1, "assign-aircraft"))
    stored = stored | json.loads(stored["line"])
    match = opened(stored)
    truth = match.state.truth
    asked = truth.get(Question, stored["question"])
    damage = [ship.dp for ship in truth.all(Ship)]
    match.submit(Submission(asked.side, asked.id, {"ship": "1"}), Record("", asked.side))
    cards = [each for each in truth.all(Question) if each.deed == asked.deed]
    assert [(each.side, each.fields[0].name) for each in cards] == [(truth.enemy(asked.side), "fire")]
    assert [ship.dp for ship in truth.all(Ship)] == damage


@pytest.mark.parametrize(("die", "dp", "out"), [(5, 6, ("sam1",)), (1, 7, ())])
def test_35_81_a_dive_bombing_attack_cripples_a_frigate(die, dp, out):
    fleet = "wp,F,FF,Koln,3414,1,10,medium,P1,,,Dart\nwp,M1,MS,Reed,3414,1,4,small,P3\nwp,M2,MS,Reed,3414,1,4,small,P3"
    play = raid(fleet=fleet, level=RADAR)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", profile="dive")
    assert play["TF 1"].level == VISUAL and classes_seen(play) == ["Koln FF", "Reed MS", "Reed MS"]
    play.answer("wp", fire="hold")
    play.answer("nato", result_1=3, dice=[*two(11), die])
    assert (play["F"].dp, play["F"].status, play["F"].out) == (dp, "crippled", out)
    told = play.last("nato")
    assert [(ship.dp, ship.limit, ship.status) for ship in play.view("nato").all(Ship) if ship.dp] == [
        (dp, 10, "crippled")
    ]
    assert ("Hull" in told) == (not out)
    assert "SAM" not in told and ("SAM Launcher" in play.last("wp")) == bool(out)


def test_16_23_a_flight_laden_with_asms_strafes_at_no_more_than_speed_5():
    with pytest.raises(Refusal, match=r"16\.23"):
        raid(level=VISUAL).do("nato", "bomb-run", flight="Osprey", force="TF 1", profile="strafe", speed=6)


@pytest.mark.parametrize(("hexes", "seen", "guns"), [(1, True, ["1-aaa2", "3-aaa1"]), (2, False, [])])
def test_10_4_and_35_5_a_run_that_stands_off_meets_only_what_reaches_it(hexes, seen, guns):
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", profile="eogm", stand_off=hexes)
    offered = [key for key, _ in play.question("wp").fields[0].choices if "sam" not in key]
    assert (play["Kestrel"].identified, offered) == (seen, [*guns, "hold"])


def test_35_81_aircraft_are_assigned_before_the_defender_fires_and_keep_their_ship():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    assert "2 at ship 1" in play.last("wp")
    play.answer("wp", fire="hold")
    with pytest.raises(Refusal):
        play.answer("nato", ship="3")


def test_35_81_a_flight_may_see_the_classes_first_and_a_loss_moves_no_aircraft_to_another_ship():
    play = raid("nato,Hobby,air,Practice bomber,,,,,,,,,,,,,,3,naval-strike", level=RADAR)
    play.do("nato", "bomb-run", flight="Hobby", force="TF 1", ship="choose")
    assert not play.question("wp") and ("3", "3: Scree FFL") in play.question("nato").fields[0].choices
    play.answer("nato", ship="2", aircraft_3="3")
    play.answer("wp", fire="1-aaa2", dice=two(20, 20))
    play.answer("wp", fire="hold")
    with pytest.raises(Refusal, match=r"35\.81"):
        play.answer("nato", ship="3", aircraft_2="3")
    play.answer("nato", aircraft_2="3", result_2=3, result_3=3, dice=[*two(11), 4, *two(11), 4])
    assert [play[name].dp for name in ("Granite", "Basalt", "Flint")] == [0, 6, 6]


@pytest.mark.parametrize("allowed", [{"stand_off": 8}, {"altitude": "low"}])
def test_22_11_a_visual_run_at_deck_cannot_stand_off_beyond_the_horizon(allowed):
    play = raid(level=VISUAL)
    run = {"flight": "Kestrel", "force": "TF 1", "profile": "eogm", "altitude": "deck", "stand_off": 9}
    with pytest.raises(Refusal, match=r"22\.11"):
        play.do("nato", "bomb-run", **run)
    play.do("nato", "bomb-run", **run | allowed)
    assert play["Kestrel"].attacking


def test_no_attack_is_offered_while_the_only_target_meets_a_run():
    attacks = {"bomb-run", "asm-launch", "arm-attack", "missile-run"}
    play = harpoons(raid(LONE, level=VISUAL))
    play.set("TF 1", radar_on=True)
    assert attacks <= offered_now(play, "nato")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    assert not attacks & offered_now(play, "nato")
    assert holds.waiting(play.view("nato")) == ["WP TF 1 defends itself against NATO flight 2."]
    play.answer("wp", fire="hold")
    play.answer("nato", ship="none")
    assert attacks <= offered_now(play, "nato")
