import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.air import B52S, MISS, AirWar

SEEN, UNSEEN = 1, MISS


@pytest.mark.parametrize(("ecm", "hits"), [(4, 1), (3, 0)])
def test_the_3rd_armored_hq_fires_first_at_a_raid_seen_coming(ecm, hits):
    war = AirWar()
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[3, ecm, *[7] * (not hits)])
    assert (war["Fencer"].hits, war["Fencer"].aborted, war["HQ"].hits) == (hits, bool(hits), 1 - hits)


def test_a_bomber_escapes_close_air_defense():
    war = AirWar("wp Fencer air role=bomber")
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[4, MISS])
    assert "HQ: AA 3, rolled 4: a miss" in war.last()


def test_a_raid_seen_only_in_the_hex_fires_together_with_the_guns():
    war = AirWar()
    war.launch("Fitter")
    war.do("wp", "strike", target="HQ", dice=[SEEN])
    war.answer("nato", dice=[5, 5, MISS])
    assert (war["HQ"].hits, war["Fitter"].hits) == (1, 1)


def test_an_unseen_raid_bombs_first_and_weakens_the_guns():
    war = AirWar()
    war.launch("Fitter")
    war.do("wp", "strike", target="HQ", dice=[UNSEEN, 5, 5])
    assert (war["HQ"].hits, war["Fitter"].hits, war["Fitter"].detected) == (1, 0, True)


def test_aa_0_fires_only_when_it_is_the_target():
    war = AirWar("nato HQ ground aa=0")
    war.launch("Fitter", seen=True, at="1018")
    assert war.fields("nato", "anti-air")["units"].default is None
    war.do("wp", "strike", target="HQ", dice=[2, MISS])
    assert war["Fitter"].hits == 1


def test_a_strike_cannot_destroy_an_hq():
    war = AirWar()
    war.set("HQ", hits=3)
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[MISS, 1])
    assert (war["HQ"].hits, war["HQ"].lost) == (3, False)


def test_recon_doubles_b_and_lets_the_attacker_pick_the_victim():
    war = AirWar("nato Guns ground role=support hex=1020 strength=1")
    war.do("wp", "recon", target="Guns", each_turn=1, dice=[8, 9])
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Guns", dice=[MISS, 0])
    assert (war["Guns"].lost, war["Tanks"].hits) == (True, 0)


def test_without_recon_the_assault_units_take_the_hits_unflipped():
    war = AirWar("nato Guns ground role=support hex=1020 strength=1")
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Guns", dice=[MISS, 5])
    assert (war["Guns"].lost, war["Tanks"].hits, war["Tanks"].flipped) == (False, 1, False)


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
    assert "On the ground at Spare: Jaguar" in war.last("wp")
    assert "Jaguar" not in war.log("table")
    assert not war.knows("wp", "Jaguar")


def test_cas_puts_a_marker_then_hits_and_is_not_repeated():
    war = AirWar("nato Warthog air b=9").go_to("combat-1")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Guards", dice=[1])
    assert war["Guards"].hits == 1
    assert hexmarks.cas_against(war.view(), "nato", [war["Guards"]])
    war.launch("Falcon")
    with pytest.raises(Refusal, match="already succeeded"):
        war.do("nato", "strike", target="Guards")


@pytest.mark.parametrize(("shot", "bomb", "interdicted"), [([5, MISS], None, False), ([6], 6, True), ([6], 7, False)])
def test_the_f15_interdicts_1625_unless_the_mig_23_hits_it(shot, bomb, interdicted):
    war = AirWar("nato Eagle air role=strike b=6 mode=offensive", "nato")
    war.launch("Eagle", seen=True, at="1625")
    war.intercept("wp", "Flogger", dice=[SEEN, *shot])
    if bomb:
        war.do("nato", "strike", purpose="interdiction", dice=[bomb])
    assert war.fields("nato", "strike") is None
    assert hexmarks.interdicted(war.view(), "1625") == interdicted


def test_the_b52_raid():
    war = AirWar(forces=B52S, flying="nato", advanced=True)
    war.launch("379th", "416th", "97th", entry="E0", target="E20")
    assert (war.points("nato"), war["379th"].sorties) == (494, 0)
    war.fly("379th", "F19")
    war.do("wp", "detect", dice=[6])
    war.do("nato", "strike", dice=[])
    war.answer("wp", dice=[4, 4, 1, 1, 1])
    assert (hexmarks.interdicted(war.view(), "E20"), war["379th"].hits) == (True, 0)
    war.answer("nato", **{war.question("nato").fields[0].name: "1"})
    war.fly("379th", "F19", dice=[8])
    assert "AA 4, rolled 8: a miss" in war.last("nato")


