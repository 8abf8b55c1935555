from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine import hexes
from referee.engine.errors import Refusal

HALF = st.one_of(st.integers(0, 99), st.sampled_from([0, 1, 98, 99]))
HEX = st.builds(hexes.from_numbers, HALF, HALF)


@given(HEX, HEX, st.sampled_from(list(hexes.GRIDS)))
def test_a_line_is_a_shortest_run_of_touching_hexes_in_either_direction(a, b, grid):
    run = hexes.line(a, b, grid)
    assert (run[0], run[-1], len(run)) == (a, b, hexes.distance(a, b, grid) + 1)
    assert all(after in hexes.neighbours(before, grid) for before, after in pairwise(run))
    assert hexes.line(b, a, grid) == run[::-1]


@pytest.mark.parametrize("grid", hexes.GRIDS)
def test_a_line_along_the_edge_stays_on_the_map(grid):
    assert hexes.line("0101", "0501", grid) == ["0101", "0201", "0301", "0401", "0501"]
    assert hexes.line("A1", "A4", grid) == ["A1", "A2", "A3", "A4"]


def test_no_line_joins_two_maps():
    with pytest.raises(Refusal, match="not on one map"):
        hexes.line("0101", "E20", hexes.DEFAULT_GRID)
