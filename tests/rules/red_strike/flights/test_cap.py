import pytest

from referee.engine.errors import Refusal
from tests.support.air import MISS, SEEN, UNARMED, AirWar, on_patrol


def test_cap_costs_and_limits():
    war = AirWar("wp Radar adn hex=1024", flying="")
    for hex, why in (("1021", "the most is 10"), ("1019", "within range of Radar")):
        with pytest.raises(Refusal, match=why):
            war.do("nato", "place-cap", unit="Eagle", hex=hex)
    war.do("nato", "place-cap", unit="Eagle", hex="1018")
    with pytest.raises(Refusal, match="already a CAP"):
        war.do("nato", "place-cap", unit="Hornet", hex="1018")
    war.do("wp", "place-cap", unit="Flogger", hex="1030")
    assert (war.points("nato"), war.points("wp")) == (494, 491)


def test_a_cap_reaches_four_hexes_once_a_mission_and_never_aborts():
    war = on_patrol()
    war.launch("Fencer", escort=["Fulcrum"], seen=True, at="1021")
    with pytest.raises(Refusal, match="more than 4 hexes"):
        war.do("nato", "intercept", units=["Eagle"])
    war.fly("Fencer", "1020")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS, 7, MISS])
    eagle = war["Eagle"]
    assert (eagle.hits, eagle.aborted, eagle.sorties, war.marker("Eagle").hex) == (1, False, 3, "1016")
    with pytest.raises(Refusal, match="once already"):
        war.do("nato", "intercept", units=["Eagle"])
    war.do("wp", "land")
    war.answer("nato", guns=[])
    war.launch("Fitter", seen=True, at="1017")
    war.do("nato", "intercept", units=["Eagle"], dice=[MISS])
    assert war.knows("wp", "Eagle")
    assert not war.go_to("end").knows("wp", "Eagle")


@pytest.mark.parametrize(("hex", "asked"), [("C12", False), ("C13", True)])
def test_strategic_cap_reaches_two_hexes_from_a_us_base(hex, asked):
    war = AirWar("nato Home base hex=C10")
    war.launch("Fitter", seen=True, at=hex)
    war.do("nato", "intercept", units=["Eagle"])
    assert (bool(war.question("nato")), war["Eagle"].sorties) == (asked, 2)


def test_a_carriers_cap_may_intercept_an_air_naval_interception():
    fleet = "nato Nimitz surface role=carrier hex=1016 aa=4 ecm=1 capacity=6\nnato Eagle air model=F-14 base=Nimitz"
    war = on_patrol(f"{fleet}\nwp Fencer air mode=interception", hex="1014").go_to("reaction-1")
    assert war.points("nato") == 500
    war.spot("Nimitz")
    war.set("Nimitz", sailed="reaction-1")
    war.do("wp", "intercept-ship", units=["Fencer"])
    war.spot("Fencer")
    war.fly("Fencer", "1017")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    war.do("wp", "strike", dice=[])
    war.answer("nato", dice=[5, MISS, 4, MISS])
    assert (war["Nimitz"].hits, war["Fencer"].hits) == (1, 1)


def test_last_turns_cap_is_placed_again_at_the_same_cost():
    war = on_patrol().go_to("assignment", 2)
    before = war.points("nato")
    assert not war["Eagle"].marker
    war.do("nato", "repeat-cap")
    assert (war.marker("Eagle").hex, war.marker("Eagle").mission) == ("1016", "cap")
    assert war.points("nato") == before - 6
    assert war.fields("nato", "repeat-cap") is None


def test_no_cap_is_repeated_by_a_unit_with_hits_or_after_a_turn_without_one():
    war = on_patrol().go_to("assignment", 2)
    assert war.fields("wp", "repeat-cap") is None
    war.set("Eagle", hits=1)
    assert war.fields("nato", "repeat-cap") is None
    war.set("Eagle", hits=0)
    assert war.fields("nato", "repeat-cap")
    assert war.go_to("assignment", 3).fields("nato", "repeat-cap") is None


def test_a_cap_is_repeated_only_in_the_unit_assignment_phase():
    war = on_patrol().go_to("initiative-1", 2)
    with pytest.raises(Refusal) as refused:
        war.do("nato", "repeat-cap")
    assert (refused.value.rule, war["Eagle"].marker) == ("16.4.3.6.2", "")


def test_a_cap_meets_a_contact_by_standing_order_and_only_once():
    war = AirWar(f"{UNARMED}\nnato Hornet air mode=offensive", flying="", mode="blind")
    war.do("nato", "place-cap", unit="Eagle", hex="1019")
    war.go_to("initiative-1").launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    war.go("Fencer", "1024")
    assert not war.attacks()
    war.go("Fencer", "1021")
    assert war.attacks() == [("Eagle", "Fencer")] * 2  # Beyond visual range, and then in the hex.
    assert "16.5" in war.cited("wp")
    assert war.marker("Eagle").hex == "1019"
    # Both sides have followed the combat, but neither the CAP's station nor the shot from afar is the table's to hear.
    assert war.log("table").count("Eagle against Fencer") == 1
    assert "1019" not in war.log("table")


