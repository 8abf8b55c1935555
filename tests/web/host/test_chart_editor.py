"""Copying a card into the editor as it is printed, and what games then read from it."""

import io
import json
import re

import pytest

from referee.importers.spreadsheets.exports import csv_file, csv_text, xlsx_file
from referee.rules import aids
from referee.store.owned.box import write_box
from tests.importers.fixtures import ODDS, assault_table
from tests.support.gulf import Gulf
from tests.support.pages import visit
from tests.support.served import Served

GULF, RED = "/host/box/gulf-strike", "/host/box/red-strike"
CRT = f"{GULF}/charts/assault-results"
HEADINGS = ("assault-columns", "top", "headings")


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "gulf-strike", practice=False)


def bring(game, path, text, **more):
    return visit(game.host(), path).send({"paste": text, "do": "bring", **more})


def save(page, **typed):
    saved = page.send({**typed, "do": "save"})
    assert saved.status == 200, saved.text
    return saved


def tile(page, title):
    return re.search(rf"{re.escape(title)}\s.*?(Complete|\d+ of \d+ cells|Nothing entered yet)", page.text, re.S)[1]


def assault(game, attack, defense, shifts=0):
    """On row 10, whatever the die."""
    game.do("a", "roll", procedure="assault", attack=attack, defense=defense, shifts=shifts, drm=9)


def last(game, side):
    return game.view(side).log[-1].text


def hits(game):
    return tuple(map(int, re.search(r"(\d+) Hits? on the attacker, (\d+) on", last(game, "a")).groups()))


def asked(game):
    return [each["name"] for each in game.request("a", "/api/actions").json[0]["fields"]]


@pytest.mark.parametrize("route", ["tabs", "spaces", "file", "turned"])
def test_the_assault_table_is_one_chart_complete_at_its_own_twelve_columns(game, route):
    table = assault_table()
    given = {
        "tabs": {"paste": "\n".join("\t".join(row) for row in table)},
        "spaces": {"paste": "\n".join(" ".join(row) for row in [ODDS, *table[1:]])},
        "file": {"file": csv_file(table)},
        "turned": {"paste": csv_text(list(zip(*table, strict=True)))},
    }
    page = visit(game.host(), CRT).send(given[route] | {"do": "bring"})
    assert "120 of 120 cells" in page.text
    box = save(page)
    first = box.text.partition("2. Forces")[0]
    assert (first.count("Combat Resolution Table\n"), tile(box, "Combat Resolution Table")) == (1, "Complete")
    assert "headings" not in box.text
    assert aids.missing(game.view("a"), game.open_game.game.charts["assault-results"], "a") == 0

    # The defender's Hits are the column's place: -2 is the 3rd, +1 the 6th, 2-1 the 10th.
    for attack, defense, shifts, column in ((6, 5, 0, 6), (5, 8, 0, 3), (9, 4, 0, 10), (9, 5, 1, 10), (4, 8, 2, 4)):
        assault(game, attack, defense, shifts)
        assert hits(game) == (10, column)


def test_a_whole_table_replaces_the_columns_and_a_part_is_merged(game):
    save(bring(game, CRT, "Die,1-4,1-2,0,2-1\n1,4/0,2/0,1/1,0/2"))
    save(bring(game, CRT, "Die,1-2,0,2-1\n2,2/1,1/2,0/3"))
    save(bring(game, CRT, "Die,+1,+2\n2,1/3,1/4"))
    box = dict(game.store.box("gulf-strike"))
    assert box.pop(HEADINGS) == "1-2 0 +1 +2 2-1"
    assert sorted(column for _, row, column in box if row == "1") == ["0", "1-2", "2-1"]


def test_headings_may_be_typed_and_are_kept_before_any_cell_is(game):
    typed = {f"Heading of column {n}": each for n, each in enumerate(["1:2", "0", "2:1", "2"], 1)}
    save(visit(game.host(), CRT), **typed)
    assert game.store.box("gulf-strike") == {HEADINGS: "1-2 0 +2 2-1"}
    assault(game, 7, 5)
    assert asked(game) == ["cell:+2", "cell:1-2", "cell:0", "cell:2-1"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [(["1-2", "0", "3-2"], "no column “3-2”"), (["1-2", "0"], "high ratios"), (["1-2", "0", "2-1", "2:1"], "another")],
)
def test_wrong_headings_are_not_saved(game, typed, why):
    headings = {f"Heading of column {n}": each for n, each in enumerate(typed, 1)}
    page = visit(game.host(), CRT).send(headings | {"do": "save"})
    assert (page.status, game.store.box("gulf-strike")) == (422, {})
    assert why in page.text


