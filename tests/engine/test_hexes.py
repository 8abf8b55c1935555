import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.hexes import GRIDS, distance, neighbours, parse_hex

hex_numbers = st.builds("{:02}{:02}".format, st.integers(1, 98), st.integers(1, 98))
grids = st.sampled_from(list(GRIDS))


@pytest.mark.parametrize("text", ["0412", "412", "04.12", "4.12", " 0412 ", "412.0", "04-12"])
def test_one_hex_however_it_is_typed(text):
    assert parse_hex(text) == "0412"


@pytest.mark.parametrize("text", ["", "12", "12345", "hex", "04.1", "-412", "٠٤١٢"])
def test_what_is_no_hex_is_named(text):
    with pytest.raises(Refusal, match="is not a hex"):
        parse_hex(text)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_grid_is_named_by_the_hexes_that_touch_1010(grid):
    assert set(neighbours("1010", grid)) == {"1009", "1011", "0910", "1110", *grid.split("-")}


@given(hex_numbers, hex_numbers, grids)
def test_distance_is_the_fewest_steps(a, b, grid):
    apart = distance(a, b, grid)
    assert apart == distance(b, a, grid)
    assert (apart == 0) == (a == b)
    assert a == b or min(distance(step, b, grid) for step in neighbours(a, grid)) == apart - 1


def test_two_maps_have_no_distance():
    assert distance("E20", "1010", "0911-1111") is None