@pytest.mark.parametrize(("more", "cost"), [({}, 6), ({"pursue": True}, 1)])
def test_strategic_cap_costs_as_much_as_any_other(more, cost):
    """[8.6]"""
    war = AirWar("nato Home base hex=C10")
    war.launch("Fitter", seen=True, at="C12")
    before = war.points("nato")
    war.do("nato", "intercept", units=["Eagle"], **more)
    assert before - war.points("nato") == cost


def test_a_second_cap_waits_until_the_mission_has_moved():
    """[16.4.3.6]"""
    war = AirWar(flying="")
    for unit, hex in (("Eagle", "1016"), ("Hornet", "1014")):
        war.do("nato", "place-cap", unit=unit, hex=hex)
    war.go_to("initiative-1").launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    with pytest.raises(Refusal, match="once they have moved"):
        war.do("nato", "intercept", units=["Hornet"])
    war.fly("Fitter", "1013")
    war.do("nato", "intercept", units=["Hornet"], dice=[SEEN, MISS])


def test_a_cap_from_another_sector_needs_an_ewda():
    """[26.2]"""
    war = on_patrol("nato Site adn hex=1016 sector=UK\nnato Home base sector=France", advanced=True)
    war.launch("Fitter", seen=True, at="1015")
    with pytest.raises(Refusal, match="based in UK"):
        war.do("nato", "intercept", units=["Eagle"])


def test_a_cap_meets_a_unit_again_on_its_next_mission():
    """[16.4.3.6]"""
    war = on_patrol("wp Hind helicopter base=Guards b=5 ecm=2 capacity=2", hex="1018")
    war.spot("Eagle")
    war.launch("Hind", seen=True)
    war.do("nato", "intercept", units=["Eagle"], dice=[MISS])
    war.do("wp", "land")
    war.settle()
    war.fight_on_the_ground().launch("Hind", seen=True)
    war.do("nato", "intercept", units=["Eagle"], dice=[MISS])


def test_a_strategic_cap_goes_straight_to_a_ship_and_back_and_meets_no_fighters():
    """[16.4.3.6, 16.4.3.6.1]"""
    war = AirWar("nato Home base hex=F15\nnato Hornet air as=5\nwp Kirov surface hex=F17 capacity=4")
    war.spot("Kirov")
    points = war.points("nato")
    war.do("nato", "intercept-ship", units=["Hornet"], target="Kirov", as_cap=True, anyway=True)
    assert (war.attacks(), war.question("wp")) == ([("Hornet", "Kirov")], None)
    assert (war["Hornet"].marker, war["Hornet"].sorties, war.points("nato")) == ("", 2, points - 6)


def test_a_base_puts_up_no_more_cap_than_its_capacity():
    """[16.1]. Both fighters have kept last turn's mode."""
    war = AirWar(flying="")
    war.set("Home", hits=5)
    war.do("nato", "place-cap", unit="Eagle", hex="1016")
    with pytest.raises(Refusal, match="capacity"):
        war.do("nato", "place-cap", unit="Hornet", hex="1014")


def test_a_cap_waits_while_fighters_give_chase():
    """[16.4.3.6]"""
    war = on_patrol(UNARMED, hex="1014", mode="blind")
    war.launch("Fencer", seen=True)
    war.go("Fencer", "1018")
    assert (bool(war["Hornet"].quarry), war.attacks()) == (True, [])


def _two_ships_in_reach():
    ships = "wp Kirov surface hex=1018 capacity=4\nwp Slava surface hex=1018 capacity=4"
    war = on_patrol(f"{ships}\nnato Eagle air as=5\nnato Hornet air as=5")
    war.spot("Kirov")
    for ship in ("Kirov", "Slava"):
        war.set(ship, sailed="initiative-1")
    return war


def test_a_cap_waits_while_other_aircraft_intercept_a_ship():
    """[16.4.3.6]"""
    war = _two_ships_in_reach()
    war.do("nato", "intercept-ship", units=["Hornet"], target="Kirov")
    with pytest.raises(Refusal, match="under way"):
        war.do("nato", "strike", mission=war.marker("Eagle").id, target="Kirov")


def test_a_cap_meets_a_stack_of_ships_once():
    """[16.4.3.6]"""
    war = _two_ships_in_reach()
    war.do("nato", "strike", target="Kirov")
    war.settle()
    war.set("Eagle", met="", met_in="")  # They have sailed on.
    with pytest.raises(Refusal, match="once already"):
        war.do("nato", "strike", target="Slava")


