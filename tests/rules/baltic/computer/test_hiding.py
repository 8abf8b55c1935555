"""The computer's set-up."""

from referee.rules.baltic.counters.ships import afloat, ships_of
from tests.support.baltic_computer import CONVOY, defended, think


def set_up(*more, **options):
    play, computer = defended(*more, **options)
    think(play, computer)
    return play, afloat(play.view(), "wp")


def test_it_places_its_ships_and_all_its_dummies_at_sea_and_under_its_sams():
    play, forces = set_up(CONVOY, wp_dummies=3)
    assert sorted(force.count for force in forces if not force.dummy) == [2, 3]
    assert [force.count in (2, 3, 4) for force in forces if force.dummy] == [True] * 3
    assert all(play.view().distance(force.hex, "6050") <= 8 for force in forces)
    assert not {force.hex for force in forces} & {"6248", "6249", "6250", "6251", "6252"}


def test_it_keeps_the_scenarios_groups_and_puts_at_most_five_in_the_rest():
    loose = "\n".join(f"wp,Tramp {n},MV,,,,8,medium,P3" for n in range(6))
    play, forces = set_up(loose, "wp,Picket,FF,,,7,8,medium,P3")
    assert [ship.name for ship in ships_of(play.view(), play["wp:TF 7"])] == ["Picket"]
    assert sorted(force.count for force in forces) == [1, 3, 3, 3]


def test_two_games_have_two_plans():
    first, second = ({force.hex for force in set_up(CONVOY, wp_dummies=2, seed=seed)[1]} for seed in (1, 2))
    assert first != second
