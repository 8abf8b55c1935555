"""The defender's card: SAMs and AAA come before bombs and impact [17.84]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from referee.engine.state.questions import Question
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from referee.rules.baltic.scenario.victory import Award, score
from tests.support.baltic import (
    KILL,
    LONE,
    MISS,
    MISSILES,
    bomb_run,
    harpoons,
    raid,
    two,
)
from tests.support.baltic_cards import game_with_cards


def buttons(play):
    [field] = play.question("wp").fields
    return [value for value, _ in field.choices]


def test_a_sam_fires_from_the_defenders_menu_and_any_hit_downs_a_missile():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=4)
    play.go_to("acquisition").do("wp", "sam-acquire", force="TF 1", target=MISSILES, range=6, state="full", quick=True)
    play.go_to("movement").do("nato", "missile-run", dice=[1])
    play.answer("wp", fire="1-sam1")
    play.answer("wp", shots=2)
    play.answer("wp", sam_1="D", sam_2="K")
    assert not play.view().all(Missiles) and not play.question("wp")
    assert (score(play.view(), "wp"), play["Granite"].spent, play["Granite"].dp) == (1, {"sam1": 2}, 0)


def test_missiles_downed_by_a_loal_attack_during_their_run_never_strike():
    play = harpoons(raid(level=RADAR), 1)
    play.do("nato", "missile-run", dice=[1])
    play.do("wp", "naval-sam", force="TF 1", target=MISSILES, loal=True)
    card = next(each for each in play.view("wp").all(Question) if each.fields[0].name == "fire")
    with pytest.raises(Refusal, match="Outcome of the SAM attack"):
        play.match.submit(Submission("wp", card.id, {"fire": "impact"}), Record("", "wp"))
    play.answer("wp", sam_1="K", dice=[])
    assert score(play.view(), "wp") == 1
    assert not play.question("wp") and play["Granite"].dp == 0 and "skipped" not in play.log()


def test_the_defenders_card_leaves_out_a_sam_that_its_data_rule_out():
    """One has a minimum range of two hexes; the other has no acquisition, and makes no LOAL attacks."""
    play = game_with_cards(ssms="neither").go_to("movement")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", altitude="low")
    assert [key for key, _ in play.question("wp").fields[0].choices] == ["1-aaa1", "barrage", "hold"]


@pytest.mark.parametrize(
    "run", [{"profile": "dive"}, {"profile": "strafe"}, {"profile": "level", "altitude": "deck", "rockets": True}]
)
def test_the_attacker_is_asked_nothing_until_the_defender_has_fired_or_held(run):
    play = bomb_run(ship="3", **run)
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
