"""The Hits on airfields, of which a few hexes have two [Airbases; Hits; Repair]."""

import pytest

from referee.rules.gulf_strike.air import air_bases
from referee.rules.gulf_strike.counters.hits import take_hits
from tests.support.gulf import Gulf


def bombed(hex, bases, hits):
    """Each base has one air unit, which comes through the Hits."""
    units = [f"b|Base {n}|base|nation=USSR hex={hex}" for n in range(bases)]
    units += [f"b|MiG {n}|air|nation=USSR aa=6 capacity=9 base=Base_{n}" for n in range(bases)]
    play = Gulf(*units).at("initiative-1")
    for n, taken in hits.items():
        play.run(lambda t, n=n, taken=taken: take_hits(t, play[f"Base {n}"], taken))
    return play


def flying(play, bases):
    return [n for n in bases if not air_bases.grounded(play.view("b"), play[f"MiG {n}"])]


@pytest.mark.parametrize(("hex", "able"), [("2720", [0, 1]), ("2020", [])])
def test_hits_on_tehrans_two_airfields_do_not_add_up(hex, able):
    assert flying(bombed(hex, 2, {0: 2, 1: 1}), range(2)) == able


@pytest.mark.parametrize("hex", ["2720", "2020"])
def test_a_wrecked_airfield_grounds_two_of_four_airbases_until_it_is_repaired(hex):
    """Four airbases elsewhere are in Basra."""
    play = bombed(hex, 4, {1: 2, 3: 1})
    assert flying(play, range(4)) == [0, 2]
    assert flying(play.at("assignment", 2), range(4)) == [0, 1, 2, 3]


def test_an_airbase_repairs_only_the_airfield_that_it_occupies():
    play = bombed("2720", 2, {1: 3}).at("assignment", 2)
    assert (play.site("2720").second_airfield_hits, flying(play, [0])) == (3, [0])
