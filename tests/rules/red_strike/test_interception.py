import pytest

from referee.engine.errors import Refusal
from tests.support.air import MISS, AirWar

SEEN, UNSEEN = 1, MISS


def on_patrol(more="", hex="1016", **options):
    war = AirWar(more, flying="", **options)
    war.do("nato", "place-cap", unit="Eagle", hex=hex)
    return war.go_to("initiative-1")


def test_a_detected_interceptor_and_the_escort_fire_at_once():
    war = AirWar()
    war.launch("Fencer", escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[SEEN, 8, 6, 7, 5])
    assert "Eagle at Fulcrum: AA 8, rolled 8: box 0. [16.5]\nECM 6" in war.log("wp")
    assert [war[name].hits for name in ("Fulcrum", "Eagle", "Fencer")] == [1, 1, 0]
    assert (war["Eagle"].marker, war["Fencer"].aborted) == ("", False)


def test_an_undetected_interceptor_fires_first_and_its_hits_weaken_the_reply():
    war = AirWar()
    war.launch(escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[UNSEEN, 8, MISS, 7])
    assert "Fulcrum at Eagle: AA 6, rolled 7: a miss" in war.log()
    assert not war["Fulcrum"].marker


def test_only_surplus_interceptors_get_past_the_escort():
    war = AirWar()
    war.launch("Fencer", escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", "Hornet", dice=[SEEN])
    eagle, hornet = war["Eagle"].id, war["Hornet"].id
    war.answer("nato", dice=[], **{eagle: "Fencer", hornet: "Fencer"})
    assert "every escort" in war.question("nato").help
    war.answer("nato", dice=[8, MISS, MISS, MISS], **{eagle: "Fencer", hornet: "Fulcrum"})
    assert "Fulcrum at Hornet" in war.last()
    assert war["Fencer"].aborted


@pytest.mark.parametrize(("jettison", "shot"), [([], "half AA 3"), (["Falcon"], "AA 5")])
def test_a_multirole_unit_fights_at_half_or_gives_up_its_strike(jettison, shot):
    war = AirWar(flying="nato")
    war.launch("Falcon", seen=True, at="1025")
    war.intercept("wp", "Flogger", dice=[SEEN])
    war.answer("nato", jettison=jettison, dice=[MISS, MISS])
    assert f"Falcon at Flogger: {shot}," in war.last()
    assert (war.fields("nato", "strike") is None) == bool(jettison)


def test_a_multirole_unit_has_its_full_rating_after_bombing():
    war = AirWar(flying="nato")
    war.launch("Falcon", seen=True)
    war.do("nato", "strike", target="Guards", dice=[MISS])
    war.intercept("wp", "Flogger", dice=[SEEN, MISS, MISS])
    assert "Falcon at Flogger: AA 5," in war.last()


@pytest.mark.parametrize(("hex", "hits"), [("1005", 1), ("1004", 0)])
def test_an_e3a_helps_within_ten_hexes(hex, hits):
    war = AirWar(f"nato Sentry ewda model=E-3A hex={hex}")
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[SEEN, 9, MISS][: 2 + hits])
    assert war["Fitter"].hits == hits


def test_bvr_is_once_a_mission_and_the_interception_goes_on():
    war = AirWar()
    war.launch("Fitter", escort=["Fulcrum"], seen=True, at="1015")
    with pytest.raises(Refusal, match="reach 4"):
        war.do("nato", "intercept", units=["Eagle"], bvr=4)
    war.intercept("nato", "Eagle", bvr=3, dice=[5])
    assert war["Eagle"].bvr_spent
    assert "Eagle" not in war.log("wp")
    war.answer("nato", outcome="fight", dice=[SEEN, MISS, MISS])
    assert "Eagle at Fulcrum: AA 8" in war.last("wp")


def test_a_bvr_rating_is_asked_of_its_owner_alone():
    war = AirWar()
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Hornet"], bvr=2)
    war.answer("nato", **{"cell:2": 4})
    assert "F-18" not in war.log("wp")
    war.answer("nato", outcome="fight", dice=[4, MISS])
    assert war["Fitter"].hits == 1


def test_no_bvr_at_helicopters_which_take_cover():
    war = AirWar("wp Fitter helicopter", helicopter_cover=True)
    war.launch("Fitter", seen=True, at="1015")
    with pytest.raises(Refusal, match="against helicopters"):
        war.do("nato", "intercept", units=["Eagle"], bvr=1)
    war.intercept("nato", "Eagle", cover="woods", dice=[SEEN, 8, 3])
    assert war["Fitter"].hits == 0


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


def test_an_ace_is_made_by_scoring_unhurt_and_unmade_by_a_hit():
    war = on_patrol(aces=True)
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, 8, MISS])
    war.do("wp", "land")
    war.launch(escort=["Fulcrum"], seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"], dice=[9, MISS, 7, MISS])
    assert (war["Fulcrum"].hits, war["Eagle"].ace, war["Fulcrum"].ace) == (1, False, False)


def test_another_sector_intercepts_only_under_an_ewda_and_the_faster_start_ahead():
    sectors = "nato Site adn hex=1016 sector=UK\nnato Home base sector=France\nnato Sentry ewda model=E-3A hex=5050"
    war = AirWar(sectors, advanced=True)
    war.launch("Fitter", seen=True, at="1015")
    with pytest.raises(Refusal, match="based in UK"):
        war.do("nato", "intercept", units=["Eagle"])
    war.set("Sentry", hex="1012")
    war.do("nato", "intercept", units=["Eagle"])
    assert "first move 10 hexes" in war.question("nato").help


def test_one_hit_downs_an_ewda():
    war = AirWar("nato Sentry ewda model=E-2 hex=1015 ecm=3")
    war.launch(escort=["Fulcrum"], seen=True)
    war.do("wp", "air-attack", target="Sentry", dice=[7, 3])
    assert war["Sentry"].lost


def test_a_carriers_cap_may_intercept_an_air_naval_interception():
    fleet = "nato Nimitz surface role=carrier hex=1016 aa=4 ecm=1 capacity=6\nnato Eagle air base=Nimitz"
    war = on_patrol(f"{fleet}\nwp Fencer air mode=interception", hex="1014").go_to("reaction-1")
    assert war.points("nato") == 500
    war.spot("Nimitz")
    war.do("wp", "intercept-ship", units=["Fencer"])
    war.spot("Fencer")
    war.fly("Fencer", "1017")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    war.do("wp", "strike", dice=[])
    war.answer("nato", dice=[5, MISS, 4, MISS])
    assert (war["Nimitz"].hits, war["Fencer"].hits) == (1, 1)


def test_one_interception_at_a_time_and_a_cap_keeps_a_corrected_station():
    war = on_patrol()
    war.do("nato", "place", unit="Eagle", hex="1019")
    war.launch("Fitter", seen=True, at="1023")
    war.do("nato", "intercept", units=["Hornet"])
    with pytest.raises(Refusal, match="catch Air A"):
        war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", outcome="home")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    assert war.marker("Eagle").hex == "1019"
