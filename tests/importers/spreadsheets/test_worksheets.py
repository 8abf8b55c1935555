"""A workbook is read as its owner sees it, and what is not read is named."""

import datetime
import io

import pytest

from referee.cli import main
from referee.engine.errors import Refusal
from referee.importers.check import check
from referee.importers.spreadsheets.sheets import read_sheets
from referee.rules import game_named
from tests.importers.fixtures import assault_table
from tests.importers.workbooks import Sheet, edited, ods, ods_repeating, one_string_everywhere, xls, xlsx
from tests.support.pages import visit
from tests.support.served import Served

RED = game_named("red-strike")
HEADER = ["side", "name", "type", "strength"]
HIDING = (
    Sheet([HEADER, ["nato", "Old", "ground", 1], ["nato", "New", "ground", 2]], hidden_rows=[1], hidden_columns=[3]),
    Sheet([HEADER, ["wp", "Draft", "ground", 3]], "Drafts", is_hidden=True),
)
HIDDEN = ["Hidden in sheet “Units”, so not read: row 2; column D.", "Sheet “Drafts” is hidden, so it is not read."]


def units(data):
    return [(each["side"], each["name"], each["strength"]) for each in check(data, RED)[0]["units"]]


def refusal(data):
    with pytest.raises(Refusal) as caught:
        check(data, RED)
    return str(caught.value)


@pytest.mark.parametrize("saved", [xlsx, xls, ods])
def test_a_merged_cell_is_its_value_in_each_row_but_a_title_or_a_tall_row_stays_one(saved):
    rows = [
        ["My forces"],
        HEADER,
        ["nato", "Jäger", "ground", 8],
        [None, "Guards", "ground", None],
        ["wp", "Tall", "ground", 5],
        [None] * 4,
        ["wp", "Last", "ground", 3],
    ]
    merged = [(0, 0, 0, 3), (2, 3, 0, 0), (2, 3, 3, 3), *((4, 5, c, c) for c in range(4))]
    expected = [("nato", "Jäger", 8), ("nato", "Guards", 8), ("wp", "Tall", 5), ("wp", "Last", 3)]
    assert units(saved(Sheet(rows, merged=merged))) == expected


def test_a_column_made_wide_by_merging_stays_one():
    rows = [["side", "name", None, "type", "strength"], ["nato", "Guards", None, "ground", 4]]
    assert units(xlsx(Sheet(rows, merged=[(0, 0, 1, 2), (1, 1, 1, 2)]))) == [("nato", "Guards", 4)]


def test_a_chart_with_a_merged_corner_title_and_run_of_results():
    header, *body = assault_table()
    body[0][2:4] = [None, None]
    rows = [["Die", "Odds", *[None] * 11], [None, *header[1:]], *body]
    read, _ = check(xlsx(Sheet(rows, merged=[(0, 1, 0, 0), (0, 0, 1, 12), (2, 2, 1, 3)])), None)
    assert (read["chart"], read["cells"][0][:4]) == ("assault-results", ["1/1", "1/1", "1/1", "1/4"])
    assert not [each for each in read["warnings"] if "unread" in each]


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_what_is_hidden_is_left_out_and_named(saved):
    read, text = check(saved(*HIDING), RED)
    assert [(each["name"], each["strength"] == 2) for each in read["units"]] == [("New", False)]
    assert read["unread"] == HIDDEN
    assert all(each in text for each in HIDDEN)


def test_an_xls_names_its_hidden_sheet_and_says_that_hidden_rows_are_read():
    book = read_sheets(xls(*HIDING))
    assert (list(book), book.unread[0]) == (["Units"], HIDDEN[1])
    assert "Hidden rows and columns of an xls file are read" in book.unread[1]


def test_a_new_game_names_what_is_hidden(tmp_path, capsys):
    (tmp_path / "units.xlsx").write_bytes(xlsx(*HIDING))
    main(["new", "red-strike", "--units", str(tmp_path / "units.xlsx"), "--data", str(tmp_path / "data")])
    assert HIDDEN[0] in capsys.readouterr().err


