"""The defender gets each reaction that the book gives it, however quickly the attacker taps."""

from unittest import mock

import pytest

from referee.engine.play import table
from referee.rules.red_strike.norway import Feba
from tests.support.air import B52S, MISS, RADAR, SEEN, UNSEEN, AirWar, on_patrol
from tests.support.fleets import position

HIT = 1
"""With an ECM die of 10, it scores on the practice track at any rating."""
NO_ESCAPE = 10


def detected(more="", at="1016", **options):
    """Fencer is on a strike, and detected. NATO has not had its say."""
    war = AirWar(more, **options)
    war.launch("Fencer", at=at)
    war.spot("Fencer")
    return war


def turn_back(war):
    """Eagle takes off from the question, is not detected, and hits Fencer."""
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE])
    assert war["Fencer"].hits


def test_a_detected_raid_may_be_intercepted_before_it_bombs_a_ground_unit():
    war = detected()
    war.do("wp", "strike", target="HQ", dice=[])
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE, MISS])
    assert war["Fencer"].aborted
    assert war["HQ"].hits == 0


def test_a_raid_that_is_seen_only_when_it_bombs_may_be_intercepted_before_it_lands():
    """[16.4.3.5]: bombs, then guns, and lastly interceptors."""
    war = AirWar()
    war.launch("Fencer")
    war.do("wp", "strike", target="Spare", dice=[MISS, MISS])
    war.do("wp", "land", dice=[])
    assert war["Fencer"].marker
    turn_back(war)
    assert not war["Fencer"].marker


def test_done_does_not_bring_a_detected_raid_home_past_the_fighters():
    war = detected()
    war.do("wp", "next-phase")
    turn_back(war)


def test_a_raid_that_was_let_pass_strikes_and_lands_with_no_second_question():
    war = detected()
    war.do("wp", "strike", target="HQ")
    war.answer("nato", dice=[MISS, MISS])
    war.do("wp", "land", dice=[])
    assert not war["Fencer"].marker


@pytest.mark.parametrize("action", ["move-marker", "strike", "land"])
def test_guns_fire_in_the_hex_that_a_raid_is_leaving(action):
    """[15.7.3]. Tanks, in 1020, has AA 2: a 1 is box 1, which is a hit."""
    war = detected(at="1020")
    war.do("wp", action, dice=[], **{"move-marker": {"hex": "1016"}, "strike": {"target": "HQ"}}.get(action, {}))
    war.answer("nato", dice=[HIT, NO_ESCAPE])
    assert (war["Fencer"].hits, war["HQ"].hits) == (1, 0)


def test_a_cap_may_meet_a_raid_that_is_leaving_its_reach():
    war = AirWar(flying="")
    war.do("nato", "place-cap", unit="Eagle", hex="1012")
    war.go_to("initiative-1").launch("Fencer", seen=True, at="1015")
    war.fly("Fencer", "1025")
    assert war.marker("Fencer").hex == "1015"
    war.answer("nato", units=["Eagle"], dice=[MISS, HIT, NO_ESCAPE])
    assert war["Fencer"].aborted


def test_the_tries_that_are_due_where_a_raid_stopped_are_made_before_it_flies_on():
    """It is detected before the target hex, so the guns fire first [15.7.1]."""
    war = AirWar("nato Sentry ewda hex=1001")
    war.launch("Fencer")
    war.fly("Fencer", "1005")
    war.do("wp", "strike", target="HQ", dice=[1])
    war.answer("nato", dice=[HIT, NO_ESCAPE])
    assert (war["Fencer"].aborted, war["HQ"].hits) == (True, 0)


def test_a_bomber_that_is_turned_back_fires_no_missile():
    war = detected("wp Fencer air missile=AS-4\nnato Cedar surface role=convoy hex=1008")
    war.spot("Cedar")
    war.do("wp", "missile-strike", target="Cedar", dice=[])
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE])
    assert (war["Fencer"].aborted, war["Cedar"].hits) == (True, 0)


def test_a_minelayer_that_is_turned_back_lays_nothing():
    war = detected("wp Fencer air mines=lay")
    war.do("wp", "mines", zone="North Sea", dice=[])
    turn_back(war)
    assert not war.knows("wp", "North Sea")


