"""What nuclear and chemical attacks do [18.2, 18.3]."""

import pytest

from referee.rules.red_strike.politics import escalation
from referee.rules.red_strike.politics.escalation import Ruin
from referee.rules.red_strike.politics.world_opinion import defcon
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import under
from tests.support.fleets import fire, position, sail
from tests.support.ground import acting, armed, front, nuke, points, settle, tension


@pytest.mark.parametrize(("magnitude", "hits"), [("small", 4), ("medium", 7), ("massive", 10)])
def test_nuclear_hits_do_not_flip(magnitude, hits):
    play = nuke(armed(), magnitude, hex="0505")
    assert (play["Big"].hits, play["Big"].flipped) == (hits, False)


def test_assault_units_do_not_shield_an_hq_from_a_blast():
    play = armed()
    play.set("Far HQ", hex="0505")
    nuke(play, "massive", hex="0505")
    assert (play["Far HQ"].lost, play["Big"].hits) == (True, 6)


def test_a_small_and_a_massive_strike_move_opinion_four_and_defcon_one():
    play = nuke(nuke(armed()), "massive")
    assert (tension(play).opinion, defcon(play.view()), points(play)) == (4, 3, (15 + 5, 0))


def test_a_blast_destroys_a_port_and_a_base_only_if_it_was_the_target():
    more = "nato,Port,installation,port,0303\nnato,Field,base,,0303\nnato,Jet,air,,0303\nnato,Strip,base,,0202"
    play = settle(nuke(armed(more), hex="0303"))
    assert (play["Port"].lost, play["Field"].lost, play["Jet"].sorties) == (True, False, 0)
    assert [ruin.hex for ruin in play.view().all(Ruin)] == ["0303"]
    assert nuke(play, target="Strip")["Strip"].lost


def test_chemicals_cost_a_protected_base_one_sortie_however_often():
    play = front("nato,Field,base,,0810\nnato,Jet,air,,0810", phase="initiative-1")
    for _ in range(2):
        acting(play, "wp", lambda t: t.then(escalation.chemical_strike, target=play["Field"].id))
    assert (play["Jet"].sorties, points(play), tension(play).opinion) == (2, (5, 0), 3)


@pytest.mark.parametrize(("fob", "sorties"), [(True, 0), (False, 1)])
def test_chemicals_aimed_at_a_fob_ground_its_aircraft(fob, sorties):
    """[16.1.3.1, 18.3]"""
    scud = "wp Scud ground 1020 role=missile missile=Practice_SSM nation=USSR"
    play = position(scud, "nato Blue ground 1014 strength=9", "nato Cobra helicopter base=Blue", initiative="wp")
    fire(play, target="Blue", fob=fob, warhead="chemical", dice=[1])
    assert (settle(play)["Cobra"].sorties, play["Cobra"].hits) == (sorties, 0)


def at_sea(*units, **more):
    play = position(*units, initiative="wp", **more)
    play.do("wp", "request-release", dice=[1, 1])
    return play


def test_a_blast_is_shared_by_a_stack_whose_hex_is_not_known():
    """[18.2.2]"""
    play = at_sea("nato Alder surface capacity=6", "nato Birch surface capacity=6")
    play.run(
        lambda t: markers.reveal(t, under(t, markers.new_marker(t, [play["Alder"], play["Birch"]], "Naval", "")), "13")
    )
    nuke(play, target="Alder")
    assert (play["Alder"].hits, play["Birch"].hits) == (2, 2)


def test_a_blast_on_a_ship_in_port_destroys_the_port():
    """[18.2.2]"""
    play = nuke(at_sea("nato Alder surface 1010 capacity=6 mode=in-port"), target="Alder")
    assert [ruin.hex for ruin in play.view().all(Ruin)] == ["1010"]


def test_a_blast_destroys_sonobuoys():
    """[18.2.2, 24.8]"""
    play = at_sea("wp Onyx submarine C3 capacity=9", chart="area: A1-F9; sea: A1-F9; sonobuoy: C4", advanced=True)
    sail(nuke(play, hex="C4"), "wp", "Onyx", hex="C4", dice=[])
    assert not play["Onyx"].detected


def test_a_blast_grounds_the_aircraft_of_a_fob():
    """[16.1.3.1, 18.2.2]"""
    play = position("nato Host ground 1010 strength=9", "nato Cobra helicopter base=Host b=4")
    settle(nuke(play, target="Host", anyway=True))
    assert (play["Host"].hits, play["Cobra"].sorties) == (4, 0)


def test_a_blast_grounds_the_aircraft_of_a_carrier():
    """[17.1.1.1, 18.2.2]"""
    wing = [f"nato Cat{n} air base=Ark aa=8 capacity=9" for n in range(5)]
    play = settle(nuke(at_sea("nato Ark surface 1010 role=carrier capacity=9", *wing), hex="1010"))
    assert (play["Ark"].hits, {play[f"Cat{n}"].sorties for n in range(5)}) == (4, {0})


def test_with_no_hexes_the_owner_says_which_ships_are_destroyed_with_a_port():
    """[8.4]"""
    docked = (f"wp {name} surface capacity=9 mode=in-port" for name in ("Flint", "Jasper"))
    play = position("wp Harbor installation role=port", *docked)
    play.do("nato", "request-release", dice=[1, 1])
    nuke(play, side="nato", target="Harbor").answer("wp", units=["Flint"])
    assert [play[name].lost for name in ("Harbor", "Flint", "Jasper")] == [True, True, False]
