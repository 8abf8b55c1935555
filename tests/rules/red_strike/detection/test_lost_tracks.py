import pytest

from tests.support.blind import painted
from tests.support.detecting import table


@pytest.mark.parametrize(("advanced", "ship_is_kept"), [(False, True), (True, False)])
def test_out_of_range_a_submarine_is_lost_and_in_the_advanced_game_a_ship_too(advanced, ship_is_kept):
    play = table("wp,Victor,submarine,,,,1010\nwp,Cruiser,surface,,,,1010", advanced=advanced)
    for name in ("Victor", "Cruiser"):
        play.set(name, detected=True)
    play.go_to("assignment", turn=2)
    assert (play.knows("nato", "Victor"), play.knows("nato", "Cruiser")) == (False, ship_is_kept)


@pytest.mark.parametrize(("die", "is_kept"), [(4, False), (5, True)])
def test_a_submarine_in_range_slips_away_on_its_ecm_less_hits(die, is_kept):
    play = table("nato,Boat,submarine,,,US,1010\nwp,Victor,submarine,,,,1011,5", advanced=True)
    play.set("Victor", detected=True, hits=1)
    play.go_to("end")
    play.answer("nato", dice=[die])
    assert play.knows("nato", "Victor") == is_kept


def test_a_submarine_in_a_coastal_city_cannot_slip_away():
    """[13.2]"""
    play = table("wp,Victor,submarine,,,,1011,9", advanced=True)
    painted(play, {"city coast": "1011"})
    play.set("Victor", detected=True)
    play.go_to("end").answer("nato", dice=[])
    assert play.knows("nato", "Victor")
