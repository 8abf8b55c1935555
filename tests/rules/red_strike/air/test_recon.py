import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.air.recon import ReconReport
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.air import MISS, AirWar
from tests.support.play import quick_roll


def photographed(war, side):
    """The aircraft that a side has seen on the ground, by base."""
    return {each.name: [line.split()[0] for line in each.aircraft] for each in war.view(side).all(ReconReport)}


def test_recon_adds_the_adn_and_half_the_aa_rounded_up():
    assert quick_roll("recon", [4, 9], needed=8, adn="full", aa=3) == {"success": True, "casualty": False}
    assert quick_roll("recon", [6, 0], needed=8, adn="limited", aa=3) == {"success": False, "casualty": True}


@pytest.mark.parametrize("target", ["Site0 adn hex=", "Spare base hex= sector=2ATAF", "Spare base sector=2ATAF"])
@pytest.mark.parametrize(("roll", "succeeds"), [(3, True), (4, False)])
def test_recon_meets_the_targets_own_sector_where_no_hex_shows_it(target, roll, succeeds):
    box = {("recon", row, "air"): 8 for row in ("adn", "base")}
    war = AirWar(f"nato Site0 adn hex=1018 sector=2ATAF\nnato Spare base aa=5\nnato {target}", box=box)
    unit = war[target.split()[0]]
    war.do("wp", "recon", target=unit.name, each_turn=1, dice=[roll, 1])
    assert hexmarks.reconnoitred(war.view(), unit) == succeeds


def test_a_recon_marker_goes_with_a_move_and_a_casualty_is_for_good():
    war = AirWar()
    with pytest.raises(Refusal, match="missions each turn"):
        war.do("wp", "recon", target="Tanks")
    war.do("wp", "recon", target="Tanks", each_turn=1, dice=[7, 0])
    assert (hexmarks.reconnoitred(war.view(), war["Tanks"]), war.points("wp")) == (True, 499)
    war.do("nato", "place", unit="Tanks", hex="1019")
    assert not hexmarks.reconnoitred(war.view(), war["Tanks"])
    with pytest.raises(Refusal, match="and 0 remain"):
        war.go_to("initiative-1", 2).do("wp", "recon", target="Tanks")


def test_recon_of_a_base_is_a_snapshot_for_the_side_that_flew_it():
    war = AirWar()
    war.do("wp", "recon", target="Spare", each_turn=1, dice=[1, 1])
    assert photographed(war, "wp") == {"Spare": ["Jaguar"]}
    assert "2.4" in war.cited("wp")
    assert "Jaguar" not in war.log("table")
    assert not war.knows("wp", "Jaguar")


def test_hidden_damage_shows_only_to_reconnaissance():
    war = AirWar("nato Radar adn hex=1001\nwp Fencer air b=20", hidden_damage=True)
    war.set("Radar", hits=2)
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="Radar", dice=[MISS, MISS, 1])
    seen = next(unit for unit in war.view("wp").things.by_id.values() if unit.name == "Radar")
    assert (war["Radar"].lost, seen.lost, seen.hits) == (True, False, 0)
    assert "rolled" not in war.last("wp")
    war.do("wp", "recon", target="Radar", each_turn=1, dice=[1, 1])
    assert "Radar is destroyed" in war.last("wp")
    assert war.view("wp").lookup(seen.id).lost


def test_recon_of_a_hex_finds_a_hidden_hq():
    war = AirWar(hidden_hqs=True)
    war.do("wp", "recon-hex", hex="1018", each_turn=2, dice=[0, 1])
    assert not war.knows("wp", "HQ")
    war.do("wp", "recon-hex", hex="1018", dice=[1, 1])
    assert war.knows("wp", "HQ")


def test_a_carrier_is_an_air_base_for_recon_and_alert():
    war = AirWar("nato Nimitz surface role=carrier hex=1016 capacity=6 deck=3\nnato Warthog air base=Nimitz")
    carrier = war["Nimitz"].id
    war.spot("Nimitz")
    war.do("wp", "recon", target="Nimitz", each_turn=1, dice=[1, 1])
    assert photographed(war, "wp") == {"Nimitz": ["Warthog"]}
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="Nimitz", dice=[])
    war.answer("nato", alert=["Warthog"], dice=[5])
    assert (war.view().lookup(carrier).hits, war["Warthog"].hits, war["Warthog"].marker) == (1, 0, "")


def test_a_ship_at_sea_has_the_cover_of_the_sector_over_it():
    war = AirWar("nato Radar adn hex=1012\nnato Frigate surface hex=1014 capacity=3")
    war.spot("Frigate")
    war.do("wp", "recon", target="Frigate", each_turn=1, dice=[1, 1])
    assert "+2 fully operational ADN" in war.last("wp")


@pytest.mark.parametrize(("die", "is_found"), [(6, True), (7, False)])
def test_bad_weather_raises_the_rating_that_recon_meets(die, is_found):
    """[16.4.3.16, 30.14]. In good weather a 7 would do."""
    war = AirWar(flying="")
    war.do("umpire", "bad-weather")
    war.go_to("initiative-1").do("wp", "recon", target="Tanks", each_turn=1, dice=[die, 1])
    assert hexmarks.reconnoitred(war.view(), war["Tanks"]) == is_found
