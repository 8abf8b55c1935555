"""Two games that differ in one side's air secrets look the same to the other side and to the table."""

from unittest import mock

import pytest

from referee.engine.play import table
from tests.support.air import FORCES, as_csv
from tests.support.served import Served
from tests.support.twins import assert_twins


def twins(folder, **options):
    forces = as_csv(FORCES)
    return [Served(folder / name, "red-strike", forces, **options) for name in "ab"]


def assert_told_alike(a, b, seat):
    """Quicker than fetching every route, all of which are built from this."""
    first, second = a.view(seat), b.view(seat)
    assert (first.things.by_id, first.log) == (second.things.by_id, second.log)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_cap_units_modes_and_what_is_in_a_mission(tmp_path, mode):
    a, b = twins(tmp_path, mode=mode, initiative="nato", secret_supply=True)
    b.do("nato", "assign-air-modes", **{f"mode:{b.id_of('nato', 'Phantom')}": "parked"})
    for game, patrol, mission in (
        (a, "Eagle", {"strike": ["Warthog", "Falcon"], "escort": ["Phantom"], "target": "1021"}),
        (b, "Hornet", {"escort": ["Falcon"]}),
    ):
        game.do("nato", "place-cap", unit=patrol, hex="1012")
        game.go_to("initiative-1").do("nato", "launch", **mission)
        if mode == "table":
            game.do("nato", "move-marker", hex="1015")
        else:
            game.do("nato", "move-path", path="1015" if game is a else "1008")
    assert_twins(a, b, "wp")
    assert_told_alike(a, b, "table")
    for game in (a, b):
        game.do("nato", "land")
        game.go_to("end")
    assert_told_alike(a, b, "wp")


def test_hidden_damage(tmp_path):
    a, b = twins(tmp_path, hidden_damage=True)
    for game, die in ((a, 1), (b, 10)):
        game.go_to("initiative-1").do("wp", "launch", strike=["Fencer", "Fitter"])
        bombs = iter([die] * 2)

        def dice(secret, _, stream, count, bombs=bombs):
            return next(bombs, 10) if "/attack/" in stream else 10

        with mock.patch.object(table, "derive_roll", dice):
            game.do("wp", "strike", target="Home")
    assert [game.view("nato").lookup(game.id_of("nato", "Home")).hits for game in (a, b)] == [3, 0]
    assert_twins(a, b, "wp")
    assert_told_alike(a, b, "table")


def test_a_base_that_is_empty_is_asked_about_alert_like_a_full_one(tmp_path):
    a, b = twins(tmp_path)
    b.do("nato", "assign-air-modes", base="Spare", **{f"mode:{b.id_of('nato', 'Jaguar')}": "parked"})
    for game in (a, b):
        game.go_to("initiative-1").do("wp", "launch", strike=["Fencer"])
        game.do("wp", "reveal")
        game.do("wp", "strike", target="Spare")
    assert "NATO may react" in a.request("wp", "/play").text
    assert_told_alike(a, b, "wp")
