"""The defender gets each reaction that the book gives it, however quickly the attacker taps."""

import pytest

from referee.rules.red_strike.battlefield.battles import open_battle
from referee.rules.red_strike.ground.obstacles import Wallmeister
from referee.rules.red_strike.naval.activations import Chase
from referee.rules.red_strike.politics.world_opinion import Tension
from tests.support.air import MISS, AirWar
from tests.support.fleets import position, sail
from tests.support.ground import engage, front

HIT = 1
"""With an ECM die of 10, it scores on the practice track at any rating."""
NO_ESCAPE = 10
SHIPS = "nato Alder surface 1010 as=6 b=3 capacity=4", "wp Granite surface 1012 as=6 b=3 capacity=5"


def detected(more="", at="1016", **options):
    """Fencer is on a strike, and detected. NATO has not had its say."""
    war = AirWar(more, **options)
    war.launch("Fencer", at=at)
    war.spot("Fencer")
    return war


def turn_back(war):
    """Eagle takes off from the question, is not detected, and hits Fencer."""
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE])
    assert war["Fencer"].hits


def test_a_detected_raid_may_be_intercepted_before_it_bombs_a_ground_unit():
    war = detected()
    war.do("wp", "strike", target="HQ", dice=[])
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE, MISS])
    assert war["Fencer"].aborted
    assert war["HQ"].hits == 0


def test_a_raid_that_is_seen_only_when_it_bombs_may_be_intercepted_before_it_lands():
    """[16.4.3.5]: bombs, then guns, and lastly interceptors."""
    war = AirWar()
    war.launch("Fencer")
    war.do("wp", "strike", target="Spare", dice=[MISS, MISS])
    war.do("wp", "land", dice=[])
    assert war["Fencer"].marker
    turn_back(war)
    assert not war["Fencer"].marker


def test_done_does_not_bring_a_detected_raid_home_past_the_fighters():
    war = detected()
    war.do("wp", "next-phase")
    turn_back(war)


def test_a_raid_that_was_let_pass_strikes_and_lands_with_no_second_question():
    war = detected()
    war.do("wp", "strike", target="HQ")
    war.answer("nato", dice=[MISS, MISS])
    war.do("wp", "land", dice=[])
    assert not war["Fencer"].marker


@pytest.mark.parametrize("action", ["move-marker", "strike", "land"])
def test_guns_fire_in_the_hex_that_a_raid_is_leaving(action):
    """[15.7.3]. Tanks, in 1020, has AA 2: a 1 is box 1, which is a hit."""
    war = detected(at="1020")
    war.do("wp", action, dice=[], **{"move-marker": {"hex": "1016"}, "strike": {"target": "HQ"}}.get(action, {}))
    war.answer("nato", dice=[HIT, NO_ESCAPE])
    assert (war["Fencer"].hits, war["HQ"].hits) == (1, 0)


def test_a_cap_may_meet_a_raid_that_is_leaving_its_reach():
    war = AirWar(flying="")
    war.do("nato", "place-cap", unit="Eagle", hex="1012")
    war.go_to("initiative-1").launch("Fencer", seen=True, at="1015")
    war.fly("Fencer", "1025")
    assert war.marker("Fencer").hex == "1015"
    war.answer("nato", units=["Eagle"], dice=[MISS, HIT, NO_ESCAPE])
    assert war["Fencer"].aborted


def test_the_tries_that_are_due_where_a_raid_stopped_are_made_before_it_flies_on():
    """It is detected before the target hex, so the guns fire first [15.7.1]."""
    war = AirWar("nato Sentry ewda hex=1001")
    war.launch("Fencer")
    war.fly("Fencer", "1005")
    war.do("wp", "strike", target="HQ", dice=[1])
    war.answer("nato", dice=[HIT, NO_ESCAPE])
    assert (war["Fencer"].aborted, war["HQ"].hits) == (True, 0)


def test_a_bomber_that_is_turned_back_fires_no_missile():
    war = detected("wp Fencer air missile=AS-4\nnato Cedar surface role=convoy hex=1008")
    war.spot("Cedar")
    war.do("wp", "missile-strike", target="Cedar", dice=[])
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE])
    assert (war["Fencer"].aborted, war["Cedar"].hits) == (True, 0)


def test_a_minelayer_that_is_turned_back_lays_nothing():
    war = detected("wp Fencer air mines=lay")
    war.do("wp", "mines", zone="North Sea", dice=[])
    turn_back(war)
    assert not war.knows("wp", "North Sea")


