"""A Naval Strike flight's way to its Rejoin Point [8.345]."""

import pytest

from tests.support.baltic import raid, resolve


def test_8_345_a_flight_that_empties_on_turn_8_rejoins_by_turn_13():
    assert resolve("naval-strike-task", emptied=8, rejoined=13) == {"due": 13, "extra_fuel": 0}
    play = raid().go_to("movement", turn=8)
    play.do("nato", "update-flight", flight="Kestrel", jettison=True)
    assert play["Kestrel"].rejoin_by == 13 and "8.345" in play.cited("nato")
    assert play.go_to("admin", turn=12)["Kestrel"].extra_fuel == 0
    assert play.go_to("movement", turn=16)["Kestrel"].extra_fuel == 3
    play.do("nato", "update-flight", flight="Kestrel", leg="rejoined")
    assert play.go_to("admin", turn=16)["Kestrel"].extra_fuel == 3
    assert resolve("naval-strike-task", emptied=8, rejoined=16)["extra_fuel"] == 3


@pytest.mark.parametrize(("rejoined", "fuel"), [(13, 0), (14, 1)])
def test_8_345_only_a_flight_that_rejoins_by_turn_13_avoids_the_penalty(rejoined, fuel):
    assert resolve("naval-strike-task", emptied=8, rejoined=rejoined)["extra_fuel"] == fuel
    play = raid().go_to("movement", turn=8)
    play.do("nato", "update-flight", flight="Kestrel", jettison=True)
    play.go_to("movement", turn=rejoined).do("nato", "update-flight", flight="Kestrel", leg="rejoined")
    assert play.go_to("admin")["Kestrel"].extra_fuel == fuel