def test_interceptors_may_stop_an_attack_on_an_ewda():
    """[16.4.3.1]"""
    war = AirWar("nato Sentry ewda hex=1014")
    war.launch(escort=["Fulcrum"])
    war.spot("Fulcrum")
    war.do("wp", "air-attack", target="Sentry", dice=[])
    war.answer("nato", units=["Eagle"])
    war.answer("nato", outcome="fight", dice=[MISS, HIT, NO_ESCAPE, MISS])
    assert war["Fulcrum"].hits and not war["Sentry"].lost


def test_the_question_is_put_whether_or_not_there_are_fighters_to_send():
    ready, grounded = detected(), detected("nato Eagle air mode=offensive\nnato Hornet air mode=offensive")
    for war in (ready, grounded):
        war.do("wp", "strike", target="HQ", dice=[])
    assert ready.question("nato") and grounded.question("nato")
    assert ready.log("wp") == grounded.log("wp")


def test_blind_guns_that_waited_for_a_strike_fire_before_a_missile_is():
    more = "wp Fencer air missile=AS-4\nnato Cedar surface role=convoy hex=1008"
    war = detected(more, at="1020", mode="blind")
    war.spot("Cedar")
    war.do("wp", "missile-strike", target="Cedar", dice=[HIT, NO_ESCAPE])
    assert (war["Fencer"].hits, war["Cedar"].hits) == (1, 0)


def alertable(war):
    fields = {field.name: field for field in war.question("nato").fields}
    return [war.view("nato").lookup(id).name for id, _ in fields["alert"].choices] if "alert" in fields else []


def test_aircraft_that_have_not_flown_in_this_stage_go_up_on_alert_as_a_mission_passes_over():
    """[11.2, 16.4.3.3]"""
    war = AirWar()
    war.set("Hornet", flown=True)
    war.launch("Fitter", seen=True, at="1010")
    war.fly("Fitter", "1008")
    assert "Eagle" in alertable(war) and "Hornet" not in alertable(war)
    war.answer("nato", alert=["Eagle"], guns=[], dice=[SEEN, MISS])
    assert (war["Eagle"].marker, war["Eagle"].sorties, war.attacks()) == ("", 2, [("Eagle", "Fitter")])


def test_a_base_that_sees_a_strike_only_overhead_puts_nothing_up_before_the_bombs():
    """[16.4.3.3, 16.4.3.5]"""
    war = AirWar("nato Guard ground role=infantry hex=1010 strength=2")
    war.launch("Fitter")
    war.do("wp", "strike", target="Home", dice=[SEEN])
    assert not any(field.choices for field in war.question("nato").fields)


def test_laying_mines_earns_the_enemy_another_try_in_a_blind_game():
    """[13.2]"""
    chart = "area: 0101-2020; sea: 0101-2020; clear: 1010; zone North Sea: 0101-2020"
    forces = ("wp Field base 1010", "wp Badger air mines=lay base=Field mode=offensive", "nato Sentry ewda 1001")
    play = position(*forces, chart=chart, mode="blind", initiative="wp")
    play.do("wp", "launch", strike=["Badger"], dice=[UNSEEN])
    play.do("wp", "move-path", marker=play["Badger"].marker, path="1009", dice=[], anyway=True)
    play.do("wp", "mines", dice=[SEEN])
    assert play["Badger"].detected


@pytest.mark.parametrize(("action", "fields"), [("land", {}), ("air-attack", {"target": "Sentry"})])
def test_a_base_with_no_guns_is_asked_about_alert_whatever_the_mission_does_over_it(action, fields):
    """[16.4.3.3]"""
    war = AirWar("nato Home base aa=0\nnato Sentry ewda model=E-2 hex=1010")
    war.launch(escort=["Fulcrum"], seen=True, at="1010")
    war.do("wp", action, **fields)
    assert "Eagle" in alertable(war)


def test_a_base_decides_on_alert_before_the_bombs_and_not_again():
    """[16.4.3.3]"""
    war = AirWar("nato Home base aa=0")
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Home")
    war.answer("nato", dice=[MISS, MISS])
    war.fly("Fitter", "1011")
    assert not war.question("nato")


def test_every_base_and_detected_carrier_in_the_hex_may_go_on_alert():
    """[16.4.3.3, 17.1.1]"""
    war = AirWar("nato Nimitz surface role=carrier hex=1010 capacity=6 deck=3\nnato Hornet air base=Nimitz")
    war.spot("Nimitz")
    war.launch("Fitter", seen=True, at="1010")
    war.fly("Fitter", "1008")
    war.answer("nato", alert=["Eagle"], alert_2=["Hornet"], guns=[])
    assert [(war[name].marker, war[name].sorties) for name in ("Eagle", "Hornet")] == [("", 2), ("", 2)]


