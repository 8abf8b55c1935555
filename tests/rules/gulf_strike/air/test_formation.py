"""Who is with a flight, and how it takes fire that is not simultaneous [Abort; Hits]."""

from tests.support.gulf import PIG, US_BASE, Gulf

JAMMER = "a|Jammer|air|nation=US b=1 ecm=9 capacity=3 ma=9 base=Home"
OVERHEAD = {("weapon-ranges", "Soviet air defense", "AA"): 0}


def with_the_jammer_hit(second_gun):
    guns = [f"b|SAM {n}|adn|nation=USSR aa=6 hex={hex}" for n, hex in enumerate(("2014", second_gun), 1)]
    play = Gulf(US_BASE, PIG, JAMMER, *guns, box=OVERHEAD).at("initiative-1")
    play.fly("a", "Pig", "Jammer", to="2014")
    play.spot("Pig", "Jammer")
    play.do("b", "anti-air", units=["SAM 1"], dice=[6, 10])
    play.answer("a", units=["Jammer"])
    return play


def test_no_unit_takes_a_second_hit_until_each_has_taken_one():
    """[Ground-Air Combat]"""
    play = with_the_jammer_hit("2014")
    play.do("b", "anti-air", dice=[6, 10])
    assert (play["Jammer"].hits, play["Pig"].hits, play.question("a")) == (1, 1, None)


def test_a_unit_that_has_aborted_lends_no_ecm_in_later_hexes_and_lands_with_the_rest():
    """[Abort] With no ECM left in the flight, no ECM die is rolled."""
    play = with_the_jammer_hit("2016")
    play.do("a", "move-path", path="2016")
    play.do("b", "anti-air", dice=[6])
    assert play["Pig"].hits == 1
    assert not play.at("end")["Jammer"].marker
