"""The importer's preview, on each page that has one."""

import pytest

from referee.rules.unit_names import named_units
from tests.importers.test_check import FIELDS, UNSTARTABLE, UNTIDY, named_workbook, with_units
from tests.support.pages import visit
from tests.support.served import Served
from tests.web.host.test_box import BOX, seat


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike")


@pytest.fixture(params=["new game", "builder", "seat"])
def bring(request, game):
    """Sends a file to one of the pages."""
    if request.param == "seat":
        client, path = seat(game, "umpire"), "/play/import"
    elif request.param == "builder":
        client = game.host()
        path = visit(client, BOX).send({"start": "red-strike"}, form="/scenarios").url + "/import"
    else:
        client, path = game.host(), "/host/new/red-strike"
    return lambda data: visit(client, path).send({"in:file": data if isinstance(data, bytes) else data.encode()})


def is_ready(page):
    return "in:confirm" in page.forms[-1]["buttons"]


def shown(page, *labels):
    return sorted(tuple(record.get(label) for label in labels) for record in page.records())


@pytest.mark.parametrize(("answer", "hex"), [("", None), ("hex", "2071")])
def test_a_column_that_only_its_cells_suggest_is_asked_about(bring, answer, hex):
    page = bring("side,name,type,back_id\nwp,Tank,ground,2071")
    assert ("Is it Hex?" in page.text, is_ready(page), is_ready(page.send())) == (True, False, False)
    page = page.send({"back_id": answer})
    assert (shown(page, "Hex"), is_ready(page)) == ([(hex,)], True)
    assert ("Columns not read: back_id" in page.text) == (not answer)


def test_the_catalogue_asks_too(game):
    page = visit(game.host(), f"{BOX}/catalogue/import").send({"in:text": "what,type,aa\nJet,air,8\nTotal,,8"})
    assert not is_ready(page)
    assert shown(page.send({"what": "model"}), "Model") == [("Jet",)]


def test_every_sheet_is_read_each_with_its_own_answers(bring):
    header = ["name", "type"]
    sheets = {"Ours": [header, ["Jet", "air"]], "Theirs": [header, ["Tank", "ground"]], "Remarks": [["In May"]]}
    page = bring(named_workbook(sheets)).send({"Side, where a row has none on Ours": "nato"})
    assert (shown(page, "Side", "Name"), is_ready(page)) == ([("NATO", "Jet")], False)
    page = page.send({"Side, where a row has none on Theirs": "wp"})
    assert (shown(page, "Side", "Name"), is_ready(page)) == ([("NATO", "Jet"), ("WP", "Tank")], True)
    assert "Sheets not read: Remarks" in page.text
    assert shown(page.send({"in:sheet": 1}), "Side", "Name") == [("WP", "Tank")]


def test_a_seat_takes_only_the_sheet_that_is_named_for_it(game):
    book = named_workbook({side: [["name", "type"], [f"{side} jet", "air"]] for side in ("WP", "NATO")})
    visit(seat(game, "nato"), "/play/import").send({"in:file": book}).send(press="in:confirm")
    assert [unit.name for side in ("nato", "wp") for unit in named_units(game.view("umpire"), side)] == ["NATO jet"]


def test_a_total_is_skipped_though_a_type_is_given_for_rows_with_none(bring):
    page = bring("side,name,qty\nwp,Tank,1\nwp,Total,7").send({"Type, where a row has none": "ground"})
    assert shown(page, "Name") == [("Tank",)]


def test_skipping_a_base_skips_its_aircraft(bring):
    page = bring("side,name,type,hex,base\nwp,Field,base,X,\nwp,Jet,air,,Field\nwp,Tank,ground,,")
    page = page.send({"in:skip-wrong": "on"})
    assert (shown(page, "Name"), is_ready(page)) == ([("Tank",)], True)
    assert "Row 3: column base: the row of “Field” is skipped" in page.text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(FIELDS, "2 units of that name"), ("side,name,type,base\nwp,Sam,adn,\nwp,Jet,air,Sam", "no base or carrier")],
)
def test_what_could_not_start_is_not_taken(bring, rows, cause):
    page = bring(rows).send({"in:as-they-are": "on"})
    assert (cause in page.text, is_ready(page)) == (True, False)