@pytest.mark.parametrize("by_strike", [False, True])
def test_guns_are_offered_again_when_a_mission_comes_back_into_their_hex(by_strike):
    """[15.7.3, 16.4]"""
    war = detected()
    war.set("Fencer", intercepted=True)
    war.fly("Fencer", "1018")
    if by_strike:
        war.do("wp", "strike", purpose="interdiction", hex="1016")
        war.answer("nato", guns=["HQ"], dice=[MISS, MISS])
    else:
        war.fly("Fencer", "1016")
        war.answer("nato", guns=["HQ"], dice=[MISS])
    war.fly("Fencer", "1018")
    war.fly("Fencer", "1025")
    war.answer("nato", guns=["HQ"], dice=[MISS])
    assert war.attacks().count(("HQ", "Fencer")) == 2


def test_in_a_blind_game_guns_fire_on_the_way_out_and_on_the_way_back():
    """[16.4]"""
    war = detected("nato HQ ground aa=1\nwp Fencer air ecm=20", at="1019", mode="blind")
    war.set("Eagle", mode="parked")
    war.set("Hornet", mode="parked")
    war.go("Fencer", "1018 1017")
    war.go("Fencer", "1018 1019")
    assert war.attacks().count(("HQ", "Fencer")) == 2


def test_a_mission_that_was_detected_over_a_base_alerts_it_when_it_comes_back():
    """[15.7.1, 16.4.3.3]"""
    war = detected("nato Home base aa=0", at="1010")
    war.fly("Fencer", "1008")
    war.fly("Fencer", "1010")
    war.fly("Fencer", "1012")
    war.answer("nato", alert=["Warthog"], dice=[])
    assert war["Warthog"].sorties == 2


def test_guns_fire_first_at_a_strike_that_comes_back_to_where_it_was_detected():
    """[15.7.1]"""
    war = detected(at="1018")
    war.set("Fencer", intercepted=True)
    war.fly("Fencer", "1016")
    war.answer("nato", guns=[])
    war.do("wp", "strike", target="HQ", dice=[HIT, NO_ESCAPE])
    assert war.attacks() == [("HQ", "Fencer")]


def over_e20(**options):
    war = AirWar(B52S, "nato", **options)
    war.launch("379th", entry="E19", seen=True)
    return war


def test_a_strategic_hex_is_offered_its_fire_before_a_mission_leaves_it():
    """[15.7, 26.1]"""
    war = over_e20()
    war.fly("379th", "E20")
    war.fly("379th", "E21")
    war.answer("wp", dice=[MISS])
    assert war.attacks() == [("Hex E20", "379th")]


def worst_dice():
    """Nobody detects anything, or hits it."""
    return mock.patch.object(table, "derive_roll", lambda secret, die, stream, count: die.read(die.sides))


def with_limited_radar(more, **options):
    war = AirWar(f"{RADAR}\n{more}", **options)
    war.set("Radar", hits=3)
    return war


@pytest.mark.parametrize(("mode", "guns"), [("table", ["Radar"]), ("blind", ["Radar", "HQ"])])
def test_aircraft_that_a_missile_gives_away_are_fired_at(mode, guns):
    """[13.2, 15.7.2, 16.8]. At a table the HQ's owner decides."""
    war = with_limited_radar("wp Fencer air missile=AS-17\nnato HQ ground hex=1015", mode=mode)
    war.launch("Fencer", at="1015")
    with worst_dice():
        war.do("wp", "missile-strike", target="Radar")
    assert war.attacks() == [(gun, "Fencer") for gun in guns]


@pytest.mark.parametrize(("mode", "guns"), [("table", ["Radar"]), ("blind", ["Radar", "HQ"])])
def test_a_sweep_that_its_attack_gives_away_is_fired_at(mode, guns):
    """[13.2, 15.7.2, 16.8]"""
    war = with_limited_radar("nato Sentry ewda hex=1018", mode=mode)
    war.launch(escort=["Fulcrum"], at="1018")
    with worst_dice():
        war.do("wp", "air-attack", target="Sentry")
    assert war.attacks() == [("Fulcrum", "Sentry"), *((gun, "Fulcrum") for gun in guns)]