def test_a_strategic_cap_is_put_back_and_not_flown():
    """[16.4.3.6]"""
    war = AirWar("nato Home base hex=C10\nwp Kirov surface hex=C11 aa=9 capacity=4", mode="blind")
    war.launch("Fitter", seen=True, at="C12")
    war.set("Fitter", ecm=20)
    war.do("wp", "set-order", reaction="ship-anti-air", answer="yes")
    war.do("nato", "intercept", units=["Eagle"])
    assert (war.attacks(), war["Eagle"].marker) == ([("Eagle", "Fitter")], "")


def test_a_strategic_cap_that_is_hit_aborts():
    """[14.2]"""
    war = AirWar(
        "nato Home base hex=F15\nnato Hornet air as=5\nwp Kirov surface hex=F17 capacity=4\nwp Radar adn hex=F17"
    )
    war.spot("Kirov")
    war.do("nato", "intercept-ship", units=["Hornet"], target="Kirov", as_cap=True, anyway=True, dice=[SEEN, 4, MISS])
    assert (war["Hornet"].hits, war["Hornet"].marker) == (1, "")


def test_a_cap_leaves_a_ship_alone_until_it_moves():
    """[2.5, 9.1.1.1]"""
    war = _two_ships_in_reach()
    war.set("Kirov", sailed="")
    with pytest.raises(Refusal, match="not moving"):
        war.do("nato", "strike", target="Kirov")


def test_no_strategic_cap_goes_while_other_aircraft_intercept_a_ship():
    """[16.4.3.6]. The fighter gives chase instead, for 1 SP."""
    war = AirWar("nato Home base hex=C10\nnato Hornet air as=5\nwp Kirov surface hex=C14 capacity=4")
    war.spot("Kirov")
    war.set("Kirov", sailed="initiative-1")
    war.launch("Fitter", seen=True, at="C12")
    war.do("nato", "intercept-ship", units=["Hornet"], target="Kirov")
    points = war.points("nato")
    war.do("nato", "intercept", units=["Eagle"])
    assert (war.attacks(), war.points("nato")) == ([], points - 1)


def test_a_wp_strategic_cap_may_press_on_to_its_ship():
    """[30.2]"""
    forces = "wp Drewitz base hex=F16\nwp Fishbed air as=5\nnato Iowa surface hex=F17 capacity=4"
    war = AirWar(f"{forces}\nnato Radar adn hex=F17", "nato", doctrine=True)
    war.spot("Iowa")
    war.do("wp", "intercept-ship", units=["Fishbed"], target="Iowa", as_cap=True, anyway=True, dice=[SEEN, 5, MISS])
    war.answer("wp", units=["Fishbed"], dice=[MISS])
    assert (war.attacks()[-1], war["Fishbed"].marker) == (("Fishbed", "Iowa"), "")


def test_a_cap_that_goes_back_to_its_station_is_seen_coming_the_next_time():
    """[16.4.3.6.2]"""
    war = on_patrol()
    war.launch("Fencer", seen=True, at="1018")
    war.do("nato", "intercept", units=["Eagle"], dice=[MISS, MISS])
    patrol = war.marker("Eagle")
    assert (patrol.hex, patrol.seen, patrol.detected_in) == ("1016", True, "")


def test_a_cap_from_the_strategic_map_is_placed_within_ten_hexes():
    """[16.4.3.6.2, 22.1]"""
    war = AirWar("nato Home base hex=E16", flying="", box={("crossings", "E16", "Map edge hexes"): "1001"})
    with pytest.raises(Refusal, match="the most is 10"):
        war.do("nato", "place-cap", unit="Eagle", hex="1007")
    war.do("nato", "place-cap", unit="Eagle", hex="1006")


def test_a_holding_box_is_too_far_from_any_ao_hex():
    """[16.4.3.6.2, 26.1]"""
    war = AirWar("wp East base role=holding-box\nwp Bear air model=Tu-142 base=East ss=6 capacity=3", flying="")
    with pytest.raises(Refusal, match="holding box"):
        war.do("wp", "place-cap", unit="Bear", hex="1030")


def test_the_log_offers_no_interception_of_a_strategic_cap():
    """[16.4.3.6]"""
    war = AirWar("nato Home base hex=F15\nnato Eagle air aa=7\nwp Drewitz base hex=F18\nwp Fencer air b=5")
    war.launch("Fencer", seen=True, at="F16")
    war.do("nato", "intercept", units=["Eagle"], dice=[MISS, MISS])
    assert "WP may fire before" in war.log("wp") and "WP may intercept" not in war.log("wp")
