"""What happens when ground units enter a hex, however they come."""

from tests.support.gulf import Gulf


def test_an_airbase_that_is_put_ashore_overruns_a_depot_as_any_ground_unit_does():
    ship = "a|Ship|surface|role=amph nation=US lift=brigade capacity=3 ma=4 hex=4555"
    play = Gulf(ship, "a|Field|base|nation=US hex=4555", "b|Dump|depot|nation=Iran hex=4556").at("initiative-1")
    play.do("a", "load", unit="Ship", units=["Field"])
    play.do("a", "move-path", marker=play.marker("Ship").name, path="4556")
    play.do("a", "unload", unit="Ship", units=["Field"], terrain="clear")
    assert (play["Field"].hex, play["Dump"].lost) == ("4556", True)
