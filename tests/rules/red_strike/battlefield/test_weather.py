from fractions import Fraction

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from tests.support.air import MISS, AirWar

GAME = game_named("red-strike")


def test_bad_weather_comes_once_and_raises_anti_air():
    war = AirWar(weather=True).go_to("end")
    war.do("umpire", "next-phase", dice=[1, 1])
    assert [war[name].sorties for name in ("Eagle", "Fencer")] == [3, 1]
    war.go_to("initiative-1").launch("Fitter", seen=True, at="1020")
    war.do("nato", "anti-air", dice=[4, MISS])
    assert war["Fitter"].hits == 1
    war.go_to("end").do("umpire", "next-phase", dice=[])
    assert war["Fencer"].sorties == 2


def test_only_two_ones_are_bad_weather():
    odds = procedure_odds(GAME, GAME.procedures["weather"], {}, {})
    assert ({"weather": "bad"}, Fraction(1, 100)) in odds.outcomes


def test_a_sortie_lost_to_the_weather_bars_a_ferry():
    """[16.4.3.2]"""
    war = AirWar("wp Rear base hex=1034", flying="")
    war.do("umpire", "bad-weather")
    with pytest.raises(Refusal, match="lost a sortie"):
        war.go_to("initiative-1").do("wp", "ferry", unit="Fitter", to="Rear")
