"""A card is copied as it is printed: its own headings and words, either way round, and never in the wrong place."""

import csv
import datetime
from itertools import groupby
from pathlib import Path

import pytest

from referee.engine.errors import Refusal
from referee.importers.charts.entering import Target, place
from referee.importers.charts.results import read_value
from referee.importers.check import check
from referee.importers.spreadsheets.exports import csv_file
from referee.importers.spreadsheets.sheets import read_sheets, read_text
from referee.rules import games
from referee.rules.aids import charts_to_copy, is_numeral
from tests.importers.fixtures import ODDS, assault_table, workbook

RED, GULF, BALTIC = (games()[id] for id in ("red-strike", "gulf-strike", "baltic-approaches"))
SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
PRACTISED = [
    pytest.param(game, chart, id=f"{game.id}/{chart.id}")
    for game in games().values()
    for chart in charts_to_copy(game).values()
    if chart.practice
]


def pasted(chart, text, corner=None):
    rows, columns = chart.layout({})
    start = corner or ("".join(rows[:1]), "".join(columns[:1]))
    return place(Target.of(chart, corner=start), read_text(text) if isinstance(text, str) else text)


def cells(chart, text, corner=None):
    placing = pasted(chart, text, corner)
    assert (placing.wrong_headings, placing.wrong_cells) == ([], [])
    return placing.values


def line(chart, text, row):
    found = cells(chart, text)
    return [found.get((row, column)) for column in chart.columns]


def sample(name):
    if not (SAMPLES / name).exists():
        pytest.skip(f"needs ../shared/samples/{name}")
    return (SAMPLES / name).read_bytes()


def sheet_of(chart):
    rows = dict.fromkeys(row for row, _ in chart.practice)
    body = ([row, *(str(chart.practice[row, column]) for column in chart.columns)] for row in rows)
    return [[chart.row_title, *chart.columns], *body]


def turned(rows):
    return [list(each) for each in zip(*rows, strict=True)]


def other_way_round(chart, sheet):
    """The corner names what is down the side."""
    (corner, *header), *body = turned(sheet)
    return [[chart.row_title if corner == chart.column_title else chart.column_title, *header], *body]


def as_run(rolls, every):
    if rolls[-1] == every[-1]:
        return f"{rolls[0]}+"
    if rolls[0] == every[0]:
        return f"≤{rolls[-1]}"
    return rolls[0] if len(rolls) == 1 else f"{rolls[0]} to {rolls[-1]}"


def by_roll(chart):
    """Its practice values with a column for each roll, if it has rolls."""
    sheet = sheet_of(chart)
    for way in (sheet, other_way_round(chart, sheet)):
        if len(way[0]) > 6 and all(map(is_numeral, way[0][1:])):
            return way
    return None


ROLLED = [each for each in PRACTISED if by_roll(each.values[1]) and each.values[1].id != "ew-attack"]


@pytest.mark.parametrize(("game", "chart"), PRACTISED)
def test_every_chart_is_read_either_way_round(game, chart):
    sheet = sheet_of(chart)
    other_way = other_way_round(chart, sheet)
    expected = {place: value for place, value in chart.practice.items() if value != ""}
    assert cells(chart, sheet) == cells(chart, other_way) == expected
    assert check(csv_file(other_way), game)[0]["chart"] == chart.id


@pytest.mark.parametrize(("game", "chart"), ROLLED)
def test_every_table_of_rolls_takes_ranges_as_headings(game, chart):
    head, *columns = turned(by_roll(chart))
    every = [column[0] for column in columns]
    runs = [(results, [column[0] for column in run]) for results, run in groupby(columns, lambda each: each[1:])]
    short = [head, *([as_run(rolls, every), *results] for results, rolls in runs)]
    assert cells(chart, turned(short)) == cells(chart, other_way_round(chart, turned(short))) == chart.practice


