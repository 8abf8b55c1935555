import re

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.air.air_defense import adn_watches
from referee.rules.strike.orders.standing_orders import Order
from tests.support.air import ATAF, FORCES, LVD, MISS, RADAR, SEEN, UNARMED, AirWar


def ordered_to_ask(reaction, more="", **options):
    """No fighter of NATO's intercepts, and no gun is in the way."""
    idle = "nato Eagle air mode=offensive\nnato Hornet air mode=offensive\nwp Fencer air ecm=20"
    war = AirWar(f"{UNARMED}\n{idle}\n{more}", mode="blind", **options)
    war.run(lambda t: t.add(Order(side="nato", name=reaction, answer="ask")))
    war.launch("Fencer", seen=True)
    return war


def test_an_outbound_flight_meets_the_adn_once_an_entry_and_the_units_it_overflies():
    war = AirWar(ATAF)
    war.launch("Fitter")
    war.fly("Fitter", "1019")
    assert not war.knows("nato", "Fitter")
    war.fly("Fitter", "1018", dice=[6])
    assert (war.rolled(), war["Fitter"].hits) == ([("nato", "attack", 6)], 0)
    assert "16.8.1" in war.cited("wp")
    war.do("nato", "anti-air", dice=[4])
    assert (war.attacks()[-1], war["Fitter"].hits) == (("HQ", "Fitter"), 0)
    assert "15.7.3" in war.cited("wp")
    with pytest.raises(Refusal, match="has fired at it in this hex"):
        war.do("nato", "anti-air", units=["HQ"])
    war.fly("Fitter", "1016")
    war.fly("Fitter", "1019")
    war.fly("Fitter", "1018", dice=[5, 2])
    assert (war["Fitter"].hits, war["Fitter"].aborted) == (1, True)


@pytest.mark.parametrize(
    ("unit", "hits", "aa"), [("Fitter", 2, 4), ("Hind", 0, 5)], ids=["limited sector", "helicopter"]
)
@pytest.mark.parametrize("is_hit", [True, False])
def test_the_adn_fires_only_after_a_detection_roll(unit, hits, aa, is_hit):
    war = AirWar(f"{ATAF}\nwp Hind helicopter base=Drewitz b=6 ecm=1 capacity=2\nwp Drewitz base capacity=6")
    for n in range(4):
        war.set(f"Site{n}", hits=hits)
    war.launch(unit)
    war.fly(unit, "1016")
    assert not war[unit].detected
    war.do("nato", "detect", detectors=["Site0"], dice=[1, aa, MISS] if is_hit else [1, aa + 1])
    assert bool(war[unit].hits) == is_hit
    assert "16.8.1" in war.cited("wp")


@pytest.mark.parametrize(("dice", "hits"), [([2, MISS], 1), ([3], 0)])
def test_stealth_is_not_seen_by_a_sector_and_doubles_the_die(dice, hits):
    war = AirWar(f"{LVD}\nnato Warthog air model=F-117", "nato", stealth=True)
    war.launch("Warthog")
    war.fly("Warthog", "1025")
    assert not war["Warthog"].detected
    war.do("nato", "reveal", dice=dice)
    assert war["Warthog"].hits == hits


def test_a_flight_that_the_defender_reports_in_a_working_sector_is_detected_whatever_the_die():
    war = AirWar(ATAF)
    war.launch("Fitter")
    war.do("nato", "detect", hex="1016", detectors=["Site0"], dice=[10, MISS])
    assert war["Fitter"].detected


def test_alerted_units_escape_the_bombs_and_fighters_fight_at_half():
    war = AirWar(flying="nato")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Drewitz", dice=[])
    war.answer("wp", alert=["Flogger", "Fencer"], dice=[SEEN, 4, 7])
    assert (war.attacks(), war["Warthog"].hits) == ([("Flogger", "Warthog"), ("Warthog", "Drewitz")], 0)
    assert {war.view().lookup(id).name for id, _ in war.question("wp").fields[0].choices} == {
        "Fishbed",
        "Fulcrum",
        "Fitter",
    }
    war.answer("wp")
    assert (war["Flogger"].marker, war["Flogger"].sorties, war.points("wp")) == ("", 1, 500)


def test_an_alerted_fighter_hits_on_half_its_aa_rounded_up():
    war = AirWar(flying="nato")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Drewitz", dice=[])
    war.answer("wp", alert=["Flogger"], dice=[SEEN, 3, MISS])
    assert war["Warthog"].hits == 1


@pytest.mark.parametrize(("path", "is_fired_on"), [("1015", False), ("1014", True)])
def test_guns_in_the_target_hex_wait_only_for_a_mission_that_stops_there(path, is_fired_on):
    war = AirWar(
        "nato Tanks ground aa=3 hex=1015\nnato Eagle air mode=offensive\nnato Hornet air mode=offensive", mode="blind"
    )
    war.launch("Fencer", seen=True)
    marker = war.marker("Fencer")
    war.run(lambda t: t.change(marker, hex="1016", target="1015"))
    war.go("Fencer", path)
    assert (("Tanks", "Fencer") in war.attacks()) == is_fired_on


