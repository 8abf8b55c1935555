"""What a seat is offered, and how it reads."""

import pytest

from referee.engine.actions import amend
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


def asides(play, side, action, field):
    choices = play.fields(side, action)[field].choices
    return {label.partition("\n")[0]: choices.aside(id) for id, label in choices}


def test_a_naval_attack_with_every_target_out_of_range_is_left_to_more():
    play = position(ALDER, FLINT.replace("1011", "1020"), seen=["Flint"])
    assert "naval-attack" not in home(play, "nato")
    assert asides(play, "nato", "naval-attack", "target") == {"Flint": "Out of range"}


def test_a_ground_combat_is_offered_only_against_a_defender_in_contact():
    play = front()
    assert "ground-attack" in home(play, "wp")
    assert asides(play, "wp", "ground-attack", "target") == {"Blue": "", "V Corps HQ": "Not in contact"}
    play.set("Blue", hex="0910")
    assert "ground-attack" not in home(play, "wp")
    play.set("Blue", hex="")
    assert "ground-attack" in home(play, "wp")


def test_out_of_its_phase_a_defender_in_contact_is_not_said_to_be_out_of_it():
    play = front(phase="initiative-1")
    assert asides(play, "wp", "ground-attack", "target") == {"Blue": "", "V Corps HQ": "Not in contact"}


def test_ground_moves_are_offered_until_all_have_moved():
    play = front(phase="initiative-1")
    play.do("wp", "move-ground", units=["Red"], hex="1210")
    assert asides(play, "wp", "move-ground", "units") == {"Red": "Moved already", "3 Army HQ": ""}
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1510")
    assert "move-ground" not in home(play, "wp")


def test_a_combat_invites_no_missile_from_the_ground():
    play = engage(front("wp,Scud,ground,missile,1410,1"))
    assert play.fields("wp", "missile-strike")
    assert "missile-strike" not in {action.id for action in offers.invited(play.view("wp"), play.question("wp"))}


def test_a_combat_has_no_result_to_amend_while_it_waits():
    play = engage(front())
    assert not amend.finished(play.view("wp"))
    play.answer("wp", dice=[5])
    while question := play.question("umpire"):
        play.answer(question.side)
    assert amend.finished(play.view("wp"))
