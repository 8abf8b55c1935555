"""The nations of each side, and their entry into the war [Political Events; Scenarios]."""

from referee.rules.gulf_strike.counters.clock import War
from tests.support.gulf import Gulf


def test_a_handicap_cuts_the_start_and_the_income_alike():
    play = Gulf(start="gulf-strike-2", handicap_a=20)
    assert (play.points("USSR"), play.points("Iran"), play.at("assignment", 2).points("USSR")) == (80, 80, 48)


def test_soviet_air_defense_does_not_start_the_war_unasked():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.fly("a", "Warthog 1", to="C16")
    play.do("a", "strike", target="Offensive at C16", dice=[1])
    play.let_pass("b", dice=[3])
    assert (play["Offensive at C16"].hits, play.view().one(War).soviets_fired) == (2, False)
    play.do("b", "anti-air", units=["Air Defense North"], dice=[10])
    assert play.view().one(War).soviets_fired


def test_on_an_unpainted_map_entering_kuwait_city_activates_kuwait():
    play = Gulf("a|Guards|ground|nation=Iran ma=8 hex=1242", start="gulf-strike-1").at("initiative-1")
    play.do("a", "move-ground", units=["Guards"], path="1243")
    assert not play.nation("Kuwait").active
    play.do("a", "move-ground", units=["Guards"], path="1244")
    assert (play.nation("Kuwait").active, play.nation("Saudi Arabia").active) == (True, False)