@pytest.mark.parametrize(
    ("game", "chart"), [each for each in ROLLED if each.values[1].id not in ("weather", "political-events")]
)
def test_every_table_of_rolls_takes_results_as_headings(game, chart):
    (corner, *every), *body = by_roll(chart)
    results = sorted({result for row in body for result in row[1:]})
    sheet = [[corner, *results]]
    for name, *row in body:
        runs = [
            (result, [roll for roll, _ in run]) for result, run in groupby(zip(every, row, strict=True), lambda e: e[1])
        ]
        sheet.append([name, *(", ".join(as_run(rolls, every) for r, rolls in runs if r == each) for each in results)])
    assert cells(chart, sheet) == cells(chart, other_way_round(chart, sheet)) == chart.practice


@pytest.mark.parametrize(("game", "chart"), [each for each in PRACTISED if not each.values[1].open_columns])
def test_no_chart_takes_a_block_under_headings_that_it_lacks(game, chart):
    header, *body = sheet_of(chart)
    strange = [header[0], *(f"Qq {n}" for n in range(len(header[1:]) + 1))]
    placing = pasted(chart, [strange, *([*row, row[-1]] for row in body)])
    assert placing.values == {}
    assert "Qq 0" in " ".join(placing.wrong_headings)


@pytest.mark.parametrize(
    ("low", "middle", "high"),
    [
        ("≤3", "4-7", "8+"),
        ("3 or less", "4 – 7", "8 or more"),
        ("<=3", "4 to 7", ">=8"),
        ("<4", "4,5,6,7", ">7"),
        ("1-3", "4..7", "8-0"),
        ("3-Jan", "2024-07-04", "≥ 8"),
    ],
)
def test_ranges_are_read_however_they_are_written(low, middle, high):
    chart, expected = GULF.charts["soviet-air-defense"], [0] * 3 + [1] * 4 + [2] * 3
    for sheet in (
        [["Die", "Hits"], [low, "-"], [middle, "1"], [high, "2"]],
        [[low, middle, high], ["No effect", "1 Hit", "2 Hits"]],
        [["No effect", "1 Hit", "2 Hits"], [low, middle, high]],
    ):
        assert cells(chart, sheet) == {(str(die), "Hits"): hits for die, hits in enumerate(expected, 1)}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Roll,1-4,4-10\nA,EWR,Hull", "comes twice, as ewr and as hull"),
        ("Class,EWR,Hull\nA,1-4,4+", "comes twice, as ewr and as hull"),
        ("Class,EWR,Sonar,Hull\nA,1,2-3,4+", "no result “Sonar”"),
        ("Class,EWR,AAA,Hull\nA,1,2-10,11+", "“11+”"),
        ("Class,EWR,AAA,Hull\nA,1,two,3+", "“two”"),
    ],
)
def test_a_roll_with_two_results_or_a_result_with_no_meaning_is_named(text, named):
    assert named in " ".join(pasted(BALTIC.charts["sub-target"], text).wrong_headings)


def test_rows_may_be_named_on_the_right():
    assert (
        line(BALTIC.charts["sub-target"], "Hull,AAA,Target Class\n3+,1-2,X\nAll,,Y", "X") == ["aaa"] * 2 + ["hull"] * 8
    )


def test_the_sample_sub_target_table():
    data = sample("baltic-sub-targets.csv")
    read, _ = check(data, None)
    assert (read["game"], read["chart"], read["warnings"]) == (BALTIC.id, "sub-target", [])
    _, header, *lines, _ = csv.reader(data.decode().splitlines())
    assert read["rows"] == [each[0] for each in lines]
    for found, (_, *rolls) in zip(read["cells"], lines, strict=True):
        for result, cell in zip(header[1:], rolls, strict=True):
            ends = [int(end) for end in cell.replace("All", "1+").replace("+", "-10").split("-") if end]
            expected = list(range(ends[0], ends[-1] + 1)) if ends else []
            assert [n for n, each in enumerate(found, 1) if each == result.strip("*").lower()] == expected


def test_the_sample_table_of_another_game_is_none_of_ours():
    data = sample("dragons-crt.csv")
    assert check(data, None)[0]["chart"] is None
    for game in games().values():
        for chart in charts_to_copy(game).values():
            placing = pasted(chart, read_sheets(data)[""])
            assert placing.wrong_headings or placing.wrong_cells, chart.id


