import random

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.strike.orders.standing_orders import Order
from tests.support.air import AirWar
from tests.support.bot import fill, play_on

RADAR = "nato Radar adn hex=1012"
UNARMED = "nato HQ ground aa=0\nnato Tanks ground aa=0\nnato Home base aa=0"


def go(war, unit, path, **more):
    war.do(war[unit].side, "move-path", marker=war.marker(unit).id, path=path, stop=False, **more)


def settle(war):
    while question := war.question("umpire"):
        war.answer(question.side)


def test_an_undetected_flight_out_and_back_tells_the_enemy_nothing():
    war = AirWar(RADAR, mode="blind")
    before = war.view("nato").seq, war.view("table").seq
    war.launch("Fencer", escort=["Fulcrum"])
    go(war, "Fencer", "1024")
    war.do("wp", "land")
    assert not war["Fencer"].marker
    assert (war.view("nato").seq, war.view("table").seq) == before


def test_being_detected_is_no_news_to_the_mission():
    war = AirWar(f"{UNARMED}\nnato Eagle air mode=offensive\nnato Hornet air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    go(war, "Fencer", "1015")
    assert war.knows("nato", "Fencer")
    assert "NATO" not in war.last("wp")
    assert not war.view("wp").lookup(war["Fencer"].id).detected


@pytest.mark.parametrize(("path", "is_fired_on"), [("1015", False), ("1014", True)])
def test_guns_in_the_target_hex_wait_only_for_a_mission_that_stops_there(path, is_fired_on):
    war = AirWar(
        "nato Tanks ground aa=3 hex=1015\nnato Eagle air mode=offensive\nnato Hornet air mode=offensive", mode="blind"
    )
    war.launch("Fencer", seen=True)
    marker = war.marker("Fencer")
    war.run(lambda t: t.change(marker, hex="1016", target="1015"))
    go(war, "Fencer", path)
    assert ("Tanks: AA" in war.log("wp")) == is_fired_on


@pytest.mark.parametrize("then", ["strike", "fly on", "land"])
def test_guns_fire_once_at_a_mission_that_stops_over_them_with_close_air_defense_if_it_strikes(then):
    """The unit that is struck has its modifier [15.7.4], though the mission named no target at its launch."""
    war = AirWar(
        "nato Tanks ground aa=3 hex=1015 nation=US\nnato Eagle air mode=offensive\nnato Hornet air mode=offensive",
        mode="blind",
    )
    war.launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    go(war, "Fencer", "1015")
    if then == "strike":
        war.do("wp", "strike", target="Tanks")
    elif then == "fly on":
        go(war, "Fencer", "1014")
    if then != "fly on":
        war.do("wp", "land")
    assert [war.log("wp").count(text) for text in ("Tanks: AA", "close air")] == [1, then == "strike"]


def test_a_cap_meets_a_contact_by_standing_order_and_only_once():
    war = AirWar(f"{UNARMED}\nnato Hornet air mode=offensive", flying="", mode="blind")
    war.do("nato", "place-cap", unit="Eagle", hex="1019")
    war.go_to("initiative-1").launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    go(war, "Fencer", "1024")
    assert "Eagle at" not in war.log()
    go(war, "Fencer", "1021")
    assert war.log("wp").count("Eagle at Fencer: AA") == 1
    assert war.marker("Eagle").hex == "1019"
    assert "Eagle" not in war.log("table")


def test_interceptors_fly_two_hexes_for_two_and_go_home_after_the_fight():
    war = AirWar(f"{UNARMED}\nnato Eagle air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    go(war, "Fencer", "1021")
    assert not war["Hornet"].marker
    go(war, "Fencer", "1018")
    assert (war.marker("Hornet").hex, war["Hornet"].sorties) == ("1012", 2)
    go(war, "Fencer", "1012")
    assert "is attacked in 1014" in war.log("wp")
    assert not war["Hornet"].marker


def test_interceptors_turn_back_when_their_target_lands():
    war = AirWar(f"{UNARMED}\nnato Eagle air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    go(war, "Fencer", "1020")
    assert war["Hornet"].marker
    war.do("wp", "land")
    assert not war["Hornet"].marker
    assert "Hornet at" not in war.log()


def test_a_strike_flies_to_its_target_and_the_guns_there_fire_once():
    war = AirWar("nato Eagle air mode=offensive\nnato Hornet air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    war.do("wp", "strike", target="HQ")
    settle(war)
    assert war.marker("Fencer").hex == "1018"
    assert [war.log("wp").count(text) for text in ("Tanks: AA", "HQ: AA", "close air", "strike scores")] == [1] * 4


def test_a_mission_that_aborts_turns_for_home():
    war = AirWar("nato Tanks ground aa=11\nwp Fitter air ecm=0 capacity=9\nnato Home base hex=1001", mode="blind")
    war.launch("Fitter", seen=True)
    go(war, "Fitter", "1015")
    assert (war["Fitter"].marker, war["Fitter"].lost) == ("", False)
    assert "HQ: AA" not in war.log()


def test_aircraft_that_run_out_of_mp_are_lost():
    war = AirWar("wp Fitter air ma=10", mode="blind")
    war.launch("Fitter")
    with pytest.raises(Refusal, match="cannot get back to Drewitz"):
        go(war, "Fitter", "1036")
    go(war, "Fitter", "1036", anyway=True)
    war.do("wp", "land")
    assert war["Fitter"].lost


def test_a_blind_raid_needs_its_form_up_hex_and_recovers_there():
    war = AirWar(flying="nato", mode="blind")
    with pytest.raises(Refusal, match="form-up hex"):
        war.launch("Warthog", "Jaguar")
    war.launch("Warthog", "Jaguar", form_up="1008")
    go(war, "Jaguar", "1008")
    go(war, "Warthog", "1008 1001")
    assert war.marker("Jaguar").hex == "1001"
    war.do("nato", "land")
    assert [(war[name].marker, war[name].base) for name in ("Warthog", "Jaguar")] == [
        ("", war["Home"].id),
        ("", war["Spare"].id),
    ]


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_no_mission_outlasts_its_segment_whatever_is_played(mode):
    options = dict.fromkeys(("advanced", "doctrine", "friendly_fire", "hidden_damage", "aces", "jamming"), True)
    war, rng = AirWar(RADAR, mode=mode, **options), random.Random(3)
    # What the bot happens to play changes with every new action, so it is handed two missions in the air.
    war.launch("Fitter")
    war.do("wp", "strike", target="Tanks")
    settle(war)
    war.launch("Fencer", escort=["Fulcrum"], seen=True)
    assert list(play_on(war, rng, 250))
    # The bot may have brought on DEFCON 1.
    war.run(lambda t: t.change(t.one(Turn), over=False))
    while war.question("umpire") or war.view().one(Turn).phase != "end":
        if question := war.question("nato") or war.question("wp"):
            war.answer(question.side, **fill(lambda _, asked=question: asked.fields, rng))
        else:
            war.do("umpire", "next-phase")
    aircraft = [unit for unit in war.view().things.by_id.values() if unit.kind == "unit" and unit.is_air]
    assert not [unit.name for unit in aircraft if unit.marker and unit.role != "transport" and unit.task != "jam"]
    assert all(unit.sorties >= 0 for unit in aircraft)


@pytest.mark.parametrize("ordered", [True, False])
def test_aircraft_intercept_a_moving_ship_only_on_orders(ordered):
    ship = "nato Frigate surface hex=2030 capacity=20\nwp Fencer air mode=interception"
    war = AirWar(ship, flying="nato", mode="blind")
    if ordered:
        war.run(lambda t: t.add(Order(side="wp", name="hunt")))
    war.spot("Frigate")
    go(war, "Frigate", "2033", anyway=True)
    assert war.log("nato").count("Fencer: AS 5") == ordered
    assert (war["Fencer"].marker, war["Fencer"].sorties, war.marker("Frigate").hex) == ("", 2 - ordered, "2033")


def ordered_to_ask(reaction, more="", **options):
    """No fighter of NATO's intercepts, and no gun is in the way."""
    idle = "nato Eagle air mode=offensive\nnato Hornet air mode=offensive\nwp Fencer air ecm=20"
    war = AirWar(f"{UNARMED}\n{idle}\n{more}", mode="blind", **options)
    war.run(lambda t: t.add(Order(side="nato", name=reaction, answer="ask")))
    war.launch("Fencer", seen=True)
    return war


@pytest.mark.parametrize("units", [[], ["Radar"]])
def test_a_sector_asks_once_for_each_entry(units):
    war = ordered_to_ask("anti-air", RADAR)
    for entries, path in enumerate(("1016", "1020 1017"), 1):
        go(war, "Fencer", path)
        assert war.marker("Fencer").hex == "1018"
        war.answer("nato", units=units)
        assert not war.question("nato")
        assert war.log("wp").count("Radar: AA 5") == entries * len(units)


@pytest.mark.parametrize(("checkpoints", "field"), [(False, "units"), (True, "units_1")])
@pytest.mark.parametrize("units", [[], ["Jaguar"]])
def test_a_base_asks_about_alert(checkpoints, field, units):
    war = ordered_to_ask("alert", "wp Fencer air b=20", checkpoints=checkpoints)
    war.do("wp", "strike", target="Spare")
    assert "strike scores" not in war.log()
    war.answer("nato", **{field: units})
    settle(war)
    assert war["Spare"].hits
    assert (bool(war["Jaguar"].hits), war["Jaguar"].marker) == (not units, "")


@pytest.mark.parametrize("detected", [True, False])
def test_a_ship_near_a_target_keeps_to_its_orders_and_so_learns_nothing(detected):
    war = ordered_to_ask("alert", "nato Frigate surface hex=1120 aa=4 aa_range=2 capacity=3")
    if detected:
        war.spot("Frigate")
    war.do("wp", "strike", target="Tanks")
    assert "Tanks: AA" in war.log()
    assert "Frigate: AA" not in war.log()