def test_a_strategic_hex_takes_five_hits():
    war = AirWar()
    for hits, closed in ((4, False), (1, True)):
        war.run(lambda t, hits=hits: hexmarks.interdict(t, "nato", "E20", hits))
        assert hexmarks.interdicted(war.view(), "E20") == closed


def test_alerted_units_escape_the_bombs_and_fighters_fight_at_half():
    war = AirWar(flying="nato")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Drewitz", dice=[])
    war.answer("wp", alert=["Flogger", "Fencer"], dice=[SEEN, 4, 7])
    assert "Flogger at Warthog: half AA 3, rolled 4" in war.last()
    assert "Drewitz: AA" not in war.last()
    assert {war.view().lookup(id).name for id, _ in war.question("wp").fields[0].choices} == {
        "Fishbed",
        "Fulcrum",
        "Fitter",
    }
    war.answer("wp")
    assert (war["Flogger"].marker, war["Flogger"].sorties, war.points("wp")) == ("", 1, 500)


@pytest.mark.parametrize(("precision", "hits"), [("no", 1), ("yes", 3)])
def test_a_hardened_base_halves_all_but_precision_hits(precision, hits):
    war = AirWar(f"wp Fencer air b=9 precision={precision}\nwp Fitter air precision={precision}", hardened_bases=True)
    war.launch("Fencer", "Fitter")
    war.do("wp", "strike", target="Spare", dice=[1, 5, MISS])
    assert war["Spare"].hits == hits


def test_a_wild_weasel_uses_9_and_doubles_its_hits_on_a_radar():
    war = AirWar("nato Falcon air weasel=yes missile=AGM-88B\nwp Radar adn hex=1028", "nato", weasels=True)
    war.launch("Falcon", seen=True)
    war.do("nato", "strike", target="Radar", dice=[MISS, MISS, 1])
    assert (war["Radar"].hits, war["Radar"].lost) == (4, True)


@pytest.mark.parametrize(("mode", "line"), [("at-sea", "SS 6, rolled 4: box 2"), ("in-port", "AS 4, rolled 4: box 0")])
def test_a_submarine_in_port_is_attacked_with_as_and_has_no_ecm(mode, line):
    war = AirWar(f"nato Falcon air as=4 ss=6\nwp Victor submarine hex=2020 ecm=5 capacity=2 mode={mode}", "nato")
    if mode == "at-sea":
        war.spot("Victor")
    war.launch("Falcon", seen=True)
    war.do("nato", "strike", target="Victor", dice=[4, 5][: 1 + (mode == "at-sea")])
    assert line in war.last()
    assert war["Victor"].hits == 1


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


def test_an_f117_stays_undetected_after_it_bombs_and_draws_no_fire():
    war = AirWar("nato Warthog air model=F-117\nwp Guards ground aa=9", "nato", stealth=True)
    war.launch("Warthog")
    war.do("nato", "strike", target="Guards", dice=[4, 7])
    assert (war["Guards"].hits, war["Warthog"].detected) == (1, False)
    assert "Warthog" not in war.log("wp")


def test_a_mountain_and_a_city_add_up():
    war = AirWar(flying="nato")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Guards", terrain="mountain-city", dice=[5])
    assert "B 7, rolled 5, +3 mountain city = 8: a miss" in war.last()


def test_a_carrier_is_an_air_base_for_recon_and_alert():
    war = AirWar("nato Nimitz surface role=carrier hex=1016 capacity=6 deck=3\nnato Warthog air base=Nimitz")
    carrier = war["Nimitz"].id
    war.spot("Nimitz")
    war.do("wp", "recon", target="Nimitz", each_turn=1, dice=[1, 1])
    assert "On the ground at Nimitz: Warthog" in war.last("wp")
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="Nimitz", dice=[])
    war.answer("nato", alert=["Warthog"], dice=[5])
    assert (war.view().lookup(carrier).hits, war["Warthog"].hits, war["Warthog"].marker) == (1, 0, "")
