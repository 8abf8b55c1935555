import pytest

from referee.engine.errors import Refusal
from referee.engine.play.table import Habits
from tests.support.air import LVD, MISS, AirWar, on_patrol

RAVEN = "nato Raven air model=EF-111 role=ew base=Home ecm=9 capacity=2 mode=offensive"


def test_hits_are_spread_and_only_the_hit_turn_back():
    war = AirWar()
    war.launch("Fencer", "Fitter", seen=True, at="1018")
    war.do("nato", "anti-air", dice=[3, 6])
    war.answer("wp", units=["Fitter"])
    assert (war["Fitter"].aborted, war["Fencer"].aborted) == (True, False)
    assert war["Fitter"].marker != war["Fencer"].marker
    war.do("wp", "land")
    assert not war["Fitter"].marker


@pytest.mark.parametrize(("die", "hits"), [(4, 1), (5, 0)])
def test_wp_may_press_on_with_its_b_less_its_hit(die, hits):
    war = AirWar(doctrine=True)
    war.launch("Fitter", seen=True, at="1018")
    war.do("nato", "anti-air", dice=[3, 6])
    war.answer("wp", units=["Fitter"])
    war.do("wp", "strike", target="Tanks", dice=[MISS, die])
    assert war["Tanks"].hits == hits


@pytest.mark.parametrize(("die", "hits"), [(2, [1, 0]), (3, [0, 1])])
def test_friendly_fire(die, hits):
    war = on_patrol(hex="1018", friendly_fire=True)
    war.launch("Fitter", seen=True, at="1018")
    war.do("nato", "anti-air", dice=[3, MISS, die])
    assert [war["Eagle"].hits, war["Fitter"].hits] == hits


def test_a_single_sortie_has_half_ratings_and_takes_half_hits():
    war = AirWar("wp Guards ground aa=9", "nato", single_sortie=True)
    with pytest.raises(Refusal, match="one US unit"):
        war.launch("Jaguar", single=True)
    war.launch("Warthog", single=True, seen=True, at="1021")
    assert (war["Warthog"].rating("b"), war["Warthog"].rating("ecm")) == (4, 1)
    war.do("wp", "anti-air", dice=[4, MISS])
    assert war["Warthog"].hits == 1

    whole = AirWar("wp Guards ground aa=9", "nato", single_sortie=True)
    whole.launch("Warthog", seen=True, at="1021")
    whole.do("wp", "anti-air", dice=[4, MISS])
    assert whole["Warthog"].hits == 2


def test_a_jamming_escort_costs_two_and_is_hit_last():
    war = AirWar(f"{RAVEN}\n{LVD}", "nato", jamming=True)
    war.launch("Warthog", escort=["Raven"])
    war.fly("Warthog", "1025", dice=[4, 9])
    assert (war.points("nato"), war["Warthog"].hits, war["Raven"].hits) == (496, 1, 0)


def test_the_second_gun_meets_the_ecm_that_the_first_hit_has_left():
    """[15.7.3]. Against ECM 6 the second ECM roll of 5 would save the aircraft."""
    war = AirWar("nato Flak ground role=support hex=1020 aa=2")
    war.launch("Fencer", seen=True, at="1020")
    war.do("nato", "anti-air", units=["Flak", "Tanks"], dice=[2, MISS, 2, 5])
    assert war["Fencer"].hits == 2


def test_no_aircraft_takes_a_second_guns_hit_until_each_has_one():
    """[15.7.3]"""
    war = AirWar("nato Flak ground role=support hex=1020 aa=2")
    war.launch("Fencer", "Fitter", seen=True, at="1020")
    war.do("nato", "anti-air", units=["Flak", "Tanks"], dice=[2, MISS])
    war.answer("wp", units=["Fitter"], dice=[2, MISS])
    assert (war["Fencer"].hits, war["Fitter"].hits) == (1, 1)


def test_real_dice_for_guns_that_fire_in_turn_go_in_on_one_screen():
    war = AirWar("nato Flak ground role=support hex=1020 aa=2")
    war.run(lambda t: t.change(t.one(Habits, "nato"), real_dice=True))
    war.launch("Fencer", seen=True, at="1020")
    war.do("nato", "anti-air", units=["Flak", "Tanks"])
    war.answer("nato", dice=[MISS, 5], **{field.name: 2 for field in war.question("nato").fields})
    assert (war["Fencer"].hits, war.question("nato")) == (2, None)
