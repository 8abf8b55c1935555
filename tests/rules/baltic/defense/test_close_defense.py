"""Close Defense AAA [35.53]."""

import pytest

from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import VISUAL, Ship
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import (
    MISSILES,
    harpoons,
    raid,
    resolve,
    two,
)


def slots_aimed_at(play):
    table = play.view("table")
    (missiles,) = table.all(Missiles)
    return [table.get(Ship, ship).slot for ship in missiles.aimed]


@pytest.mark.parametrize(("die", "depleted"), [(7, True), (8, False)])
def test_close_defense_covers_only_its_own_ship_and_depletes_over_a_phase(die, depleted):
    """Its depletion number is 4, and three attacks after the first are −3."""
    play = harpoons(raid(level=VISUAL), 6)
    play.do("nato", "missile-run", missiles=MISSILES, dice=[1, 1, 5, 5])
    play.answer("wp", fire="close-defense", dice=[*two(2, 2), 6, *two(2, 2, 2, 2)])
    assert play["TF 1"].radar_on and not play["Granite"].depleted
    play.do("nato", "missile-run", dice=[1, 1])
    play.answer("wp", fire="close-defense", dice=[*two(20, 20, 20, 20), die])
    assert bool(play["Granite"].depleted) == depleted
    assert "deplet" not in play.log("nato") and score(play.view(), "wp") == 2


def test_35_53_four_harpoons_against_a_kynda():
    fleet = """
    wp,Kynda,CG,Kynda,3414,1,18,large,P1,,,,H + CD{4}
    wp,One,DDG,Kashin,3414,1,12,medium,P1
    wp,Two,DDG,Kashin,3414,1,12,medium,P1
    """
    play = harpoons(raid(fleet=fleet, level=VISUAL), 4)
    play.do("nato", "missile-run", dice=[1, 1, 1, 5])
    assert slots_aimed_at(play) == [1, 1, 1, 2]
    play.answer("wp", fire="barrage", dice=[*two(20, 20), 4])
    assert slots_aimed_at(play) == [1, 1, 1]

    # 9 misses; 13 then 11; 16 then a final 12; 8 for depletion. Then two attacks, which miss.
    play.answer("wp", fire="close-defense", dice=[*two(9, 13, 11, 16, 14), 8, *two(2, 2)])
    aim, damage, attack = ["AAA"] * 2, ["AAA damage"] * 2, ["attack"] * 2
    rolls = [*aim, *aim, *damage, *aim, *damage, "depletion", *attack, *attack]
    assert [name for _, name, _ in play.rolled()][-len(rolls) :] == rolls
    assert score(play.view(), "wp") == 2 and not play["Kynda"].depleted
    # The working is shown with the book's own sums.
    told = play.last("wp")
    assert "rolled 11, −1 speed 4, +1 bomb run, −2 small ASM → 9" in told and "→ 12" in told
    assert "rolled 8, −2 attacks after the first → 6" in told


def test_35_53_as_a_quick_roll():
    done = resolve("close-defense", [*two(9, 13, 11, 16, 14), 8], missiles=3, depletion=4, small="yes")
    assert done == {"shot_down": 1, "attacking": 2, "depleted": False}


def two_mounts_under_attack():
    """Two missiles are bound for One, and one for Two."""
    fleet = "wp,One,CG,Summit,3414,1,18,large,P1,,,,CD4\nwp,Two,FF,Ridge,3414,1,10,medium,P1,,,,CD4"
    play = harpoons(raid(fleet=fleet, level=VISUAL), 3)
    play.do("nato", "missile-run", dice=[1, 1, 10])
    return play


@pytest.mark.parametrize(("die", "depleted"), [(4, [True, True]), (5, [True, False]), (6, [False, False])])
def test_35_53_one_die_settles_the_depletion_of_every_mount_that_fired(die, depleted):
    play = two_mounts_under_attack()
    play.answer("wp", fire="close-defense", dice=[*two(2, 2, 2), die, *two(2, 2, 2)])
    assert [bool(play[name].depleted) for name in ("One", "Two")] == depleted


def test_35_53_one_ship_may_hold_its_close_defense_while_another_fires():
    play = two_mounts_under_attack()
    play.answer("wp", fire="some-close-defense")
    play.answer("wp", ships=["Two"], dice=[*two(2), 1, *two(2, 2, 2)])
    assert [bool(play[name].depleted) for name in ("One", "Two")] == [False, True]
