import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import adn
from referee.rules.red_strike.battlefield.hits import take_hits
from tests.support.air import MISS, AirWar

ATAF = "\n".join(f"nato Site{n} adn hex=1{n}12 sector=2ATAF" for n in range(4))
RAVEN = "nato Raven air model=EF-111 role=ew base=Home ecm=9 capacity=2 mode=offensive"
LVD = "wp Radar adn hex=1028"


def test_a_sector_is_limited_at_8_hits_and_out_at_12_counting_4_a_site():
    war = AirWar(ATAF)
    states = []
    for site, hits in (("Site0", 9), ("Site1", 3), ("Site1", 1), ("Site2", 3), ("Site2", 1)):
        war.run(lambda t, site=site, hits=hits: take_hits(t, war[site], hits))
        states.append(adn.state(war.view(), war["Site3"]))
    assert states == ["full", "full", "limited", "limited", "out"]
    assert "2 ATAF has 12 hits: out of service" in war.log("wp")


def test_an_outbound_flight_meets_the_adn_once_an_entry_and_the_units_it_overflies():
    war = AirWar(ATAF)
    war.launch("Fitter")
    war.fly("Fitter", "1019")
    assert not war.knows("nato", "Fitter")
    war.fly("Fitter", "1018", dice=[6])
    assert "2 ATAF: AA 5, rolled 6" in war.last("wp")
    war.do("nato", "anti-air", dice=[4])
    assert "HQ: AA 3, rolled 4: a miss" in war.last("wp")
    with pytest.raises(Refusal, match="has fired at it in this hex"):
        war.do("nato", "anti-air", units=["HQ"])
    war.fly("Fitter", "1016")
    war.fly("Fitter", "1019")
    war.fly("Fitter", "1018", dice=[5, 2])
    assert (war["Fitter"].hits, war["Fitter"].aborted) == (1, True)


@pytest.mark.parametrize(("unit", "hits"), [("Fitter", 2), ("Hind", 0)], ids=["limited sector", "helicopter"])
def test_the_adn_fires_only_after_a_detection_roll(unit, hits):
    war = AirWar(f"{ATAF}\nwp Hind helicopter base=Drewitz b=6 capacity=2\nwp Drewitz base capacity=6")
    for n in range(4):
        war.set(f"Site{n}", hits=hits)
    war.launch(unit)
    war.fly(unit, "1016")
    assert not war[unit].detected
    war.do("nato", "detect", detectors=["Site0"], dice=[1, MISS])
    assert f"2 ATAF: AA {4 if hits else 5}," in war.last("wp")


def test_hits_are_spread_and_only_the_hit_turn_back():
    war = AirWar()
    war.launch("Fencer", "Fitter", seen=True, at="1018")
    war.do("nato", "anti-air", dice=[3, 6])
    war.answer("wp", units=["Fitter"])
    assert (war["Fitter"].aborted, war["Fencer"].aborted) == (True, False)
    assert war["Fitter"].marker != war["Fencer"].marker
    war.do("wp", "land")
    assert not war["Fitter"].marker


def test_wp_may_press_on():
    war = AirWar(doctrine=True)
    war.launch("Fitter", seen=True, at="1018")
    war.do("nato", "anti-air", dice=[3, 6])
    war.answer("wp", units=["Fitter"])
    war.do("wp", "strike", target="Tanks", dice=[MISS, 5])
    assert "Fitter: B 4, rolled 5: a miss" in war.last("wp")


def over_the_hq_with_a_cap(**options):
    war = AirWar(flying="", **options)
    war.do("nato", "place-cap", unit="Eagle", hex="1018")
    war.go_to("initiative-1").launch("Fitter", seen=True, at="1018")
    return war


def test_guns_hold_fire_under_their_own_aircraft():
    with pytest.raises(Refusal, match="own aircraft are airborne"):
        over_the_hq_with_a_cap().do("nato", "anti-air")


@pytest.mark.parametrize(("die", "hits"), [(2, [1, 0]), (3, [0, 1])])
def test_friendly_fire(die, hits):
    war = over_the_hq_with_a_cap(friendly_fire=True)
    war.do("nato", "anti-air", dice=[3, MISS, die])
    assert [war["Eagle"].hits, war["Fitter"].hits] == hits


def test_a_single_sortie_has_half_ratings_and_takes_half_hits():
    war = AirWar("wp Guards ground aa=9", "nato", single_sortie=True)
    with pytest.raises(Refusal, match="one US unit"):
        war.launch("Jaguar", single=True)
    war.launch("Warthog", single=True, seen=True, at="1021")
    assert (war["Warthog"].rating("b"), war["Warthog"].rating("ecm")) == (4, 1)
    war.do("wp", "anti-air", dice=[4, MISS])
    assert "Box 5: 2 hits" in war.last()
    assert war["Warthog"].hits == 1


def test_stealth_is_not_seen_by_a_sector_and_doubles_the_die():
    war = AirWar(f"{LVD}\nnato Warthog air model=F-117", "nato", stealth=True)
    war.launch("Warthog")
    war.fly("Warthog", "1025")
    assert not war["Warthog"].detected
    war.do("nato", "reveal", dice=[3])
    assert "= 6: a miss" in war.last()


def test_a_stand_off_jammer_lends_its_ecm_within_ten_hexes():
    war = AirWar(f"{RAVEN}\n{LVD}", flying="", jamming=True).go_to("assignment")
    war.do("nato", "place-jammer", unit="Raven", hex="1015")
    assert war.points("nato") == 498
    war.go_to("reaction-1").launch("Warthog")
    war.fly("Warthog", "1025", dice=[4, 8])
    assert "ECM 9, rolled 8: off the track" in war.last()
    war.fly("Warthog", "1020")
    war.fly("Warthog", "1026", dice=[4, 8])
    assert war["Warthog"].hits == 1
    assert war.go_to("assignment")["Raven"].marker


def test_a_jamming_escort_costs_two_and_is_hit_last():
    war = AirWar(f"{RAVEN}\n{LVD}", "nato", jamming=True)
    war.launch("Warthog", escort=["Raven"])
    war.fly("Warthog", "1025", dice=[4, 9])
    assert (war.points("nato"), war["Warthog"].hits, war["Raven"].hits) == (496, 1, 0)


def test_a_flight_that_the_defender_reports_in_a_working_sector_is_detected_whatever_the_die():
    war = AirWar(ATAF)
    war.launch("Fitter")
    war.do("nato", "detect", hex="1016", detectors=["Site0"], dice=[10, MISS])
    assert war["Fitter"].detected
