from functools import partial
from math import cos, radians, sin, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.map import alignment, map_text, painting, terrain
from referee.engine.things import UMPIRE
from referee.importers.scenarios import shipped
from referee.rules.map_words import WORDS
from referee.rules.strike.counters.units import Unit, where
from tests.support.play import Play

read = partial(map_text.read, words=WORDS)

MAP = """
# Later lines paint over earlier ones.
area: 0101-0505
clear: 0101-0504
sea: 0101-0502
woods: 0303
port: 0303, 0102
city: 0303
sector 2 ATAF: 0103-0304
zone North: Sea: 0101
area north-east: A1-C3
sonobuoy: B2
"""


def test_rules_read_the_map_in_the_box():
    world = Play("red-strike", box={terrain.BOX_KEY: MAP}).view("nato")
    assert terrain.features(world, "0101") == {"sea"}
    assert terrain.features(world, "0303") == {"land", "city", "coast", "port"}
    assert terrain.features(world, "0102") == {"land", "clear", "coast", "port"}
    assert terrain.features(world, "B2") == {"sea", "sonobuoy"}
    assert terrain.features(world, "0505") is None
    assert [terrain.sector(world, "0204"), terrain.sector(world, "0404")] == ["2 ATAF", ""]
    assert terrain.zone(world, "0101") == "North: Sea"
    assert [terrain.on_map(world, hex) for hex in ("0505", "0506", "D1")] == [True, False, False]
    assert len(terrain.unpainted(world)) == 5 + 8


def test_with_no_map_nothing_is_known():
    world = Play("red-strike").view()
    assert (terrain.features(world, "0101"), terrain.on_map(world, "0101"), terrain.unpainted(world)) == (None,) * 3


def test_erasing_and_shrinking():
    painted = read(MAP + "erase coast: 0303\nerase sector: 0103\nerase: 0104\narea: 0101-0404")
    assert painted.features["0303"] == {"land", "city"}
    assert "0103" in painted.features and "0103" not in painted.labels["sector"]
    assert not {"0104", "0501"} & painted.features.keys()
    assert "B2" in painted.features


@pytest.mark.parametrize("retyped", [MAP.replace("\n", "\r\n"), "\ufeff" + MAP, MAP.replace(": 0", ":  ")])
def test_a_map_reads_the_same_however_it_was_saved(retyped):
    assert read(retyped) == read(MAP)


HEX = st.builds("{:02}{:02}".format, st.integers(1, 5), st.integers(1, 5))
HEADING = st.sampled_from(
    [*painting.GROUNDS, *painting.Painting(WORDS).extras, "sector A", "name B b", "erase", "erase coast"]
)


@given(st.lists(st.builds("{}: {}-{}".format, HEADING, HEX, HEX), max_size=12))
def test_what_is_kept_reads_back_as_what_was_painted(strokes):
    painted = read("\n".join(["area: 0101-0505", *strokes]))
    assert read(painted.text()) == painted
    assert all(len(words & {*painting.GROUNDS}) == 1 for words in painted.features.values())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lava: 0101", "line 2: “lava” is not one of"),
        ("sea 0101", "line 2: write it like"),
        ("sea: 0101-", "not a hex"),
        ("sea: 0101-A1", "not on one map"),
        ("sea: A1", "A1 is outside the map"),
        ("sector: 0101", "1 to 30 plain characters"),
        ("area sideways: 0101-0202", "“sideways” is not one of"),
        ("sea: " + "0000-9999 " * 21, "up to 200,000 hexes"),
        ("#" * 400_000, "up to 400,000 characters"),
        ("\n".join(f"name N{n}: {n:04}" for n in range(501)), "up to 500 sectors"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_is_refused_with_its_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        read(f"area: 0000-9999\n{line}")


@pytest.mark.parametrize("id", [id for id, scenario in shipped().items() if "map" in scenario.extras])
def test_a_shipped_map_overrides_the_box_and_fits_its_forces(id):
    world = Play(id, box={terrain.BOX_KEY: "area: 0000-9999\nmountain: 0000-0199"}).view(UMPIRE)
    assert terrain.unpainted(world) == []
    for unit in world.all(Unit):
        if (hex := where(world, unit)) and (unit.is_naval or unit.type == "ground"):
            assert terrain.features(world, hex) & ({"sea", "coast"} if unit.is_naval else {"land"}), unit.name


def _centre(hex, turn):
    """On a sheet of 40-pixel hexes whose even columns hang lower, turned on the scanner."""
    column, row = int(hex[:2]), int(hex[2:])
    x, y = 60 * column, 40 * sqrt(3) * (row + (column % 2 == 0) / 2)
    return 3000 + x * cos(radians(turn)) - y * sin(radians(turn)), 3000 + x * sin(radians(turn)) + y * cos(
        radians(turn)
    )


@pytest.mark.parametrize(
    ("turn", "runs"), [(0, "east-south"), (3, "east-south"), (-90, "north-east"), (180, "west-north")]
)
def test_three_hexes_place_all_the_others(turn, runs):
    found = alignment.checked([(hex, *_centre(hex, turn)) for hex in ("0101", "3002", "0425")], "0911-1111")
    assert found.pixel("2719", "0911-1111") == pytest.approx(_centre("2719", turn))
    assert alignment.runs(found, "0911-1111") == runs


@pytest.mark.parametrize(
    ("typed", "meant", "cause"),
    [
        (["0101", "3002"], None, "3 to 12"),
        (["0101", "0110", "0120"], None, "in one line"),
        (["0101", "3002", "0415"], ["0101", "3002", "0425"], "regular hexes"),
        (["0101", "3002", "0425", "3025", "1514"], ["0101", "3002", "0425", "3025", "1513"], "regular hexes"),
    ],
)
def test_points_that_cannot_be_right_are_refused(typed, meant, cause):
    with pytest.raises(Refusal, match=cause):
        alignment.checked([(a, *_centre(b, 0)) for a, b in zip(typed, meant or typed, strict=True)], "0911-1111")
