"""The defender gets each reaction that the book gives it, however quickly the attacker taps."""

from referee.rules.red_strike.battlefield.battles import open_battles
from referee.rules.red_strike.ground.obstacles import Wallmeister
from referee.rules.red_strike.naval.activations import Chase
from referee.rules.red_strike.politics.world_opinion import Tension
from tests.support.air import AirWar
from tests.support.fleets import position, sail
from tests.support.ground import engage, front

SHIPS = "nato Alder surface 1010 as=6 b=3 capacity=4", "wp Granite surface 1012 as=6 b=3 capacity=5"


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
    assert open_battles(war.view()) and war.question("nato") and not war.question("wp")


def test_the_die_waits_for_a_defender_with_nuclear_release_and_artillery():
    """[15.5.2.4]"""
    play = front("nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery,US")
    play.run(lambda t: t.change(t.one(Tension), released=["nato"]))
    engage(play).answer("wp", dice=[])
    play.do("nato", "nuclear-artillery", target="Red")
    assert play["Red"].hits == 4 and open_battles(play.view())


def test_a_column_halts_on_a_wallmeister_mine_that_it_would_march_past():
    play = front(phase="initiative-1", mode="blind", hidden_ground=True, wallmeister=True)
    play.run(lambda t: t.add(Wallmeister(side="nato", name="Wallmeister 1", hex="1112")))
    play.do("wp", "march", units=["Red"], path="1114", stop=False)
    assert play["Red"].hex == "1112" and play.question("nato")