@pytest.mark.parametrize("then", ["strike", "fly on", "land"])
def test_guns_fire_once_at_a_mission_that_stops_over_them_with_close_air_defense_if_it_strikes(then):
    """The unit that is struck has its modifier [15.7.4], though the mission named no target at its launch."""
    war = AirWar(
        "nato Tanks ground aa=3 hex=1015 nation=US\nnato Eagle air mode=offensive\nnato Hornet air mode=offensive",
        mode="blind",
    )
    war.launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    war.go("Fencer", "1015")
    if then == "strike":
        war.do("wp", "strike", target="Tanks")
    elif then == "fly on":
        war.go("Fencer", "1014")
    if then != "fly on":
        war.do("wp", "land")
    assert war.attacks().count(("Tanks", "Fencer")) == 1
    assert war.log("wp").count("[15.7.4]") == (then == "strike")


@pytest.mark.parametrize("units", [[], ["Radar"]])
def test_a_sector_asks_once_for_each_entry(units):
    war = ordered_to_ask("anti-air", RADAR)
    for entries, path in enumerate(("1016", "1020 1017"), 1):
        war.go("Fencer", path)
        assert war.marker("Fencer").hex == "1018"
        war.answer("nato", units=units)
        assert not war.question("nato")
        assert war.attacks().count(("Radar", "Fencer")) == entries * len(units)


@pytest.mark.parametrize(("checkpoints", "field"), [(False, "units"), (True, "units_1")])
@pytest.mark.parametrize("units", [[], ["Jaguar"]])
def test_a_base_asks_about_alert(checkpoints, field, units):
    war = ordered_to_ask("alert", "wp Fencer air b=20", checkpoints=checkpoints)
    war.do("wp", "strike", target="Spare")
    assert not war.attacks()
    war.answer("nato", **{field: units})
    war.settle()
    assert war["Spare"].hits
    assert (bool(war["Jaguar"].hits), war["Jaguar"].marker) == (not units, "")


@pytest.mark.parametrize("detected", [True, False])
def test_a_ship_near_a_target_keeps_to_its_orders_and_so_learns_nothing(detected):
    war = ordered_to_ask("alert", "nato Frigate surface hex=1120 aa=4 aa_range=2 capacity=3")
    if detected:
        war.spot("Frigate")
    war.do("wp", "strike", target="Tanks")
    assert ("Tanks", "Fencer") in war.attacks()
    assert ("Frigate", "Fencer") not in war.attacks()


def over_a_base(answer, **options):
    war = ordered_to_ask("alert", "nato Guard ground role=infantry hex=1010 strength=2", **options)
    war.do("nato", "set-order", reaction="passing-alert", answer=answer)
    return war


@pytest.mark.parametrize("answer", ["yes", "no", "ask"])
@pytest.mark.parametrize("route", ["passes", "stops", "strikes"])
def test_a_base_that_is_not_the_target_goes_on_alert_by_its_order(answer, route):
    """[16.4.3.3]"""
    war = over_a_base(answer)
    war.go("Fencer", "1010 1009" if route == "passes" else "1010")
    if route == "stops":
        war.go("Fencer", "1009")
    elif route == "strikes":
        war.do("wp", "strike", target="Guard")
    if answer == "ask":
        war.answer("nato", units=["Eagle"])
    assert war.attacks().count(("Eagle", "Fencer")) == (answer != "no")
    assert (war["Eagle"].marker, war["Eagle"].sorties) == ("", 3 if answer == "no" else 2)


def test_a_checkpoint_puts_up_no_alert_against_a_mission_that_has_flown_on():
    war = over_a_base("ask", checkpoints=True)
    war.go("Fencer", "1010 1009")
    war.do("wp", "checkpoint")
    assert not war.question("nato").fields


def test_an_alert_over_a_base_that_is_passed_keeps_its_guns_silent():
    """[15.7, 16.4.3.3]"""
    war = over_a_base("yes")
    war.set("Home", aa=3)
    war.go("Fencer", "1010 1009")
    assert war.attacks() == [("Eagle", "Fencer"), ("Hornet", "Fencer"), ("Phantom", "Fencer")]


@pytest.mark.parametrize(("dice", "hits"), [([3, MISS], 1), ([4], 0)])
def test_a_site_that_is_out_of_supply_fires_at_half(dice, hits):
    """[8.2]"""
    war = AirWar("nato Radar adn hex=1012")
    war.set("Radar", supply="out")
    war.launch("Fitter")
    war.fly("Fitter", "1016", dice=dice)
    assert war["Fitter"].hits == hits


@pytest.mark.parametrize("is_rolled_for", [False, True])
def test_blind_a_lucky_try_in_a_full_sector_does_not_make_its_detection_late(is_rolled_for):
    """[15.7.1, 16.8]"""
    war = AirWar(ATAF, mode="blind")
    war.launch("Fitter", at="1018")
    if is_rolled_for:
        war.spot("Fitter")
    war.run(lambda t: adn_watches.run(t, war.marker("Fitter").id))
    assert war.marker("Fitter").seen and not war.marker("Fitter").detected_in


@pytest.mark.parametrize(("alert", "attacks"), [([], ["Home", "Fitter"]), (["Warthog"], ["Fitter"])])
def test_with_no_hexes_an_alert_keeps_the_guns_silent_too(alert, attacks):
    """[15.7]"""
    war = AirWar(forces=re.sub(r" hex=\d+", "", FORCES))
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Home")
    war.answer("nato", alert=alert, dice=[MISS] * len(attacks))
    assert [firer for firer, _ in war.attacks()] == attacks