# Gulf Strike's Combat Resolution Table

CRT = GULF.charts["assault-results"]


@pytest.mark.parametrize(
    "headings",
    [
        ODDS,
        ["1:3", "1:2", "−2", "−1", "0", "1", "2", "3", "4", "2:1", "3:1", "4:1+"],
        [
            datetime.date(2024, 1, 3),
            datetime.date(2024, 1, 2),
            *ODDS[2:9],
            *(datetime.date(2024, n, 1) for n in (2, 3, 4)),
        ],
        ["1-Mar", "1-Feb", *ODDS[2:9], "2-Jan", "3-Jan", "4-Jan"],
    ],
)
def test_the_assault_table_keeps_its_own_headings(headings):
    _, *body = assault_table()
    read, _ = check(workbook([["Die", *headings], *body]), None)
    assert (read["chart"], read["columns"], read["cells"]) == (CRT.id, ODDS, [row[1:] for row in body])


def test_the_assault_table_needs_no_corner_and_no_die_column():
    _, *body = assault_table()
    expected = {(row[0], odds): cell for row in body for odds, cell in zip(ODDS, row[1:], strict=True)}
    assert cells(CRT, [ODDS, *body]) == cells(CRT, [ODDS, *(row[1:] for row in body)]) == expected


def test_a_range_of_differentials_is_one_column():
    placing = pasted(CRT, "Die;≤1-2;-3 to -1;0,+1;+2/+3;+4-+6;+7+;2-1\n1;3/0;2/0;1/1;1/2;-/2;-/3;-")
    assert placing.columns == ["1-2", "-3 to -1", "0 to +1", "+2 to +3", "+4 to +6", "+7", "2-1"]


@pytest.mark.parametrize(("headings", "named"), [("1-2,3-2,2-1", "3-2"), ("1,2,3", "1"), ("1-2,Even,2-1", "Even")])
def test_the_assault_table_refuses_other_headings(headings, named):
    assert f"no column “{named}”" in pasted(CRT, f"Die,{headings}\n1,2/0,1/1,0/2\n2,2/0,1/1,0/2").wrong_headings[0]


# The combat track

BLUE, GREEN, BOXES = "1,1,1,2,2,3", "0,1,1,1,2,2", "0,1,2,3,4,5"


@pytest.mark.parametrize(
    "text",
    [
        f"Box,{BOXES}\nBlue,{BLUE}\nGreen,{GREEN}",
        f",{BOXES}\nGreen row (ground),{GREEN}\nBlue row (air/naval),{BLUE}",
        f"Blue,{BLUE}\nBox,{BOXES}\nGreen,{GREEN}",
        f"{BLUE}\n{BOXES}\n{GREEN}",
        f"{BOXES}\n{BLUE}\n{GREEN}",
        f"{BOXES}\nBlue,{BLUE}\nGreen,{GREEN}",
    ],
)
def test_the_track_is_read_by_its_colours(text):
    read, _ = check(text.encode(), RED)
    assert [row[:7] for row in read["cells"]] == [[1, 1, 1, 2, 2, 3, None], [0, 1, 1, 1, 2, 2, None]]
    assert line(RED.charts["combat-track"], text, "ground")[:6] == [0, 1, 1, 1, 2, 2]


@pytest.mark.parametrize("game", [RED, GULF], ids=["red", "gulf"])
@pytest.mark.parametrize(
    "text",
    [
        f"{BOXES}\n{BLUE}",
        f"{BLUE}\n{BOXES}",
        f"{BOXES[::-1]}\n{BLUE[::-1]}",
        f"Box,{BOXES}\nHits,{BLUE}",
        f"Box,{BOXES}\nBlue,{BLUE}",
        "Box,0-2,3-4,5\nHits,1,2,3",
        "0,1\n1,1\n2,1\n3,2\n4,2\n5,3",
        "Box,Hits\n0,1\n1,1\n2,1\n3,2\n4,2\n5,3",
    ],
)
def test_box_numbers_over_one_row_of_hits(game, text):
    expected = {("air-naval", str(box)): hits for box, hits in enumerate([1, 1, 1, 2, 2, 3])}
    assert cells(game.charts["combat-track"], text) == expected
    read, _ = check(text.encode(), game)
    assert (read["chart"], read["cells"][0][:7]) == ("combat-track", [1, 1, 1, 2, 2, 3, None])