def test_bombers_that_show_themselves_over_the_feba_are_fired_at():
    """[15.7.2, 16.8]"""
    war = AirWar("wp Drewitz base hex=P26\nnato Radar adn hex=P24", advanced=True)
    war.set("Radar", hex=war.view().one(Feba).hex)
    war.launch("Fitter")
    with worst_dice():
        war.do("wp", "strike-feba")
    assert "NATO fires at" in war.log("wp")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_limited_sector_fires_at_a_cap_that_its_missiles_give_away(mode):
    """[16.4.3.6, 16.8]"""
    war = on_patrol("wp Radar adn hex=1022", mode=mode)
    war.set("Radar", hits=3)
    war.launch("Fitter", seen=True, at="1020")
    with worst_dice():
        war.do("nato", "intercept", units=["Eagle"], bvr=1)
    assert war.attacks()[:2] == [("Eagle", "Fitter"), ("Radar", "Eagle")]


def test_guns_fire_at_interceptors_where_their_missiles_give_them_away():
    """[13.2, 15.7.3]"""
    war = AirWar("wp Guards ground hex=1012 aa=3", mode="blind")
    war.launch("Fitter", seen=True, at="1012")
    with worst_dice():
        war.do("nato", "intercept", units=["Eagle"], bvr=2)
        war.go("Fitter", "1013 1014")
    assert ("Guards", "Eagle") in war.attacks()


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("may_fire", [True, False])
def test_guns_under_their_own_aircraft_fire_at_a_cap_only_with_friendly_fire(mode, may_fire):
    """[15.7, 16.4.3.6, 30.5]"""
    war = on_patrol("wp Guards ground hex=1019 aa=3", mode=mode, friendly_fire=may_fire)
    war.launch("Fitter", seen=True, at="1019")
    with worst_dice():
        war.do("nato", "intercept", units=["Eagle"])
        war.settle()
    assert (("Guards", "Eagle") in war.attacks()) == may_fire


def test_a_ship_fires_at_a_strategic_cap_in_the_hex_that_it_fires_from():
    """[16.4.3.6, 16.5.1]"""
    forces = """
        nato Home base hex=F10 nation=US
        nato Tomcat air model=F-14 role=fighter base=Home aa=8 ecm=5 capacity=3
        wp Drewitz base hex=F14
        wp Fitter air role=strike base=Drewitz b=5 ecm=2 capacity=3
        wp Kirov surface hex=F11 aa=4 capacity=4
    """
    war = AirWar(forces=forces, box={("bvr", "F-14", "10"): 4})
    war.spot("Kirov")
    war.launch("Fitter", seen=True, at="F12")
    with worst_dice():
        war.do("nato", "intercept", units=["Tomcat"], bvr=10)
    assert war.attacks() == [("Tomcat", "Fitter"), ("Kirov", "Tomcat")]


@pytest.mark.parametrize("guns", [[], ["HQ"]])
def test_a_target_under_its_own_aircraft_need_not_risk_friendly_fire(guns):
    """[15.7, 30.5]"""
    war = on_patrol(hex="1018", friendly_fire=True, solo=True)
    war.launch("Fitter", seen=True, at="1018")
    with worst_dice():
        war.do("wp", "strike", target="HQ")
        war.answer("nato", units=guns)
    assert war.attacks() == [*((gun, "Fitter") for gun in guns), ("Fitter", "HQ")]


@pytest.mark.parametrize("is_found_there", [False, True])
def test_blind_the_fighters_of_a_surprised_base_intercept_after_the_bombs_and_the_guns(is_found_there):
    """[16.4.3.5]"""
    war = AirWar("nato Hornet air mode=offensive", mode="blind")
    war.launch("Fencer", at="1010")
    if is_found_there:
        war.spot("Fencer")
    with worst_dice():
        war.do("wp", "strike", target="Home")
    assert war.attacks()[-1] == ("Eagle", "Fencer")
    assert ("Home", "Fencer") in war.attacks()


def test_blind_a_cap_meets_a_strike_in_the_hex_where_its_bombs_give_it_away():
    """[13.2, 16.4.3.6]"""
    war = on_patrol(mode="blind")
    war.launch("Fencer", at="1020")
    with worst_dice():
        war.do("wp", "strike", target="Tanks")
    assert war.attacks()[-1] == ("Eagle", "Fencer")
