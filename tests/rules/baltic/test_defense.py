"""The defender's card: SAMs and AAA come before bombs and impact."""

import json

import pytest

from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from referee.engine.state.questions import Question
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship
from referee.rules.baltic.scenario.victory import Award
from tests.support.baltic import FLEET, harpoons, raid, two
from tests.support.samples import opened, waiting_games

LONE = "nato,Merlin,air,Practice bomber,,,,,,,,,,,,,,1,naval-strike"
KILL, MISS = two(20, 20), two(2)


def buttons(play):
    [field] = play.question("wp").fields
    return [value for value, _ in field.choices]


def bomb_run(*more, flight="Kestrel", fleet=FLEET, **run):
    play = raid(*more, level=VISUAL, fleet=fleet)
    play.do("nato", "bomb-run", flight=flight, force="TF 1", **run)
    return play


@pytest.mark.parametrize(
    "run", [{"profile": "dive"}, {"profile": "strafe"}, {"profile": "level", "altitude": "deck", "rockets": True}]
)
def test_the_attacker_is_asked_nothing_until_the_defender_has_fired_or_held(run):
    play = bomb_run(**run)
    assert not play.question("nato")
    play.answer("wp", fire="barrage", dice=[*MISS, *MISS])
    assert not play.question("nato") and not play["TF 1"].attacked
    play.answer("wp", fire="hold")
    play.answer("nato", ship="3", result_3=3, dice=[*two(11), 4])
    assert play["Flint"].dp == 6 and not play["Kestrel"].run_on


def test_each_weapon_has_one_shot_at_a_run_and_close_defense_none_at_aircraft():
    play = bomb_run()
    # Granite has two SAMs and Heavy Radar AAA, Basalt a SAM, and Flint a SAM and Medium Radar AAA.
    assert buttons(play) == ["1-sam1", "1-sam2", "2-sam1", "3-sam1", "1-aaa2", "3-aaa1", "barrage", "hold"]
    play.answer("wp", fire="barrage", dice=[*MISS, *MISS])
    play.answer("wp", fire="1-aaa2", dice=MISS)
    play.answer("wp", fire="2-sam1")
    play.answer("wp", shots=1)
    play.answer("wp", sam_1="none")
    assert buttons(play) == ["1-sam1", "1-sam2", "3-sam1", "3-aaa1", "hold"]
    with pytest.raises(Refusal, match="has fired at it"):
        play.do("wp", "fire-aaa", weapon="barrage")


def test_a_second_flight_meets_the_barrage_again_but_not_radar_aaa_that_has_fired():
    play = bomb_run(LONE)
    play.answer("wp", fire="barrage", dice=[*MISS, *MISS])
    play.answer("wp", fire="1-aaa2", dice=MISS)
    play.answer("wp", fire="hold")
    play.answer("nato", ship="none")
    play.do("nato", "bomb-run", flight="Merlin", force="TF 1")
    assert "barrage" in buttons(play) and "1-aaa2" not in buttons(play)


def test_a_barrage_fired_as_the_flight_came_in_is_not_offered_again():
    play = raid(level=VISUAL)
    play.do("nato", "update-flight", flight="Kestrel")
    play.do("wp", "fire-aaa", force="TF 1", target="NATO flight 1", weapon="barrage", dice=[*MISS, *MISS])
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    assert "barrage" not in buttons(play)


def test_aaa_from_the_card_uses_the_runs_speed_and_its_jamming():
    play = bomb_run(speed=6, jamming=-2)
    # Heavy Radar AAA at Low needs 13. On damage, −2 for speed 6 and +1 for the run make 13 a 12: Crippled.
    play.answer("wp", fire="1-aaa2", dice=two(15, 13))
    assert (play["Kestrel"].number, play["Kestrel"].crippled) == (2, 1)
    # Medium Radar AAA needs 14, which jamming denies a 15.
    play.answer("wp", fire="3-aaa1", dice=two(15))
    assert (play["Kestrel"].number, play["Kestrel"].damaged) == (2, 0)


def test_a_lone_aircraft_is_lost_once_and_its_run_ends():
    play = bomb_run(LONE, flight="Merlin")
    play.answer("wp", fire="barrage", dice=KILL)
    assert (play["Merlin"].lost, play["Merlin"].gone, play["Merlin"].run_on) == (1, True, "")
    assert not play.question("nato") and not play.question("wp") and not play["TF 1"].attacked


def test_a_salvo_downs_no_more_aircraft_than_there_are():
    play = bomb_run(LONE, flight="Merlin")
    play.answer("wp", fire="1-sam1")
    play.answer("wp", shots=3)
    play.answer("wp", sam_1="D", sam_2="K", sam_3="K")
    assert play["Merlin"].lost == 1 and "Merlin" not in play.log("wp") and ": 1 Shot Down." in play.last("wp")
    assert not play.question("nato") and not play.question("wp")


def test_a_loal_sam_is_on_the_card_and_the_missile_that_it_downs_never_strikes():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "missile-run", dice=[1])
    play.answer("wp", fire="1-sam1")
    play.answer("wp", shots=1)
    with pytest.raises(Refusal):
        play.answer("wp", fire="impact")
    play.answer("wp", sam_1="K", dice=[])
    assert not play.view().all(Missiles) and not play.question("wp") and play["TF 1"].radar_on
    assert play["Granite"].dp == 0 and [(each.side, each.points) for each in play.view().all(Award)] == [("wp", 1)]


def test_a_neighbour_fires_what_reaches_the_targets_hex():
    play = bomb_run("wp,Near,FF,,3415,2,,,,,,Pike r8,L + RM", "wp,Far,FF,,3420,3,,,,,,Pike r8 + Perch r3,RM")
    assert [each for each in buttons(play) if each.count("-") == 2] == ["3415-1-sam1", "3415-1-aaa2", "3420-1-sam1"]
    play.answer("wp", fire="3415-1-aaa2", dice=KILL)
    assert play["Kestrel"].number == 1 and play["TF 2"].aaa_fired and not play["TF 1"].radar_on


def test_a_radar_that_has_shut_down_leaves_only_the_organic_aaa():
    play = raid(level=VISUAL)
    play.set("TF 1", shutdown=True)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    assert buttons(play) == ["barrage", "hold"]


def test_a_radar_may_shut_down_for_a_flight_that_the_attacker_did_not_mark_as_detected():
    play = raid(level=DETECTED, phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    play.go_to("movement").do("nato", "arm-attack", flight="Shrike", force="TF 1")
    play.answer("wp", check="detected", dice=[])
    assert play["TF 1"].shutdown and not play.question("nato")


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
