import datetime

import pytest

from referee.engine.errors import Refusal
from referee.importers.charts.advice import advice
from referee.importers.charts.entering import Target, chart_rows, place
from referee.importers.check import check
from referee.importers.spreadsheets import exports
from referee.importers.spreadsheets.sheets import read_sheets, read_text
from referee.rules import game_named, games
from referee.rules.aids import charts_to_copy
from tests.importers.fixtures import TRACK, saved_ways, workbook

GAME = game_named("red-strike")
RATIO, COMBAT, CRT = (GAME.charts[id] for id in ("ground-ratio", "combat-track", "ground-results"))
DRMS = list(range(-4, 9))
ODDS = [tuple(map(int, column.split("-"))) for column in RATIO.columns]
GROUND = [n // 4 for n in range(18)]
TRACK_FILE = exports.csv_text([["row", *range(18)], ["air-naval", *TRACK], ["ground", *GROUND]])


@pytest.mark.parametrize("way", saved_ways(TRACK_FILE))
def test_a_chart_reads_the_same_however_it_was_saved(way):
    data, _ = check(saved_ways(TRACK_FILE)[way], GAME)
    assert (data["chart"], data["cells"]) == ("combat-track", [TRACK, GROUND])


def test_rows_and_columns_may_be_exchanged():
    text = exports.csv_file([["Box", "Ground", "Air/Naval"], *zip(range(18), GROUND, TRACK, strict=True)])
    assert check(text, GAME)[0]["cells"] == [TRACK, GROUND]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda a, b: datetime.date(2024, a, b),
        lambda a, b: datetime.date(2024, b, a),
        lambda a, b: f"{datetime.date(2024, a, b):%d-%b}",
        lambda a, b: f"{a:02}.{b:02}.2024",
        lambda a, b: datetime.time(a, b),
        lambda a, b: f"{a}:{b:02}:00 AM",
        lambda a, b: f"{a}:{b}",
    ],
)
def test_odds_turned_into_dates_and_times(spoil):
    data, _ = check(workbook([["", *(spoil(*odds) for odds in ODDS)], ["DRM", *DRMS]]), GAME)
    assert (data["chart"], data["cells"]) == ("ground-ratio", [DRMS])


def test_a_date_that_could_be_either_odds_is_not_guessed():
    placing = place(Target.of(RATIO), read_text("row,1-1,2024-01-02\nDRM,0,1"))
    assert placing.values == {("DRM", "1-1"): 0}
    assert "Row 2, column C" in placing.wrong_headings[0]
    assert "turned into a date" in placing.wrong_headings[0]


def test_wrong_cells_are_all_named():
    with pytest.raises(Refusal) as caught:
        check(TRACK_FILE.replace("air-naval,1,1", "air-naval,x,99").encode(), GAME)
    assert "Row 2, column B (air-naval, 0): “x”" in str(caught.value)
    assert "Row 2, column C (air-naval, 1): 99" in str(caught.value)


def test_another_games_table_is_read_cell_for_cell_with_its_codes_named():
    cells = [["X/-", "1/2", "-/Q1"], ["2/1R", "-/1", "X/X"], ["1/-", "1/1", "Q1/2"]]
    text = "Die;1:2;3:2;7:2\n" + "".join(f"{n - 1};{';'.join(row)}\n" for n, row in enumerate(cells))
    data, _ = check(text.encode(), GAME)
    assert data["chart"] is None
    assert (data["rows"], data["columns"], data["cells"]) == (["-1", "0", "1"], ["1:2", "3:2", "7:2"], cells)
    assert data["unknown_codes"] == ["Q1", "X"]


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("4\t5\n6\t7", {("air-naval", "3"): 4, ("air-naval", "4"): 5, ("ground", "3"): 6, ("ground", "4"): 7}),
        ("ground" + "\t2" * 18, {("ground", str(box)): 2 for box in range(18)}),
        ("\t16\t17\nground\t5\t-", {("ground", "16"): 5, ("ground", "17"): 0}),
    ],
)
def test_a_pasted_block_lands_at_the_cursor_unless_it_has_headings(pasted, expected):
    assert place(Target.of(COMBAT, corner=("air-naval", "3")), read_text(pasted)).values == expected


def test_a_block_that_does_not_fit_is_refused_whole():
    with pytest.raises(Refusal, match="room for 1 of 2"):
        place(Target.of(COMBAT, corner=("ground", "16")), read_text("1\t1\t1"))


def test_warnings_of_contradictions_gaps_and_trends():
    entered = {("air-naval", str(box)): hits for box, hits in ((1, 1), (2, 2), (4, 3), (5, 2))}
    found = {each.places: each.text for each in advice(COMBAT, COMBAT.rows, COMBAT.columns, entered)}
    assert found == {
        (("air-naval", "2"),): "Row air-naval, box 2: you have 2, but the rulebook implies 1 [15.7.1].",
        (("air-naval", "3"),): "Row air-naval has a gap: 3.",
        (("air-naval", "5"),): "Row air-naval, box 5: 2 follows 3, though values usually rise.",
    }


def test_a_chart_that_agrees_with_the_book_has_no_warning():
    assert advice(CRT, CRT.rows, CRT.columns, CRT.practice) == []


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_chart_survives_export_and_import(game):
    for chart in charts_to_copy(game).values():
        box = {(each.id, *at): value for each in game.charts.values() for at, value in each.practice.items()}
        expected = {where: cell.value for where, cell in chart.known.items()} | dict(chart.practice)
        if expected:
            placing = place(Target.of(chart), read_sheets(exports.csv_file(chart_rows(chart, box)))[""])
            assert (placing.wrong_cells, placing.wrong_headings) == ([], []), chart.id
            typed = {where: exports.as_text(value) for where, value in expected.items() if value != ""}
            assert {where: exports.as_text(value) for where, value in placing.values.items()} == typed, chart.id
