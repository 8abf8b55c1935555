"""The weather [22]."""

from tests.support.baltic import GAME, order, resolve
from tests.support.play import Play


def test_weather_is_rolled_into_the_games_conditions():
    play = Play(GAME, order("nato,A,FF"), box={("weather", "poor", "3"): "rough sea + Mist"})
    play.do("nato", "roll-weather", dice=[10, 3])
    assert [play.view("wp").option(name) for name in ("rough_sea", "mist", "rain")] == [True, True, False]
    assert resolve("break-rain", [6, 0]) == {"markers": ["direction 6, distance 10"]}