def test_interceptors_may_stop_an_attack_on_an_ewda():
    """[16.4.3.1]"""
    war = AirWar("nato Sentry ewda hex=1014")
    war.launch(escort=["Fulcrum"])
    war.spot("Fulcrum")
    war.do("wp", "air-attack", target="Sentry", dice=[])
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE, MISS])
    assert war["Fulcrum"].hits and not war["Sentry"].lost


def test_the_question_is_put_whether_or_not_there_are_fighters_to_send():
    ready, grounded = detected(), detected("nato Eagle air mode=offensive\nnato Hornet air mode=offensive")
    for war in (ready, grounded):
        war.do("wp", "strike", target="HQ", dice=[])
    assert ready.question("nato") and grounded.question("nato")
    assert ready.log("wp") == grounded.log("wp")


def test_blind_guns_that_waited_for_a_strike_fire_before_a_missile_is():
    more = "wp Fencer air missile=AS-4\nnato Cedar surface role=convoy hex=1008"
    war = detected(more, at="1020", mode="blind")
    war.spot("Cedar")
    war.do("wp", "missile-strike", target="Cedar", dice=[HIT, NO_ESCAPE])
    assert (war["Fencer"].hits, war["Cedar"].hits) == (1, 0)


def test_a_blind_checkpoint_comes_before_a_naval_attack():
    play = position(*SHIPS, "wp Flint surface 1011 capacity=3", seen=["Flint"], mode="blind", checkpoints=True)
    play.do("nato", "naval-attack", target="Flint", rating="b", dice=[])
    assert play.question("wp").title == play.question("nato").title == "Checkpoint"


def test_a_detected_ship_that_has_moved_waits_for_the_enemy_to_let_it_go():
    """[17.4]"""
    play = position(*SHIPS, seen=["Alder"])
    sail(play, "nato", "Alder", hex="1011")
    play.answer("wp", **{"pass": "pass"})
    assert not play.question("wp")


def test_an_undetected_ship_moves_with_no_question():
    play = position(*SHIPS)
    sail(play, "nato", "Alder", hex="1011")
    assert not play.question("wp")


def test_a_ship_that_sails_up_and_fires_at_once_may_first_be_detected():
    """Detected, its hits wait for the reply [17.3]: Granite fires back at its full B 3, where a 3 hits."""
    play = position(*SHIPS, seen=["Granite"])
    sail(play, "nato", "Alder", hex="1011")
    play.do("nato", "naval-attack", rating="b", dice=[1, 1])
    play.answer("wp", rating="b", dice=[3])
    assert (play["Alder"].hits, play["Granite"].hits) == (1, 1)


def test_troops_do_not_land_from_a_transport_that_is_found_and_intercepted():
    marines = "nato Marines ground 1010 role=infantry strength=6 lift=marine"
    coast = "area: 0101-2020; sea: 0101-2020; clear: 0116-2020; port: 1010; coast: 1015"
    play = position(marines, "wp Granite surface 1013 as=6 capacity=5", chart=coast)
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015")
    play.do("nato", "land-troops", dice=[1])
    play.do("wp", "naval-intercept", units=["Granite"])
    assert play.view().all(Chase) and play["Marines"].aboard


def test_the_die_waits_for_defending_cas_that_is_in_the_air():
    war = AirWar("wp Guards ground role=armor").go_to("combat-1")
    war.do("wp", "ground-attack", target="Tanks")
    for side in ("wp", "nato"):
        war.answer(side, stack1="ac")
    war.launch("Warthog")
    war.answer("wp", dice=[])
    assert open_battle(war.view()) and war.question("nato")


def test_the_die_waits_for_a_defender_with_nuclear_release_and_artillery():
    """[15.5.2.4]"""
    play = front("nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery,US")
    play.run(lambda t: t.change(t.one(Tension), released=["nato"]))
    engage(play).answer("wp", dice=[])
    play.do("nato", "nuclear-artillery", target="Red")
    assert play["Red"].hits == 4 and open_battle(play.view())


def test_a_column_halts_on_a_wallmeister_mine_that_it_would_march_past():
    play = front(phase="initiative-1", mode="blind", hidden_ground=True, wallmeister=True)
    play.run(lambda t: t.add(Wallmeister(side="nato", name="Wallmeister 1", hex="1112")))
    play.do("wp", "march", units=["Red"], path="1114", stop=False)
    assert play["Red"].hex == "1112" and play.question("nato")
