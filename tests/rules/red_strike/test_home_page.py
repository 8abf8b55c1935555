"""What a seat is offered, and how it reads."""

import pytest

from referee.engine.running import offers
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike.counters.units import Marker
from tests.support.air import AirWar
from tests.support.fleets import position, sail
from tests.support.ground import engage, front

ALDER = "nato Alder surface 1010 role=sag b=3 capacity=4 ma=30"
FLINT = "wp Flint surface 1011 role=sag b=3 capacity=4"


def home(play, side):
    return {action.id for action in offers.usable(play.view(side), now=True)}


def test_a_naval_attack_is_offered_only_while_a_ship_has_yet_to_make_one():
    play = position(ALDER, FLINT, seen=["Flint"])
    assert "naval-attack" in home(play, "nato")
    play.do("nato", "naval-attack", dice=[10])
    play.answer("wp", rating="hold")
    assert "naval-attack" not in home(play, "nato")


def test_in_the_enemys_segment_a_naval_attack_is_offered_once_the_target_moves():
    play = position(ALDER, FLINT, seen=["Alder", "Flint"])
    assert "naval-attack" not in home(play, "wp")
    sail(play, "nato", "Alder", hex="1011")
    assert "naval-attack" in home(play, "wp")


def test_a_ship_is_said_to_fire_before_its_fire_gives_it_away():
    play = position(ALDER, FLINT, seen=["Flint"])
    play.do("nato", "naval-attack", dice=[10])
    log = str(play.log("wp"))
    assert log.index("Alder fires at Flint") < log.index("Detected at 1010")


@pytest.mark.parametrize("released", [[], ["wp"]])
def test_a_combat_invites_a_nuclear_attack_only_with_release(released):
    play = front()
    play.run(lambda t: t.change(t.one(Tension), released=released))
    invited = offers.invited(engage(play).view("wp"), play.question("wp"))
    assert ("nuclear-attack" in {action.id for action in invited}) == bool(released)


def test_the_defenders_cas_is_offered_its_strike_once_the_die_waits_for_it():
    war = AirWar(
        "nato Tanks ground hex=1020 strength=6 size=brigade\nwp Guards ground hex=1021 strength=9 size=brigade"
    )
    war.go_to("combat-1").do("wp", "ground-attack", target="Tanks")
    war.answer("wp")
    war.answer("nato")
    war.launch("Warthog")
    assert "· CAS ·" in war.view("nato").get(Marker, war["Warthog"].marker).card(war.view("nato")).detail
    assert "strike" in home(war, "nato")
