"""What `check` accepts starts, and what it and `new` do not read is named."""

import datetime
import io
import json
import random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.cli import main
from referee.engine.errors import Refusal
from referee.engine.things import UMPIRE
from referee.importers.check import check
from referee.importers.scenarios import read_scenario, scenario_text, shipped, take_scenario
from referee.rules import game_named, games
from referee.rules.gulf_strike.counters.nations import Nation
from tests.support.bot import play_on
from tests.support.play import Play

RED = 'game = "red-strike"\n'


def with_units(rows, game="red-strike"):
    return f'game = "{game}"\nunits = """\n{rows}\n"""\n'


def named_workbook(sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def position(**thing):
    things = [{"id": "@@0", "kind": "turn", "phase": game_named("red-strike").phases[0].id}, {"id": "@@1", **thing}]
    return f"{RED}position = '''\n{chr(10).join(map(json.dumps, things))}'''\n"


@pytest.fixture
def run(tmp_path, capsys):
    """A command in which FILE stands for this content: its status, and all that it printed."""

    def run(content, *words):
        file = tmp_path / "given.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main([*(str(file) if word == "FILE" else word for word in words), "--data", str(tmp_path / "data")])
        return status, "".join(capsys.readouterr())

    return run


FIELDS = "side,name,type,hex,base\nnato,Field,base,1010,\nnato,field,base,1212,\nnato,Jet,air,,Field"
UNSTARTABLE = {
    "a map's word": (f'{RED}[extras]\nmap = "area: 0101-0505\\nwods: 0101"', "The map, line 2: “wods”"),
    "other sides": (f"{RED}[sides]\nblue = 'B'\nred = 'R'", "are nato and wp, not blue and red"),
    "Baltic's sides": ("game = 'baltic-approaches'\n[sides]\nblue = 'B'\nred = 'R'", "are nato and wp"),
    "a key of extras": (f"{RED}[extras]\nmpa = 'sea: 0101'", "“mpa” is not understood. Under [extras] go: map"),
    "a key too low": (f"{RED}[extras]\nunits = 'side'", "units stands under [extras]"),
    "another title's key": (
        "game = 'baltic-approaches'\n[extras.allowances.nato]\nair = 1",
        "“allowances” is not understood",
    ),
    "an allowance": (f"{RED}[extras.allowances.nato]\nairr = 1", "no field “airr”"),
    "an allowance's side": (f"{RED}[extras.allowances.blue]\nair = 1", "one table for each side"),
    "a late unit's base": (with_units("side,name,type,base,arrives\nwp,Jet,air,Feild,GT2"), "no unit named “Feild”"),
    "an upgrade": (with_units("side,name,type,arrives,replaces\nwp,New,ground,GT2,Old"), "no unit named “Old”"),
    "no base": (with_units("side,name,type,base\nwp,Sam,adn,\nwp,Jet,air,Sam"), "no base or carrier of that name"),
    "two bases": (with_units(FIELDS), "2 units of that name"),
    "a nation": (with_units("side,name,type,nation\nb,T,ground,Kuwiat", "gulf-strike"), "“Kuwiat” is not one of"),
    "a dummy": (with_units("side,name,type\nwp,Ghost,dummy", "baltic-approaches"), "needs a hex"),
    "a position's hex": (position(kind="unit", side="wp", type="ground", hex="412"), "as 0412"),
    "a position's type": (position(kind="unit", side="wp", type="tank"), "no type “tank”"),
    "a position's row": (position(kind="reinforcement", side="wp", name="Late", due=1), "lacks a value"),
    "a position's map": (f"{position(kind='unit', side='wp')}[extras]\nmap = 'sea: 0101'", "takes no map"),
    "deep headings": (f"{RED}[extras{'.a' * 1200}]", "nested more than 32 deep"),
    "deep keys": (RED + "extras" + ' . "a"' * 1200 + " = 1", "nested more than 32 deep"),
    "deep tables": (f"{RED}extras = {'{a = ' * 1200}1{'}' * 1200}", "nested more than 32 deep"),
    "deep lists": (f"{RED}[extras]\nmap = {'[' * 150}{']' * 150}", "nested more than 32 deep"),
}


@pytest.mark.parametrize("command", ["check", "new"])
@pytest.mark.parametrize("case", UNSTARTABLE)
def test_a_scenario_that_would_not_start_whole_is_refused(run, command, case):
    text, cause = UNSTARTABLE[case]
    status, said = run(text, command, "FILE")
    assert (status, cause in said) == (2, True), said


@pytest.mark.parametrize("case", ["a map's word", "other sides", "an allowance"])
def test_one_that_was_kept_opens_and_is_refused_at_the_start(case):
    text, cause = UNSTARTABLE[case]
    scenario = read_scenario("", text.encode())
    with pytest.raises(Refusal) as caught:
        Play(scenario)
    assert cause in str(caught.value)


def test_sides_in_another_order_keep_their_parts():
    scenario, _ = take_scenario("", b"game = 'gulf-strike'\n[sides]\nb = 'Iraq'\na = 'Iran'\n[options]\nscenario = 4")
    assert [each.name for each in Play(scenario).view().all(Nation, "a")] == ["Iran"]


@pytest.mark.parametrize("id", shipped())
def test_a_shipped_scenario_comes_in_with_nothing_to_remark(id):
    assert take_scenario(id, scenario_text(shipped()[id]).encode()) == (shipped()[id], [])


ROUTES = {
    "check": lambda run, rows: run(rows, "check", "FILE", "--game", "red-strike"),
    "new --units": lambda run, rows: run(rows, "new", "red-strike", "--units", "FILE"),
    "check a scenario": lambda run, rows: run(with_units(rows), "check", "FILE"),
    "new from a scenario": lambda run, rows: run(with_units(rows), "new", "FILE"),
}
UNTIDY = """wp,Early,ground,,,,,
side,name,type,hex,Strenght,back_id,,mode
wp,Tank,ground,2016,8,2071,x,
wp,Tank,ground,2016,8,2072,x,in-port
wp,Total,ground,,16,,,"""


@pytest.mark.parametrize("route", ROUTES)
def test_all_that_is_not_read_is_named(run, route):
    status, said = ROUTES[route](run, UNTIDY)
    assert status == 0
    for words in (
        "Row 1 is skipped: it is above the header",
        "the column “Strenght”. If it is strength, rename it.",
        "the column “back_id”.",
        "the column “G”.",
        "Row 4: An earlier row of its side is also named “Tank”",
        "the mode “in-port” is not for the type ground",
        "Row 5 is skipped: “Total” is a total",
    ):
        assert words in said


@pytest.mark.parametrize("route", ROUTES)
def test_an_aircraft_at_one_of_two_bases_of_a_name_is_refused(run, route):
    status, said = ROUTES[route](run, FIELDS)
    assert (status, "Jet names “Field” under base" in said) == (2, True)


def test_an_order_is_checked_in_the_scenario_that_it_joins(run):
    base = next(unit for unit in shipped()["red-strike-practice"].units if unit["type"] == "base")
    rows = f"side,name,type,base\n{base['side']},Jet,air,{base['name']}"
    assert run(rows, "check", "FILE")[0] == 2
    assert run(rows, "check", "FILE", "--scenario", "red-strike-practice")[0] == 0


def test_a_nation_that_is_missing_or_the_enemys_is_named(run):
    _, said = run(
        "side,name,type,nation\nb,One,ground,\na,Two,ground,Kuwaiti", "new", "gulf-strike-1", "--units", "FILE"
    )
    assert "One has no nation" in said
    assert "Two: the nation “Kuwait” is not of its side" in said


def units(data, *columns):
    return [tuple(unit[column] for column in columns) for unit in check(data, game_named("red-strike"))[0]["units"]]


@pytest.mark.parametrize("cell", ["6-5-4", "6 5 4", "6/5/4", "6 - 5 - 4"])
def test_ratings_under_a_heading_with_spaces(cell):
    assert units(f"side,name,type,AA B ECM\nwp,Jet,air,{cell}".encode(), "aa", "b", "ecm") == [(6, 5, 4)]


@pytest.mark.parametrize(
    "row", ["Total,wp,ground,,7", "Total,,,,7", "WP total,,,,7", "TOTAL:,wp,,,7", ",Sum,,,7", "Total units,wp,,,7"]
)
def test_a_total_is_no_unit(row):
    text = f"name,side,type,hex,qty\nTotal,wp,ground,2016,1\nTotal War Bde,wp,ground,,1\n{row}"
    assert units(text.encode(), "name") == [("Total",), ("Total War Bde",)]


@pytest.mark.parametrize("label", ["Subtotal WP", "WP total:", "Total ground units"])
def test_a_total_is_no_unit_though_its_side_and_type_were_filled_down(label):
    assert units(f"side,name,type\nwp,Tank,ground\nwp,{label},ground".encode(), "name") == [("Tank",)]


@pytest.mark.parametrize("column", ["name", "formation"])
@pytest.mark.parametrize("cell", [datetime.date(2024, 1, 7), "7-Jan", "07. Jan", "01/07/2024"])
def test_a_designation_that_became_a_date_is_questioned(column, cell):
    row = {"side": "nato", "type": "ground", "name": "Cavalry", column: cell}
    book = named_workbook({"Forces": [list(row), list(row.values())]})
    (warning,) = check(book, game_named("red-strike"))[0]["warnings"]
    assert "a spreadsheet's date. Was it 1/7 or 7/1?" in warning


def test_marines_are_no_month():
    text = b"side,name,type\nnato,1 Mar,ground\nnato,MAG-11,ground\nnato,2-MAR,ground\nnato,1/7,ground"
    assert check(text, game_named("red-strike"))[0]["warnings"] == []


def test_a_kept_scenario_keeps_a_unit_named_total():
    assert read_scenario("", with_units("side,name,type\nwp,Total,ground").encode()).units[0]["name"] == "Total"


def test_sheets_are_read_together_and_may_be_named_for_their_side(run):
    book = named_workbook(
        {
            "NATO bases": [["name", "type"], ["Hahn", "base"]],
            "NATO air": [["name", "type", "base"], ["Jet", "air", "Hahn"]],
            "Warsaw Pact": [["name", "type"], ["Tank", "ground"]],
            "Remarks": [["Typed in May"]],
        }
    )
    assert sorted(units(book, "side", "name")) == [("nato", "Hahn"), ("nato", "Jet"), ("wp", "Tank")]
    status, said = run(book, "new", "red-strike", "--units", "FILE")
    assert (status, "Not read: sheet “Remarks”" in said) == (0, True)


@st.composite
def scenario_files(draw):
    """Mostly right, with the slips that people make, and with values that are each allowed but may not go together."""
    game = draw(st.sampled_from(list(games().values())))
    rng = draw(st.randoms(use_true_random=True))
    sides = rng.choice([*[list(game.sides)] * 5, list(game.sides)[::-1], ["blue", "red"]])

    def value(field):
        if field.choices:
            return rng.choice(field.choices)[0]
        if field.type == "number":
            return str(rng.choice([field.low, field.low + 1, field.high]))
        pools = {"flag": ["yes", "no"], "hex": ["0101", "0202", "J9", "9999"]}
        return rng.choice(pools.get(field.type) or ["Field", "Tank", "Jet", "GT2"])

    columns = [c for c in game.unit_columns if c.required or c.type == "hex" or (not c.pattern and rng.random() < 0.15)]
    cells = [
        [rng.choice(sides), *(value(c) if c.required or rng.random() < 0.6 else "" for c in columns)]
        for _ in range(rng.randint(1, 5))
    ]
    rows = "\n".join(map(",".join, [["side", *(c.name for c in columns)], *cells]))
    options = "".join(f"{name} = '{value(field)}'\n" for name, field in game.options.items() if rng.random() < 0.15)
    ground = rng.choice(["sea", "sea", "woods", "port", "city", "wods"])
    text = f"{with_units(rows, game.id)}[sides]\n{sides[0]} = 'One'\n{sides[1]} = 'Two'\n[options]\n{options}"
    return f'{text}[extras]\nmap = "area: 0101-0303\\n{ground}: 0101"'.encode(), rng.choice(game.modes)


@given(scenario_files())
def test_whatever_check_accepts_starts_and_plays(drawn):
    file, mode = drawn
    try:
        check(file, None)
    except Refusal:
        return
    play = Play(take_scenario("", file).scenario, mode=mode)
    assert play.view(UMPIRE).things.by_kind["scenario-map"]
    list(play_on(play, random.Random(0), 5))
