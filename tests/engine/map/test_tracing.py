"""The searches, against a plain one that relaxes every step until nothing changes."""

from hypothesis import given
from hypothesis import strategies as st

from referee.engine import hexes
from referee.engine.map import painting, tracing

HEXES = list(painting.block("0101", "0606"))
AROUND = {hex: [each for each in hexes.neighbours(hex, hexes.DEFAULT_GRID) if each in HEXES] for hex in HEXES}
some_hexes = st.sets(st.sampled_from(HEXES), min_size=1, max_size=12)
some_costs = st.dictionaries(st.sampled_from(HEXES), st.sampled_from([0.5, 1, 3]), min_size=20)


def relaxed(starts, cost_of):
    least = dict.fromkeys(starts, 0)
    for _ in HEXES:
        for here in list(least):
            for there in AROUND[here]:
                if there in cost_of:
                    least[there] = min(least.get(there, 999), least[here] + cost_of[there])
    return least


@given(some_hexes, some_costs, st.integers(0, 9))
def test_the_cheapest_ways_cost_the_least_and_add_up(starts, cost_of, most):
    ways = tracing.cheapest(starts, lambda here: [(h, cost_of[h]) for h in AROUND[here] if h in cost_of], most)
    assert ways.costs == {hex: cost for hex, cost in relaxed(starts, cost_of).items() if cost <= most}
    assert all(sum(map(cost_of.get, ways.to(hex))) == cost for hex, cost in ways.costs.items())


@given(some_hexes, some_hexes)
def test_a_spread_counts_hexes_and_its_way_back_is_a_shortest(starts, closed):
    found = tracing.spread(starts, AROUND, closed)
    assert found == relaxed(starts, {hex: 1 for hex in HEXES if hex not in closed})
    assert all(len(tracing.way_back(found, AROUND, hex)) == found[hex] + 1 for hex in found)


def test_thirds_add_up_to_a_whole():
    ways = tracing.cheapest(["0101"], lambda here: [(hex, 2 / 3) for hex in AROUND[here]], 2)
    assert ways.onward()["0104"] == 2