def test_a_game_asks_under_the_owners_headings_and_they_can_be_kept(game):
    assault(game, 6, 5)
    game.answer("a", **{"cell:headings": "1:3 1:2 -2 to -1 0 1 +2 to +3 2:1+"})
    assert asked(game) == [f"cell:{each}" for each in ("+1", "1-3", "1-2", "-2 to -1", "0", "+2 to +3", "2-1")]
    game.answer("a", **{"cell:+1": "1/2", "cell:+2 to +3": "-/3"})
    assert hits(game) == (1, 2)
    assault(game, 8, 5)
    assert hits(game) == (0, 3)
    assert tile(visit(game.host(), GULF).send(form="/typed"), "Combat Resolution Table") == "2 of 70 cells"


def test_a_box_file_of_format_1_has_its_cells_moved_under_their_headings(game):
    results = {"10": {"1": "3/0", "3": "1/2", "4": "0/3", "9": "9/9"}}
    charts = {"assault-columns": {"top": {"headings": "1-2, −1, 1, 2-1"}}, "assault-results": results}
    file = json.dumps({"file": "referee box", "format": 1, "games": {"gulf-strike": {"charts": charts}}})
    visit(game.host(), GULF).send({"file": file.encode()}, form="/file").send()
    cells = {key[2]: value for key, value in game.store.box("gulf-strike").items() if key != HEADINGS}
    assert cells == {"1-2": "3/0", "+1": "1/2", "2-1": "0/3"}
    assault(game, 6, 5)
    assert hits(game) == (1, 2)


def test_cells_kept_by_number_are_still_read_and_move_once_their_columns_are_headed(game):
    write_box(game.store, "gulf-strike", {("assault-results", "10", "3"): "1/2"})
    assault(game, 6, 5)
    game.answer("a", **{"cell:headings": "1-2 0 +1 2-1"})
    assert hits(game) == (1, 2)
    save(visit(game.host(), CRT), **{f"Heading of column {n}": h for n, h in enumerate(["1-2", "0", "+1", "2-1"], 1)})
    assert game.store.box("gulf-strike") == {HEADINGS: "1-2 0 +1 2-1", ("assault-results", "10", "+1"): "1/2"}


def detection_row(game):
    return {key[2]: value for key, value in game.store.box("gulf-strike").items() if key[1] == "Other air v air"}


def test_a_detection_row_reaches_as_far_as_it_is_filled_in(game):
    path = f"{GULF}/charts/detection"
    save(bring(game, path, "Range,0,1,2,3\nOther air v air,6,5,4,-"))
    assert detection_row(game) == {"0": 6, "1": 5, "2": 4, "range": 2}
    assert "not saved yet" not in visit(game.host(), path).text
    save(visit(game.host(), path), **{"Other air v air, 3": "2"})
    assert detection_row(game) == {"0": 6, "1": 5, "2": 4, "3": 2, "range": 3}
    save(bring(game, path, "Range,0,1,2,3\nOther air v air,7,3"))
    assert detection_row(game) == {"0": 7, "1": 3, "range": 1}


def test_an_odd_cell_from_a_game_does_not_end_its_row(game):
    write_box(game.store, "gulf-strike", {("detection", "Other air v air", "0"): 6})
    save(visit(game.host(), f"{GULF}/charts/detection"), **{"US air v air, 0": "7"})
    assert detection_row(game) == {"0": 6}


def test_the_detection_chart_is_complete_with_nothing_past_each_range(game):
    chart = game.open_game.game.charts["detection"]
    reaches = {row: chart.practice[row, "range"] for row in chart.rows}
    rows = [[row, *(chart.practice[row, str(n)] for n in range(reach + 1))] for row, reach in reaches.items()]
    box = save(bring(game, f"{GULF}/charts/detection", csv_text([["", *range(26)], *rows])))
    assert tile(box, chart.title) == "Complete"
    assert 0 not in [value for key, value in game.store.box("gulf-strike").items() if key[2] != "range"]
    assert {row: game.view("a").cell("detection", row, "range").value for row in chart.rows} == reaches
    assert aids.missing(game.view("a"), chart, "a") == 0


def test_a_strange_heading_changes_nothing_until_the_owner_says_what_it_is(game):
    page = bring(game, f"{RED}/charts/terrain", "Terrain,Cost,Shift\nClear,1,-\nTimber,2,1L\nMarsh,3,2L")
    assert (page.status, "not saved yet" in page.text) == (422, False)
    assert all(f"“{each}”" in page.text for each in ("Cost", "Timber", "Marsh"))
    save(page.send({"row:Timber": "woods", "do": "again"}))
    assert game.store.box("red-strike") == {
        ("terrain", "clear", "shifts left"): 0,
        ("terrain", "woods", "shifts left"): 1,
    }