def test_one_row_of_hits_goes_to_the_row_it_is_pasted_in_and_under_its_own_boxes():
    placing = pasted(RED.charts["combat-track"], "4,5,6,7\n1,2,2,3", ("ground", "9"))
    assert placing.values == {("ground", "4"): 1, ("ground", "5"): 2, ("ground", "6"): 2, ("ground", "7"): 3}
    assert "read as ground" in placing.notes[0]


def test_a_track_of_one_row_takes_two_colours_only_if_they_agree():
    track = GULF.charts["combat-track"]
    assert line(track, f"Box,{BOXES}\nBlue,{BLUE}\nGreen,{BLUE}", "air-naval")[:6] == [1, 1, 1, 2, 2, 3]
    assert "“Green”" in pasted(track, f"Box,{BOXES}\nBlue,{BLUE}\nGreen,{GREEN}").wrong_headings[0]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"Box,{BOXES}\nRed,{BLUE}\nYellow,{GREEN}", "Red"),
        ("A,B,C\n1,1,2", "B"),
        ("Red,1,1,2", "Red"),
        ("Box,Blue,Green\nNil,1,0\n1,1,1\n2,2,1", "Nil"),
        ("50,51,52,53\n1,1,2,2", "50"),
    ],
)
def test_a_block_with_headings_never_goes_by_position(text, named):
    placing = pasted(RED.charts["combat-track"], text)
    assert ("air-naval", "0") not in placing.values
    assert f"“{named}”" in " ".join(placing.wrong_headings)


# Detection


def detection_row(text, name):
    read, _ = check(text.encode(), GULF)
    assert read["chart"] == "detection"
    return read["cells"][read["rows"].index(name)]


def test_a_detection_row_ends_where_its_numbers_do():
    text = "Range,0,1,2,3,4\nOther air v air,5,4,,,\nOther air v surface,6,5,4,-,-\nOther HQ v air,-,-,-,-,-"
    assert detection_row(text, "Other air v air") == [1, 5, 4, *[None] * 24]
    assert detection_row(text, "Other air v surface") == [2, 6, 5, 4, *[None] * 23]
    assert detection_row(text, "Other HQ v air") == [-1, *[None] * 26]
    assert not [each for each in check(text.encode(), GULF)[0]["warnings"] if "has a gap" in each]


@pytest.mark.parametrize("bands", ["0,1-5,6-15,16-25", "0,1–5,Strategic 1,Strategic 2"])
def test_detection_by_range_band(bands):
    text = f"Detector,{bands}\nOther EWDA v air,8,6,3,\nOther air v air,4,,,"
    assert detection_row(text, "Other EWDA v air") == [15, 8, *[6] * 5, *[3] * 10, *[None] * 10]


@pytest.mark.parametrize(
    "lines",
    [
        "Unit,Line,0,1,2,3\nSurface Naval Unit/Other,Detection: Air,6,5,,\n,Detection: Sub-Surface,4,3,2,",
        ",0,1,2,3\nSurface Naval Unit/Other\nDetection: Air,6,5\nDetection: Sub-Surface,4,3,2",
        "Strategic range,0,,,\nOperational range,0,1,2,3\nOther surface vs air,6,5\nOther surface vs. submarines,4,3,2",
    ],
)
def test_detection_lines_as_the_summary_heads_them(lines):
    assert detection_row(lines, "Other surface v air")[:4] == [1, 6, 5, None]
    assert detection_row(lines, "Other surface v submarine")[:5] == [2, 4, 3, 2, None]


