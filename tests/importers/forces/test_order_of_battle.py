import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.catalogue import CATALOGUE
from referee.engine.errors import Refusal
from referee.importers.check import check
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import order_rows, read_whole
from referee.importers.scenarios import shipped
from referee.importers.spreadsheets import exports, sheets
from referee.rules import game_named
from tests.importers.fixtures import saved_ways, workbook

GAME = game_named("red-strike")
ORDER = """side,name,type,hex,nation,aa,base,arrives
nato,Büchel,base,0412,West Germany,3,,
NATO,Eagle 1,Air,,US,8,Büchel,
Warsaw Pact,1st Tank,ground,2016,USSR,,,GT6-C3
"""


def read(data, *columns, **target):
    data = data.encode() if isinstance(data, str) else data
    units = read_whole(ImportTarget.forces(GAME, **target), sheets.read_sheets(data)).units
    return [tuple(unit[column] for column in columns) for unit in units]


def refusal(data, **target):
    with pytest.raises(Refusal) as caught:
        read(data, **target)
    return str(caught.value)


@pytest.mark.parametrize("way", saved_ways(ORDER))
def test_an_order_reads_the_same_however_it_was_saved(way):
    assert read(saved_ways(ORDER)[way], "side", "name", "type", "hex", "aa", "base", "arrives") == [
        ("nato", "Büchel", "base", "0412", 3, "", ""),
        ("nato", "Eagle 1", "air", "", 8, "Büchel", ""),
        ("wp", "1st Tank", "ground", "2016", None, "", "GT6-C3"),
    ]


def test_every_wrong_cell_is_named_at_once():
    text = "side,name,type,hex,aa,base\nnato,A,dragon,0412,x,\n\nmars,,air,99999,1,\nwp,C,air,,,Nowhere\nwp,D,air,,1,,5"
    named = [line.partition(":")[0] for line in refusal(text, present=frozenset()).splitlines()]
    cells = [(2, "type"), (2, "aa"), (4, "side"), (4, "hex"), (4, "name"), (5, "base"), (6, 7)]
    assert named == [f"Row {row}, column {column}" for row, column in cells]


def test_packed_ratings_and_quantities():
    text = "Faction,Unit,Type,AA-B-ECM,Qty\nwp,Fitter,air,2-5-3,2\nwp,Fencer,air,1/7/4,\nwp,Spare,air,1-1-1,0"
    assert read(text, "name", "aa", "b", "ecm") == [("Fitter 1", 2, 5, 3), ("Fitter 2", 2, 5, 3), ("Fencer", 1, 7, 4)]


def test_rows_that_are_no_units_are_listed():
    text = "side,name,type,aa\nNorthern front,,,\nwp,A,air,3\nside,name,type,aa\nTotal,,,3"
    data, _ = check(text.encode(), GAME)
    assert [unit["name"] for unit in data["units"]] == ["A"]
    assert [each["row"] for each in data["skipped"]] == [2, 4, 5]
    assert "repeats the header" in data["skipped"][1]["why"]


@pytest.mark.parametrize("hex", ["0412", "412", "04.12", "4.12", "412.0", '="0412"', "'0412"])
def test_a_hex_that_lost_its_zero(hex):
    assert read(f"side;name;type;hex\nwp;A;ground;{hex}", "hex") == [("0412",)]


@pytest.mark.parametrize(
    ("column", "cell", "question"),
    [
        ("hex", "4.1", "Is it 0410 or 0401?"),
        ("hex", "04. Dez", "Is it 0412 or 1204?"),
        ("hex", "12", "Is it 0012?"),
        ("ma", "1.000", "could be 1 or 1000"),
        ("aa-b-ecm", datetime.date(2012, 5, 4), "Is it 5-4-12 or 4-5-12?"),
    ],
)
def test_a_doubtful_cell_is_asked_about(column, cell, question):
    said = refusal(workbook([["side", "name", "type", column], ["wp", "A", "air", cell]]))
    assert said.startswith(f"Row 2, column {column}:")
    assert question in said


def test_a_date_that_can_be_only_one_rating_is_restored():
    rows = [["side", "name", "type", "aa-b-ecm"], ["wp", "A", "air", datetime.date(2012, 4, 4)]]
    assert read(workbook(rows), "aa", "b", "ecm") == [(4, 4, 12)]


def test_each_side_may_have_its_own_sheet():
    header = ["side", "name", "type"]
    assert read(workbook([header, ["nato", "A", "air"]], [header, ["wp", "B", "air"]]), "name") == [("A",), ("B",)]


def test_the_catalogue_fills_only_empty_cells():
    box = {(CATALOGUE, "F-15", column): value for column, value in (("type", "air"), ("aa", 8), ("ecm", 5))}
    found = read("side,name,model,aa\nnato,One,f-15,\nnato,Ace,F-15,9", "model", "type", "aa", "ecm", box=box)
    assert found == [("F-15", "air", 8, 5), ("F-15", "air", 9, 5)]


def _zipped(name, body):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, body)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (sheets.MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: "side,name,type\n" + "wp,A,air\n" * sheets.MAX_ROWS, "more than 100,000 rows"),
        (lambda: "side,name,type,qty\n" + "wp,A,air,999\n" * 101, "more than 100,000 units"),
        (lambda: "a," * 300, "more than 200 columns"),
        (lambda: _zipped("big", bytes(sheets.MAX_UNPACKED_BYTES + 1)), "unpacks to more than 100 MB"),
        (lambda: _zipped("xl/worksheets/sheet1.xml", "<row/>" * 100_001), "more than 100,000 rows"),
        (lambda: _zipped("content.xml", "<x/>"), "not a workbook"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (lambda: " \n", "empty"),
        (lambda: 'side,name,type\nwp,"A,air\nwp,B,air', "Row 2 cannot be read"),
        (lambda: "side,name\nwp,A", "no column named type"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    assert cause in refusal(make())


CELLS = st.text("=+-@'\",;1aé ", min_size=1, max_size=6).filter(lambda cell: cell == cell.strip())


@given(st.lists(st.tuples(CELLS, CELLS).map(list), max_size=3))
def test_export_then_import_changes_nothing(body):
    rows = [["a", "b"], ["c", "d"], ["e", "f"], ["g", "h"], *body]
    assert sheets.read_sheets(exports.csv_file(rows)) == {"": rows}


def test_exported_cells_never_become_formulas():
    rows = [["=1+1", "+cmd", "-1+2", "@SUM(A1)", -3]]
    assert exports.csv_text(rows) == "'=1+1,'+cmd,'-1+2,'@SUM(A1),-3\n"
    book = exports.xlsx_file(rows)
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    assert [*sheets.read_sheets(book).values()] == [[["=1+1", "+cmd", "-1+2", "@SUM(A1)", "-3"]]]


@pytest.mark.parametrize("id", [id for id, scenario in shipped().items() if scenario.units])
def test_check_finds_the_title_of_an_exported_order(id):
    scenario = shipped()[id]
    rows = order_rows(ImportTarget.forces(game_named(scenario.game), scenario.sides), scenario.units)
    data, _ = check(exports.csv_file(rows), None)
    assert (data["game"], len(data["units"])) == (scenario.game, len(scenario.units))
