"""Hexsides, sources and control in a map's text, and when each layer is known."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.map import terrain
from referee.rules import game_named
from referee.store.owned import maps
from tests.support.play import Play, on_map
from tests.support.served import Served

AREA = "area: 0101-2020\nclear: 0101-2020\n"
GAME = game_named("red-strike")


def test_the_lines_are_read_and_written_again():
    lines = "River: 1010/1011, 1010 / 1110\nmajor river: 1011/1010\nroad: 0505 1009/1010/1011\nsupply NATO: 0101 0102"
    read = terrain.read(GAME, f"{AREA}{lines}\ncontrol wp: 1501-2020\nerase road: 1009/1010\ncomplete: roads")
    for found in (read, terrain.read(GAME, read.text())):
        assert found.hexsides == {("1010", "1011"): {"major-river", "road"}, ("1010", "1110"): {"river"}}
        assert (found.labels["supply"], found.labels["control"]["1710"]) == ({"0101": "nato", "0102": "nato"}, "wp")
        assert (found.complete, "road" in found.features["0505"]) == ({"roads"}, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("river: 1010/1012", "do not touch"),
        ("river: 1010", "on hexsides"),
        ("woods: 1010/1011", "is a hexside"),
        ("rail: 2020/2120", "outside the map"),
        ("road: 1010/", "not a hex"),
        ("supply nto: 0101", "not one of nato or wp"),
        ("control: 0101", "a side"),
        ("complete: rivrs", "not one of rivers"),
    ],
)
def test_a_wrong_line_is_refused_with_its_number(line, cause):
    with pytest.raises(Refusal, match=f"line 3: .*{cause}"):
        terrain.read(GAME, AREA + line)


@pytest.mark.parametrize(
    ("lines", "known"),
    [
        ("road: 0505", []),
        ("road: 0505/0506", ["roads"]),
        ("river:\nsupply wp: 2001", ["rivers", "sources"]),
        ("river: 0505/0506\ncontrol wp: 2001\ncomplete: control", ["control"]),
    ],
)
def test_a_scenarios_layer_is_complete_if_it_has_a_line_of_it(lines, known):
    game = Play(on_map("red-strike", AREA + lines))
    assert [layer for layer in ("rivers", "roads", "sources", "control") if terrain.knows(game.view(), layer)] == known


def test_hexsides_touch_by_the_scenarios_own_grid():
    game = Play(on_map("red-strike", f"{AREA}river: 1010/1109"), grid="0909-1109")
    assert terrain.knows(game.view(), "rivers")


def test_the_boxs_layer_is_unknown_until_marked_and_a_game_in_progress_takes_it_up_only_when_asked(tmp_path):
    early = Served(tmp_path, "red-strike")
    maps.paint(early.store, "red-strike", f"{AREA}river: 1010/1011")
    assert not terrain.knows(Served(tmp_path, "red-strike").view("nato"), "rivers")
    maps.paint(early.store, "red-strike", "complete: rivers")
    assert terrain.knows(Served(tmp_path, "red-strike").view("nato"), "rivers")
    assert not terrain.knows(early.view("nato"), "rivers")
    early.do("nato", "use-map", layers=["rivers"])
    assert terrain.knows(early.view("wp"), "rivers")