def test_the_preview_and_the_chart_editor_name_what_is_hidden(tmp_path):
    game = Served(tmp_path, "gulf-strike", practice=False)
    page = visit(game.host(), "/host/box/gulf-strike/charts/assault-results")
    chart = xlsx(Sheet(assault_table(), hidden_rows=[3]))
    assert "so not read: row 4." in page.send({"file": (io.BytesIO(chart), "crt.xlsx"), "do": "bring"}).text
    page = visit(game.host(), "/host/box/red-strike/catalogue/import")
    page = page.send({"in:file": (io.BytesIO(xlsx(*HIDING)), "units.xlsx")})
    assert HIDDEN[0] in page.text
    assert HIDDEN[0] in page.send({}).text


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_a_formula_with_no_saved_value_is_a_wrong_cell(saved):
    data = saved(Sheet([HEADER, ["nato", "Guards", "ground", "=4+4"]]))
    assert "Row 2, column strength: a formula has no saved value" in refusal(data)


def test_a_formula_is_its_saved_value_even_an_empty_one_but_not_a_stand_in():
    def saving(cell):
        data = xlsx(Sheet([HEADER, ["nato", "Guards", "ground", 77]]))
        return edited(data, '<c r="D2" t="n"><v>77</v></c>', cell)

    assert units(saving('<c r="D2"><f>4+4</f><v>8</v></c>')) == [("nato", "Guards", 8)]
    assert read_sheets(saving('<c r="D2" t="str"><f>""</f><v></v></c>'))["Units"][1][3] == ""
    assert "no saved value" in refusal(saving('<c r="D2"><f>4+4</f><v>0</v></c>'))


@pytest.mark.parametrize("saved", [xlsx, xls, ods])
def test_an_error_is_a_wrong_cell_and_never_a_name_or_a_comment(saved):
    rows = [[*HEADER[:3], "aa-b-ecm"], ["nato", "#REF!", "ground"], ["#REF!", "A", "air"], ["wp", "B", "air", "#REF!"]]
    said = refusal(saved(Sheet(rows)))
    for where in ("Row 2, column name", "Row 3, column side", "Row 4, column aa-b-ecm"):
        assert f"{where}: the spreadsheet shows the error #" in said


def test_an_error_that_was_saved_in_a_csv_is_a_wrong_cell_too():
    assert "shows the error #N/A" in refusal(b"side,name,type,strength\nnato,Guards,ground,#N/A")


@pytest.mark.parametrize("saved", [xlsx, xls, ods])
@pytest.mark.parametrize("is_month_first", [True, False])
def test_results_that_became_dates_are_read_the_way_that_the_odds_did(saved, is_month_first):
    def date(first, second):
        return datetime.date(2024, first, second) if is_month_first else datetime.date(2024, second, first)

    rows = [
        ["Die", date(1, 2), 0, 1, date(2, 1), datetime.time(3, 1)],
        [1, date(1, 2), date(2, 1), date(1, 1), datetime.date(2000, 2, 1), "0/3"],
        [2, date(3, 1), "0/1", "0/2", date(1, 4), "0/4"],
    ]
    read, _ = check(saved(Sheet(rows)), game_named("gulf-strike"))
    assert read["columns"] == ["1-2", "0", "+1", "2-1", "3-1"]
    assert read["cells"][:2] == [["1/2", "2/1", "1/1", "2/0", "0/3"], ["3/1", "0/1", "0/2", "1/4", "0/4"]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: one_string_everywhere(1_900, 500, 20), "300 times its size"),
        (lambda: one_string_everywhere(32_000, 4_000, 20), "300 times its size"),
        (lambda: edited(xlsx(Sheet([["a"]])), 'r="A1"', 'r="XFD1048576"'), "something in cell XFD1048576"),
        (lambda: edited(xlsx(Sheet([["a"]])), "<sheetData>", "<a/>" * 500_000 + "<sheetData>"), "300 times its size"),
        (lambda: ods_repeating(1, 1_000_000, 100), "something in cell CV1000000"),
        (lambda: ods_repeating(1, 90_000, 100), "more than 4,000,000 cells"),
        (lambda: xls(Sheet([[None] * 250 + ["a"]])), "something in cell IQ1"),
        (lambda: xls(Sheet([["a"]]))[:700], "not a workbook|damaged"),
    ],
)
def test_a_small_workbook_that_would_cost_much_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(make())


def test_a_merged_area_costs_no_more_than_the_cells_in_use():
    area = '</sheetData><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
    assert read_sheets(edited(xlsx(Sheet([["a"]])), "</sheetData>", area)) == {"Units": [["a"]]}
