import io
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import alignment, painting
from referee.importers.vassal.boards import Board, Laid
from referee.importers.vassal.grids import Axis, HexGrid, Numbering
from referee.importers.vassal.module import read_module
from referee.importers.vassal.numbers import Known, numbered
from referee.importers.vassal.surfaces import Surface, surfaces
from tests.support import vassal as v

axes = st.builds(Axis, leading=st.integers(0, 2), offset=st.integers(3, 60), descends=st.booleans())
numberings = st.builds(Numbering, axes, axes, st.booleans(), st.sampled_from(["", ".", "-"]), st.booleans())
origins = st.integers(-80, 80)
grids = st.builds(
    HexGrid, st.just(52), st.just(60), origins, origins, st.booleans(), st.just((0, 0, 260, 250)), numberings
)


def surface_of(grid, is_reversed=False):
    return Surface("", ((Laid(Board("", "", *grid.bounds[2:], grid, ()), is_reversed=is_reversed), grid),))


def assert_true_to_the_board(found, surface):
    assert len(found.cells) == len(surface.cells)
    for hex, cell in found.cells.items():
        touching = {other for other, each in found.cells.items() if 0 < dist(cell[:2], each[:2]) < 70}
        assert touching == found.cells.keys() & hexes.neighbours(hex, found.sheet.grid)
        assert found.sheet.holds(hex) or not cell.grid.is_whole(cell.raw)
        assert dist(alignment.fit(found.points, found.sheet.grid).pixel(hex, found.sheet.grid), cell[:2]) < 1


@settings(max_examples=30)
@given(grids, st.booleans())
def test_any_numbering_keeps_its_numbers_and_its_neighbours(grid, is_reversed):
    surface = surface_of(grid, is_reversed)
    found = numbered(surface, "numbered")
    assert_true_to_the_board(found, surface)
    for hex, cell in found.cells.items():
        assert hexes.numbers(hex) == tuple(map(int, grid.halves(grid.raw_at(*grid.centre(cell.raw)))))


@settings(max_examples=30)
@given(grids, st.sampled_from(painting.RUNS), st.booleans(), st.sampled_from(["2031", "M12"]))
def test_one_known_hex_numbers_the_rest(grid, runs, is_even_shifted, hex):
    surface = surface_of(grid)
    found = numbered(surface, painting.sheet_of(hex), Known(surface.cells[7], hex, runs, is_even_shifted))
    assert_true_to_the_board(found, surface)
    assert (found.cells[hex], found.sheet.runs) == (surface.cells[7], runs)


@pytest.mark.parametrize(
    ("numbering", "sideways", "number"),
    [
        # Raw column 1 and row 2, on a board of 8 by 8 as VASSAL counts it.
        (Numbering(), False, "0204"),
        (Numbering(staggers=False, is_column_first=False, separator="."), False, "03.02"),
        (Numbering(rows=Axis(descends=True)), False, "0206"),
        (Numbering(columns=Axis(descends=True)), False, "0804"),
        (Numbering(rows=Axis(descends=True)), True, "0804"),
        (Numbering(Axis(is_lettered=True, offset=26), Axis(leading=0)), False, "BB4"),
        (Numbering(Axis(offset=-3)), False, "-0204"),
    ],
)
def test_numbers_are_vassals(numbering, sideways, number):
    grid = HexGrid(52, 60, 0, 0, sideways, (0, 0, 480, 400), numbering)
    assert grid.number(grid.raw_at(*grid.upright(52, 150))) == number


def test_what_does_not_fit_gets_no_number_and_is_named():
    grid = HexGrid(52, 60, 0, 0, False, (0, 0, 260, 250), Numbering(Axis(is_lettered=True, offset=23)))
    found = numbered(surface_of(grid), "lettered")
    assert (found.sheet.low[0], found.sheet.high[0]) == ("Y", "Z") and "AA" in found.unfit
    with pytest.raises(Refusal, match="run from 0000 to 9999"):
        numbered(surface_of(grid), "numbered")


def test_boards_that_repeat_their_numbers_make_no_map_together():
    boards = [v.board(v.grid(), name=name) for name in "AB"]
    layout = v.tag("setup", text="MainBoardPicker\tA\t0\t0\tB\t1\t0")
    module = read_module(io.BytesIO(v.module(v.game_map(*boards, layout))))
    both, first, _ = surfaces(module.maps, module.layouts)
    with pytest.raises(Refusal, match="do not run on evenly"):
        numbered(both, "numbered")
    assert numbered(first, "numbered").sheet.line() == "area east-south 0911-1111: 0101-0906"
