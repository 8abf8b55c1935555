"""What happens when ground units enter a hex, however they come."""

import pytest

from referee.rules.gulf_strike.counters.printed import CITIES
from referee.rules.gulf_strike.territory.occupation import occupy
from tests.support.gulf import Gulf


def test_an_airbase_that_is_put_ashore_overruns_a_depot_as_any_ground_unit_does():
    ship = "a|Ship|surface|role=amph nation=US lift=brigade capacity=3 ma=4 hex=4555"
    play = Gulf(ship, "a|Field|base|nation=US hex=4555", "b|Dump|depot|nation=Iran hex=4556").at("initiative-1")
    play.do("a", "load", unit="Ship", units=["Field"])
    play.do("a", "move-path", marker=play.marker("Ship").name, path="4556")
    play.do("a", "unload", unit="Ship", units=["Field"], terrain="clear")
    assert (play["Field"].hex, play["Dump"].lost) == ("4556", True)


@pytest.mark.parametrize(("scenario", "side", "nation"), [(1, "b", "US"), (2, "a", "USSR")])
def test_iran_loses_its_supply_once_every_city_is_occupied(scenario, side, nation):
    play = Gulf(f"{side}|Foot|ground|nation={nation} hex=2014", start=f"gulf-strike-{scenario}")
    foot = play["Foot"]
    play.run(lambda t: [occupy(t, [foot], hex) for hex in list(CITIES)[1:]])
    assert play.points("Iran") == 80
    play.run(lambda t: occupy(t, [foot], next(iter(CITIES))))
    assert (play.points("Iran"), play.nation("Iran").source) == (0, "occupied")
