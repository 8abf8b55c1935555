"""An open question holds what it concerns, and whoever waits is told."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.play.turns import Turn
from referee.rules.red_strike.politics.escalation import Cloud
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike.counters.units import Marker
from tests.support.air import MISS, AirWar
from tests.support.fleets import position, sail
from tests.support.ground import engage, front
from tests.support.play import Play

FENCERS = ["Fencer 1", "Fencer 2"]


def waiting(play, side):
    return holds.waiting(play.view(side))


def assert_refused(play, side, *actions, **fields):
    before = play.view().seq
    for action in actions:
        with pytest.raises(Refusal) as refusal:
            play.do(side, action, anyway=True, **({} if action == "next-phase" else fields))
        assert not refusal.value.overridable
    assert play.view().seq == before


def cap_on_ask_me():
    play = Play("red-strike-practice", mode="blind")
    play.do("nato", "place-cap", unit="Eagle 1", hex="1715")
    play.do("nato", "set-order", reaction="cap", answer="ask")
    play.do("nato", "set-order", reaction="intercept", answer="no")
    play.go_to("initiative-1").do("wp", "launch", strike=FENCERS)
    play.run(lambda t: [t.change(play[name], detected=True) for name in FENCERS])
    play.run(lambda t: t.change(t.get(Marker, play["Fencer 1"].marker), seen=True, covered=False))
    return play


def test_a_raid_that_is_stopped_by_ask_me_cannot_go_on():
    play = cap_on_ask_me()
    play.do("wp", "move-path", path="2214 1216", stop=False)
    assert play.view().get(Marker, play["Fencer 1"].marker).hex == "2115"
    assert waiting(play, "wp") == ["Your move is paused."]
    assert_refused(play, "wp", "strike", "land", "move-path", "next-phase")
    play.answer("nato", units=["Eagle 1"])
    assert set(play["Eagle 1"].engaged) == {play[name].id for name in FENCERS}


@pytest.mark.parametrize("target", ["Home", "Spare"])
def test_the_secret_target_of_a_paused_raid_is_not_given_away(target):
    war = AirWar(flying="", mode="blind")
    war.do("nato", "place-cap", unit="Eagle", hex="1017")
    war.do("nato", "set-order", reaction="cap", answer="ask")
    war.do("nato", "set-order", reaction="intercept", answer="no")
    war.go_to("initiative-1").launch("Fencer", seen=True, at="1022")
    war.do("wp", "strike", target=target)
    assert war.question("nato") and war.marker("Fencer").hex == "1021"
    assert war[target].id not in {id for hold in holds.own(war.view("nato")) for id in hold.things}


def test_the_secret_target_of_a_reconnaissance_is_not_told_of_its_dice():
    war = AirWar(mode="blind")
    war.do("wp", "set-dice", use="real")
    before = war.view("nato").seq
    war.do("wp", "recon", target="Home", each_turn=3)
    assert war.question("wp") and war.view("nato").seq == before


def striking_the_hq(real):
    play = Play("red-strike-practice").go_to("initiative-1")
    play.do(real, "set-dice", use="real")
    play.do("wp", "launch", strike=FENCERS)
    play.do("wp", "strike", target="Blue Corps HQ")
    return play


def test_a_strike_that_waits_for_the_defenders_dice_is_neither_dropped_nor_repeated():
    play = striking_the_hq("nato")
    assert waiting(play, "wp") == ["NATO is rolling."]
    assert_refused(play, "wp", "next-phase", "strike", "land")


def test_done_is_refused_under_ones_own_combat_die():
    play = engage(front())
    play.do("wp", "set-dice", use="real")
    play.answer("wp")
    assert_refused(play, "wp", "next-phase")
    assert play.view().one(Turn).phase == "combat-1"


def test_done_is_refused_while_a_hit_is_to_be_taken():
    war = AirWar()
    war.launch("Fencer", "Fitter", seen=True)
    war.do("wp", "strike", target="HQ", dice=[3, MISS])
    assert war.question("wp").title.startswith("Who takes")
    assert_refused(war, "wp", "next-phase", "land")
    assert war["HQ"].hits == 0


def test_units_in_a_declared_combat_do_not_walk_away():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    assert_refused(play, "nato", "move-ground", units=["Blue"], hex="0910")
    assert_refused(play, "wp", "move-ground", "repulse", units=["Red"])


def test_aircraft_do_not_slip_away_from_a_base_that_is_being_bombed():
    war = AirWar()
    war.do("wp", "set-dice", use="real")
    war.launch("Fencer")
    war.do("wp", "strike", target="Spare")
    assert_refused(war, "nato", "launch", strike=["Jaguar"])


def test_a_ship_does_not_attack_while_its_interception_is_asked_about():
    play = position(
        "nato Alder surface 1010 b=3 capacity=4", "wp Flint surface 1012 b=3 capacity=4", seen=["Alder", "Flint"]
    )
    sail(play, "nato", "Alder", hex="1011")
    assert waiting(play, "nato") == ["WP may intercept."]
    assert_refused(play, "nato", "naval-attack", "next-phase")
    play.do("wp", "naval-attack", dice=[1])
    play.answer("nato", rating="hold")
    assert play["Alder"].hits == 1 and not play.question("wp")


def test_hits_on_parked_aircraft_are_shared_out_with_no_pause_that_tells_of_them():
    seen = []
    for more in ("", "nato Harrier air base=Spare b=4 capacity=3"):
        war = AirWar(more)
        war.launch("Fencer")
        war.do("wp", "strike", target="Spare", dice=[5, MISS])
        assert bool(war.question("nato")) == bool(more)
        seen.append((waiting(war, "wp"), war.log("wp"), war.view("wp").things.by_id))
    assert seen[0] == seen[1]


def test_a_nuclear_attack_on_a_guessed_hex_does_not_pause_for_the_units_hidden_there():
    hidden = (
        "nato,Grey,ground,infantry,0505,9,8\nnato,Green,ground,infantry,0505,9,8\nnato,Buff,ground,infantry,0505,9,8"
    )
    seen = []
    for more in ("", hidden):
        play = front(more, mode="blind", hidden_ground=True)
        play.run(lambda t: t.change(t.one(Tension), released=["wp"]))
        play.do("wp", "nuclear-attack", hex="0505")
        assert play.view().all(Cloud) and bool(play.question("nato")) == bool(more)
        seen.append((waiting(play, "wp"), play.log("wp")))
    assert seen[0] == seen[1]


def test_a_missing_box_is_asked_for_before_secret_damage_is_rolled():
    """[30.24]. Asked only after a hit, the pause would tell of it."""
    war = AirWar(hidden_damage=True, practice=False)
    war.launch("Fencer")
    war.do("wp", "strike", target="Spare", dice=[])
    boxes = {field.name: 1 for field in war.question("nato").fields}
    war.answer("nato", dice=[1, MISS], **boxes)
    assert war["Spare"].hits >= 1 and not war.question("nato")


def test_a_ship_that_is_intercepted_by_air_is_struck_and_then_let_go():
    """[16.4.3.7]. Each side's question invites an action while the other's is open."""
    war = AirWar("wp Flint surface hex=1003 capacity=4\nnato Jaguar air as=6 mode=interception")
    war.spot("Flint")
    war.do("wp", "sail", hex="1004", anyway=True)
    war.do("nato", "intercept-ship", units=["Jaguar"])
    war.spot("Jaguar")
    war.do("nato", "strike", dice=[])
    war.answer("wp", dice=[5])
    assert war["Flint"].hits == 1 and not war.question("umpire")
