import pytest
from PIL import ImageDraw

from referee.engine.errors import Refusal
from referee.engine.map import alignment, map_text, painting
from referee.importers.pictures import hex_colours
from referee.importers.pictures.decoding import written
from referee.importers.pictures.terrain_proposals import propose
from tests.support.drawn_map import GRID, WATER, DrawnMap

MAP = DrawnMap()


def proposed(drawn=MAP, image=None, more="", scale=1, **ruled_out):
    painted = map_text.read(f"{drawn.strokes()}\n{more}", ())
    fit = alignment.fit([(hex, x * scale, y * scale) for hex, x, y in drawn.points], GRID)
    seen = hex_colours.read(
        written(image or drawn.image()).image(), painted.sheets[painting.sheet_of(drawn.hexes[0])], fit
    )
    said = {word.replace("_", "-"): places for word, places in ruled_out.items()}
    return propose(seen, painted, {"left-out": drawn.table[:1], **said})


def places(proposals, word):
    return {each.place for each in proposals if each.word == word}


@pytest.mark.parametrize("drawn", [MAP, DrawnMap(lettered=True)], ids=painting.SHEETS)
def test_terrain_coast_and_rivers_are_seen_through_roads_numbers_and_names(drawn):
    found = proposed(drawn)
    given = {drawn.table[0]}.union(*drawn.examples.values())
    assert {each.place: each.word for each in found.terrain} == {
        hex: word for hex, word in drawn.terrain.items() if hex not in given
    }
    assert places(found.coast, "coast") == set(drawn.coast)
    assert places(found.rivers, "river") == set(drawn.river[1:])


def test_a_terrain_with_no_example_comes_first_and_one_correction_teaches_it():
    image = MAP.image()
    for x, y in map(MAP.centre, ["0901", "1003"]):
        ImageDraw.Draw(image).circle((x, y), 19, "#8a5a9a")
    assert {each.place for each in proposed(image=image).terrain[:2]} == {"0901", "1003"}
    assert places(proposed(image=image, more="mountain: 0901").terrain, "mountain") == {"1003"}


def test_what_the_owner_has_settled_or_the_scan_does_not_show_is_not_proposed():
    found = proposed(more="area: 0101-1408\ncoast: 0301", no_coast=["0302"], no_river=[MAP.river[5]])
    assert max(each.place for each in found.terrain) < "1200"
    assert {each.place for each in found.coast} == set(MAP.coast[2:])
    assert MAP.river[5] not in {each.place for each in found.rivers}


def test_a_river_runs_on_under_a_bridge_and_a_wider_one_is_told_from_it():
    image = MAP.image()
    pen = ImageDraw.Draw(image)
    (x, y), (u, v) = map(MAP.centre, MAP.river[10].split("/"))
    pen.circle(((x + u) / 2, (y + v) / 2), 6, "white")
    for x, y in map(MAP.centre, ["0901", "0903"]):
        pen.line([(x - 12, y + 21), (x + 12, y + 21)], WATER, 11)
    found = proposed(image=image, more="major-river: 0901/0902").rivers
    assert places(found, "river") == set(MAP.river[1:]) and places(found, "major-river") == {"0903/0904"}


def test_a_river_painted_where_there_is_none_proposes_none():
    found = proposed(more=f"erase river: {MAP.river[0]}\nriver: 0405/0406")
    assert not found.rivers and "looks like any other hexside" in found.remarks[0]


def test_hexes_of_too_few_pixels_are_refused():
    with pytest.raises(Refusal, match="only 10 pixels wide"):
        proposed(image=MAP.image().reduce(4), scale=1 / 4)