def test_a_square_table_can_be_turned(game):
    page = bring(game, f"{GULF}/charts/troop-quality", ",Militia,Line\nElite,3L,1L")
    assert "either way round" in page.text
    save(page.send({"do": "turn"}))
    expected = {("troop-quality", "militia", "elite"): -3, ("troop-quality", "line", "elite"): -1}
    assert game.store.box("gulf-strike") == expected


def test_a_short_track_is_completed_in_one_tap(game):
    page = bring(game, f"{GULF}/charts/combat-track", "0 1 2 3 4\n1 1 2 2 3")
    assert "5 of 13 cells" in page.text
    save(page.send({"do": "ends"}))
    box = game.store.box("gulf-strike")
    assert [box["combat-track", "air-naval", str(n)] for n in range(13)] == [1, 1, 2, 2, *[3] * 9]


def test_a_track_and_a_table_longer_than_ours_are_read_to_their_ends(tmp_path):
    game = Served(tmp_path, "red-strike", practice=False)
    save(bring(game, f"{RED}/charts/combat-track", "Box,0-17,18-19,20+\nBlue,1,4,7"))
    game.do("nato", "roll", procedure="track", rating=40, target="air")
    assert "Hits: 7" in last(game, "wp")
    write_box(game.store, "red-strike", {("ground-ratio", "DRM", "1-1"): 10})
    save(bring(game, f"{RED}/charts/ground-results", "Roll,Result\n≤22,1/1\n23-24,-/4\n25+,-/6"))
    game.do("nato", "roll", procedure="ground-combat", attack=5, defense=5, drm=20)
    assert "Defender hits: 6" in last(game, "wp")


def test_a_sub_target_table_with_rolls_in_its_cells_is_whole_and_rolled_on(tmp_path):
    game = Served(tmp_path, "baltic-approaches", practice=False)
    box = save(bring(game, "/host/box/baltic-approaches/charts/sub-target", "Class,SAM*,Hull\nX,1-3,4+\nY,All,"))
    assert tile(box, "Naval Unit Sub-Target Table") == "Complete"
    game.do("nato", "roll", procedure="sub-target", target_class="y")
    assert "Sub target: sam" in last(game, "nato")


def test_on_the_strategic_map_a_line_that_is_not_entered_is_asked_where_it_stops():
    """A line that stops at 9 has its last number of the band 6-15 there, and a blank at 15."""
    ours, theirs = "a|Picket|surface|nation=Iran hex=J17", "b|Cruiser|surface|nation=USSR hex=J19"
    play = Gulf(ours, theirs, practice=False).at("reaction-1")
    play.do("b", "move-path", path="J18")
    marker = play.marker("Cruiser")
    play.do("a", "detect", marker=f"{marker.side}:{marker.name}", hex="J18")
    play.answer("a", **{"cell:range": 9, "cell:9": 3})
    # It must look for a submarine too, or the asking would say that there is none.
    play.answer("a", dice=[3], **{"cell:range": -1})
    assert play["Cruiser"].detected


@pytest.mark.parametrize("file", [csv_text, xlsx_file])
def test_a_chart_with_an_apostrophe_before_every_cell_reads_like_a_clean_one(game, file):
    def marked(rows):
        return [[f"'{cell}" for cell in row] for row in rows]

    def cells(rows):
        data = file(rows)
        page = visit(game.host(), CRT).send({"file": data.encode() if file is csv_text else data, "do": "bring"})
        return [field for field in page.forms[0]["fields"] if field[0].startswith(("c:", "column")) and field[1]]

    rows = [["Die", *ODDS], *([roll, *["1/2"] * len(ODDS)] for roll in range(1, 11))]
    assert len(cells(rows)) == 11 * len(ODDS)
    assert cells(marked(rows)) == cells(rows)


def test_a_photograph_given_as_a_table_is_pointed_to_its_place(game):
    host, path = game.host(), "/host/box/red-strike/charts/terrain"
    page = host.get(path).text
    assert "Under “strength multiplier”: Numbers from 1" in page
    token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
    sent = host.post(path, data={"csrf_token": token, "do": "bring", "file": (io.BytesIO(b"\0"), "card.jpg")})
    assert sent.status_code == 422 and "That is a picture" in sent.text