def test_a_row_of_cells_is_not_taken_for_the_header():
    placing = pasted(GULF.charts["detection"], "Range,0,1-5,6-15\nUS air v air,7,4,\nFrigates,8,6,2")
    assert (placing.down.unknown, placing.values["US air v air", "0"]) == (["Frigates"], 7)


def test_a_detection_row_that_no_unit_could_use_is_refused():
    with pytest.raises(Refusal, match="no row “Frigates”"):
        check(b"Range,0,1,2,3\nUS air v air,7,6,5,4\nUS air v surface,7,6,5,4\nFrigates,5,4,,", GULF)


def test_red_strikes_rows_by_range_end_the_same_way():
    read, _ = check(b"Range,0,1,2,3,Strategic 0\nUK surface v air,8,6,4,,5\nWP ground v air,6,,,,6", RED)
    row = dict(zip(read["columns"], read["cells"][read["rows"].index("UK surface v air")], strict=True))
    assert {column: n for column, n in row.items() if n} == {"max": 2, "0": 8, "1": 6, "2": 4, "Strat 0": 5}
    assert line(RED.charts["bvr"], "Aircraft,1,2,3,4\nJet,6,4,,", "Jet")[:4] == [6, 4, 0, 0]


# Other charts


def test_a_result_beside_two_numbers_is_no_table_of_rolls():
    found = cells(RED.charts["ground-results"], "3R,1,1", ("16", "defender"))
    assert found == {("16", "defender"): "3R", ("16", "defender 5 RE"): 1, ("16", "defender 9 RE"): 1}


def test_both_sides_results_may_share_a_cell_or_have_two_tiers_of_headings():
    chart = RED.charts["ground-results"]
    found = cells(chart, "Roll;Attacker/Defender\n-4 or less;3R/-\n-3 to 20;1/1\n21+;-/4R")
    assert [found[row, who] for row in ("-5", "0", "22") for who in ("attacker", "defender")] == [
        *("3R", "-", "1", "1", "-", "4R")
    ]
    tiers = ",Attacker,,,Defender,,\nRoll,Hits,≥5 RE,≥9 RE,Hits,≥5 RE,≥9 RE\n3,2,+1,-,1R,-,+1\n24,0,-,-,5R,1,1"
    assert line(chart, tiers, "3") == ["2", 1, 0, "1R", 0, 1]
    assert line(chart, tiers, "24") == ["0", 0, 0, "5R", 1, 1]


def test_the_last_odds_may_stand_for_all_beyond():
    found = line(RED.charts["ground-ratio"], "≤1:3,1:2,1:1,2:1 or more\n-3,-1,0,+2", "DRM")
    assert found == [-3, -3, -1, 0, *[2] * 9]


@pytest.mark.parametrize(("corner", "shift"), [("Attacker", 2), ("Defender", -2), ("Defender \\ Attacker", -2)])
def test_a_square_table_is_turned_by_its_corner(corner, shift):
    placing = pasted(GULF.charts["troop-quality"], f"{corner},Militia,Elite\nMilitia,-,2L\nElite,2R,-")
    assert placing.values["elite", "militia"] == shift


@pytest.mark.parametrize(
    ("game", "chart", "column", "printed", "value"),
    [
        (BALTIC, "naval-aaa", "deck", "–", 99),
        (BALTIC, "naval-aaa", "deck", "14+", 14),
        (BALTIC, "ship-damage", "3", "—", "none"),
        (RED, "terrain", "shifts left", "2L", 2),
        (RED, "terrain", "strength multiplier", "-", 1),
        (RED, "terrain", "strength multiplier", "×2", 2),
        (GULF, "terrain", "armor MP", "P", "0"),
        (GULF, "terrain", "other defense", "-", "1"),
        (GULF, "formations", "attack multiple", "x½", "1/2"),
        (GULF, "formations", "attack multiple", "1½", "1.5"),
        (GULF, "formations", "ZOC", "-", "none"),
    ],
)
def test_a_cell_means_what_it_does_on_its_own_card(game, chart, column, printed, value):
    assert read_value(game.charts[chart], column, printed) == value
