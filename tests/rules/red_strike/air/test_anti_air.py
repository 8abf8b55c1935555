import pytest

from referee.engine.errors import Refusal
from tests.support.air import B52S, MISS, AirWar


@pytest.mark.parametrize(("die", "hits"), [(3, 1), (4, 0)])
def test_a_bomber_escapes_close_air_defense(die, hits):
    war = AirWar("wp Fencer air role=bomber")
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[die, MISS])
    assert (war.attacks()[0], war["Fencer"].hits) == (("HQ", "Fencer"), hits)


@pytest.mark.parametrize(
    ("gun", "beyond", "within"), [("HQ", "1019", "1018"), ("Radar", "1019", "1018"), ("Tanks", "1023", "1022")]
)
def test_a_gun_that_is_picked_by_hand_needs_the_range(gun, beyond, within):
    """[15.7.3, 16.8.1]"""
    war = AirWar("nato Radar adn hex=1012\nnato Tanks ground aa_range=2")
    war.launch("Fencer", seen=True)
    with pytest.raises(Refusal, match="out of"):
        war.do("nato", "anti-air", hex=beyond, units=[gun])
    war.do("nato", "anti-air", hex=within, units=[gun], dice=[MISS])


@pytest.mark.parametrize(("unit", "hits"), [("Dutch", 0), ("Tanks", 1)])
def test_the_owner_picks_who_has_close_air_defense_if_no_unit_is_plainly_best(unit, hits):
    """[15.7.4]"""
    war = AirWar("nato Tanks ground nation=US aa=4\nnato Dutch ground role=armor hex=1020 nation=NL aa=1 strength=4")
    war.set("Fitter", ecm=0)
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Tanks", dice=[])
    war.answer("nato", unit=unit, dice=[6, 6] if hits else [6, 6, MISS])
    assert war["Fitter"].hits == hits


def test_a_strategic_hex_fires_once_at_a_mission():
    """[15.7.3]"""
    war = AirWar(B52S, "nato")
    war.launch("379th", entry="E20", seen=True)
    war.do("wp", "anti-air", hex_aa=6, dice=[MISS])
    with pytest.raises(Refusal, match="has fired at it"):
        war.do("wp", "anti-air", hex_aa=6)
    war.do("nato", "strike", purpose="interdiction", hex="E20", dice=[MISS])
    assert war.attacks().count(("Hex E20", "379th")) == 1


def test_in_a_blind_game_a_strategic_hex_fires_once_at_a_strike_that_named_no_target():
    """[15.7.3]"""
    war = AirWar(f"{B52S}\nnato 379th air ecm=20", "nato", mode="blind")
    war.launch("379th", entry="E19", seen=True)
    war.go("379th", "E20")
    war.do("nato", "strike", purpose="interdiction", hex="E20")
    assert war.attacks().count(("Hex E20", "379th")) == 1