def test_two_columns_for_one_number_may_not_differ(bring):
    assert "aa is also read as aa, and holds “3”" in bring("side,name,type,aa,x\nwp,A,air,3,4").send({"x": "aa"}).text


def test_a_repeated_name_is_questioned(bring):
    page = bring("side,name,type,hex\nwp,Tank,ground,2016\nwp,TANK,ground,2016\nnato,Tank,ground,1010")
    assert (page.text.count("is also named"), is_ready(page)) == (1, False)
    assert is_ready(page.send({"in:as-they-are": "on"}))


def test_an_upgrade_may_keep_its_name(bring):
    assert is_ready(bring("side,name,type,arrives,replaces\nwp,Tank,ground,,\nwp,Tank,ground,GT3,Tank"))


@pytest.mark.parametrize("bring", ["builder", "seat"], indirect=True)
def test_the_same_rows_a_second_time_are_questioned(bring):
    rows = "side,name,type,arrives\nwp,Tank,ground,\nwp,Late,ground,GT3"
    bring(rows).send(press="in:confirm")
    page = bring(rows)
    assert (page.text.count("already has a unit named"), is_ready(page)) == (2, False)


def test_a_hidden_enemys_name_is_no_repeat(tmp_path):
    game = Served(tmp_path, "red-strike", "side,name,type,hex\nwp,Lurker,submarine,1010", mode="blind")
    assert is_ready(visit(seat(game, "nato"), "/play/import").send({"in:text": "name,type\nLurker,submarine"}))


def test_a_missing_or_unknown_nation_is_picked(game):
    rows = "side,name,type,nation\nb,One,ground,\nb,Two,ground,Kuwaiti\nb,Three,ground,Omen"
    page = visit(game.host(), "/host/new/gulf-strike-1").send({"in:text": rows}).send({"Nation “Omen”": "Oman"})
    assert ("One has no nation" in page.text, is_ready(page)) == (True, False)
    page = page.send({"Nation, where a row has none": "Qatar"})
    assert (shown(page, "Nation"), is_ready(page)) == ([("Kuwait",), ("Oman",), ("Qatar",)], True)


def test_only_the_servers_own_copy_of_a_file_comes_back(game):
    page = visit(seat(game, "wp"), "/play/import").send({"in:text": "name,type\nTank,ground"})
    assert "damaged on its way" in page.send({"in:data": page.names["in:data"][1][1:]}).text


@pytest.mark.parametrize("case", ["a map's word", "other sides", "a key of extras", "deep headings"])
def test_an_uploaded_scenario_that_would_not_start_is_not_kept(game, case):
    text, cause = UNSTARTABLE[case]
    page = visit(game.host(), BOX).send({"file": text.encode()}, press="upload")
    assert (page.status, cause in page.text) == (422, True)


def test_what_an_uploaded_scenario_does_not_read_is_named(game):
    page = visit(game.host(), BOX).send({"file": with_units(UNTIDY).encode()}, press="upload")
    assert "the column “Strenght”" in page.text


@pytest.mark.parametrize(
    ("start", "type", "cause"),
    [("gulf-strike-1", "ground", "X has no nation"), ("baltic-approaches", "dummy", "needs a hex")],
)
def test_the_builders_form_asks_what_an_import_would(game, start, type, cause):
    home = visit(game.host(), BOX).send({"start": start}, form="/scenarios").url
    page = visit(game.host(), f"{home}/unit?type={type}").send({"name": "X"})
    assert (page.status, cause in page.text) == (422, True)


@pytest.mark.parametrize(("title", "side"), [("red-strike", "nato"), ("gulf-strike", "a")])
def test_a_land_based_aircraft_on_a_carrier_is_questioned(game, title, side):
    rows = f"side,name,type,model,role,nation,base\n{side},Big E,surface,CVN,{'carrier' if side == 'nato' else ''},US,"
    page = visit(game.host(), f"/host/new/{title}").send({"in:text": f"{rows}\n{side},Orion,mpa,P-3,,US,Big E"})
    assert "1 row to check" in page.text
    assert is_ready(page.send({"in:as-they-are": "on"}))
