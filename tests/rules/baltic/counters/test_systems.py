"""A ship's systems [2.10]."""

import pytest

from referee.rules.baltic.counters.ships import Ship
from tests.support.baltic import (
    resolve,
    two,
)
from tests.support.baltic_cards import classes, game_with_cards


@pytest.mark.parametrize(
    ("aaa", "guns"),
    [
        ("H + RM + CD4", ["heavy", "radar-medium", "close-defense"]),
        ("Light AAA / Med AAA, Hvy AAA", ["light", "medium", "heavy"]),
        ("H Radar AAA (M) Close Defence (2)", ["heavy", "radar-medium", "close-defense"]),
        ("heavy radar aaa l", ["radar-heavy", "light"]),
    ],
)
def test_guns_in_any_of_their_spellings(aaa, guns):
    line = classes(f'Class,AAA\nOak (FF),"{aaa}"')["Oak"]
    assert [system.gun for system in Ship(aaa=line["aaa"]).systems] == guns


def test_a_ships_systems_come_from_the_printed_words():
    play = game_with_cards()
    radar, sam, gun, close, ssm = play["Granite"].systems
    assert (radar.title, sam.reach, sam.stock, ssm.stock) == ("EWR Big Ear 2 [21/11/7]", 9, 5, 3)
    assert (gun.gun, close.depletion, play["Basalt"].systems[1].stock) == ("radar-medium", 5, 7)
    reach = {"method": "ewr", "ewr": play["Granite"].ewr, "altitude": "deck"}
    assert not resolve("ship-detects-flight", range=8, **reach)["possible"]
    assert resolve("ship-detects-flight", two(20), range=7, **reach)["possible"]
