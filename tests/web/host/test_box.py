"""The box's pages, driven as a browser drives them: by sending back the forms that they show."""

import json
import re

import pytest

from referee.engine.actions.common import write_cells
from referee.engine.catalogue import model_columns, models
from referee.importers.scenarios import read_scenario
from referee.rules import games
from referee.rules.aids import charts_to_copy
from referee.store.owned.box import write_box
from referee.store.owned.scenario_store import ScenarioStore
from referee.web.host import chart_editor
from tests.support.pages import visit
from tests.support.served import Served
from tests.support.twins import assert_twins

BOX = "/host/box/red-strike"


def seat(game, role):
    client = game.app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.tokens[role]}"
    return client


def log(game, role):
    return [entry.text for entry in game.view(role).log]


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike", practice=False)


def test_every_chart_of_every_title_has_its_editor(game):
    host = game.host()
    for title in games().values():
        page = visit(host, f"/host/box/{title.id}")
        for chart in charts_to_copy(title).values():
            assert chart.title in page.text
            assert host.get(f"/host/box/{title.id}/charts/{chart.id}").status_code == 200
        assert host.get(f"/host/box/{title.id}/catalogue/entry").status_code == (200 if model_columns(title) else 404)
        builder = page.send({"start": title.id}, form="/scenarios")
        assert visit(host, f"{builder.url}/unit").status == 200
        assert "The settings are saved" in builder.send().text


def test_the_box_is_the_hosts_alone(game):
    for path in (BOX, f"{BOX}/charts/combat-track", f"{BOX}/catalogue", "/host/box/file", "/host/scenarios/1"):
        assert game.request("umpire", path).status_code == 403


def roll_on_the_track(game):
    """Box 17 whatever the die."""
    game.do("nato", "roll", procedure="track", rating=40, target="air")
    return log(game, "wp")[-1]


def test_editing_a_chart_changes_no_result_and_games_are_told(game):
    editor = f"{BOX}/charts/combat-track"
    visit(game.host(), editor).send({"air-naval, 17": "5", "do": "save"})
    assert "Hits: 5" in roll_on_the_track(game)
    before = log(game, "wp")

    visit(game.host(), editor).send({"air-naval, 17": "6", "do": "save"})
    game.restart()

    assert log(game, "wp")[:-1] == before
    for role in ("nato", "wp", "table"):
        assert "Combat Resolution Track (air-naval, 17 is now 6)" in log(game, role)[-1]
    assert "Hits: 6" in roll_on_the_track(game)


def test_a_chart_with_a_wrong_cell_is_not_saved_and_keeps_what_was_typed(game):
    typed = {"ground, 0": "1", "ground, 1": "x", "ground, 2": "99", "do": "save"}
    page = visit(game.host(), f"{BOX}/charts/combat-track").send(typed)
    assert (page.status, game.store.box("red-strike"), page.names["ground, 0"][1]) == (422, {}, "1")
    assert "Row ground, column 1: “x”" in page.text
    assert "Row ground, column 2: 99" in page.text


def test_an_old_editor_page_undoes_no_newer_change(game):
    first, second = (visit(game.host(), f"{BOX}/charts/combat-track") for _ in range(2))
    first.send({"ground, 0": "1", "do": "save"})
    second.send({"ground, 1": "2", "do": "save"})
    assert game.store.box("red-strike") == {("combat-track", "ground", "0"): 1, ("combat-track", "ground", "1"): 2}


def test_a_cell_changed_in_two_tabs_is_shown_both_ways_first(game):
    first, second = (visit(game.host(), f"{BOX}/charts/combat-track") for _ in range(2))
    first.send({"ground, 0": "1", "ground, 1": "1", "do": "save"})
    page = second.send({"ground, 0": "2", "do": "save"})
    assert "Row ground, column 0: it is now 1, and yours is 2." in page.text
    assert game.store.box("red-strike")["combat-track", "ground", "0"] == 1
    assert "was 1" in page.send({"do": "more"}).text
    page.send({"do": "save"})
    assert game.store.box("red-strike") == {("combat-track", "ground", "0"): 2, ("combat-track", "ground", "1"): 1}


def test_a_chart_takes_rows_up_to_its_limit_and_then_names_it(game, monkeypatch):
    def rows(name, count):
        return ",0,1\n" + "\n".join(f"{name}{n} v air,5,4" for n in range(count))

    page = visit(game.host(), f"{BOX}/charts/range-detection").send({"paste": rows("Radar", 170), "do": "bring"})
    monkeypatch.setattr(chart_editor, "MAX_CHART_ROWS", 180)
    # Werkzeug misreads some of the empty parts that its own test client writes.
    blanks = {name: " " for name, value in page.forms[-1]["fields"] if not value}
    page = page.send(blanks | {"file": rows("Sonar", 5).encode(), "do": "bring"})
    assert "holds up to 180 rows" in page.text
    page.send({"do": "save"})
    assert game.store.box("red-strike")["range-detection", "Radar169 v air", "1"] == 4


def test_an_owner_adds_and_renames_rows(game):
    title, chart = next((t, c) for t in games().values() for c in t.charts.values() if c.open_rows and c.practice)
    (_, column), value = next(iter(chart.practice.items()))
    path, row = f"/host/box/{title.id}/charts/{chart.id}", len(chart.rows) + 1
    visit(game.host(), path).send({f"Name of row {row}": "Mine", f"Row {row}, {column}": str(value), "do": "save"})
    visit(game.host(), path).send({f"Name of row {row}": "<Yours>", "do": "save"})
    assert game.store.box(title.id) == {(chart.id, "<Yours>", column): value}


def test_another_games_table_is_shown_as_read_and_spoils_nothing(game):
    table = b"Die;1:2;3:2\n1;X/-;1/2\n2;-/Q1;X/X\n"
    page = visit(game.host(), f"{BOX}/charts/ground-results").send({"file": table, "do": "bring"})
    assert "does not know: Q1, X" in page.text
    assert page.table[:3] == [["", "1:2", "3:2"], ["1", "X/-", "1/2"], ["2", "-/Q1", "X/X"]]
    assert "not saved yet" not in page.text


def test_cells_typed_in_a_game_can_be_kept_but_not_a_sides_private_ones(game):
    game.do("nato", "roll", procedure="track", rating=40, target="air")
    game.answer("nato", **{"cell:17": 4})
    game.open_game.run(lambda t: write_cells(t, "combat-track", "ground", {"3": 2}, private="wp"), "wp")
    page = visit(game.host(), BOX)
    assert "1 cell typed during" in page.text
    page.send(form="/typed")
    assert game.store.box("red-strike") == {("combat-track", "air-naval", "17"): 4}


def test_keeping_a_typed_cell_replaces_only_a_value_that_was_shown_and_ticked(game):
    cell = ("combat-track", "ground", "3")
    game.open_game.run(lambda t: write_cells(t, "combat-track", "ground", {"3": 2, "4": 1}), "wp")
    old_page = visit(game.host(), BOX)
    write_box(game.store, "red-strike", {cell: 5})
    page = old_page.send(form="/typed")
    assert game.store.box("red-strike") == {cell: 5, ("combat-track", "ground", "4"): 1}
    assert "Replace your 5 with the game's 2" in page.text

    def tick():
        return {"replace": re.search(r'name="replace" value="(.*?)"', game.host().get(BOX).text)[1]}

    for_five = tick()
    write_box(game.store, "red-strike", {cell: 6})
    page = page.send(for_five, form="/typed")
    assert game.store.box("red-strike")[cell] == 6
    page.send(tick(), form="/typed")
    assert game.store.box("red-strike")[cell] == 2


def preview_of(game, data):
    return visit(game.host(), "/host/new/red-strike").send({"in:file": data})


def test_a_list_with_quantities_and_no_names_needs_only_its_mapping(game):
    text = "id;quantity;type;clan;allegiance;combat_rating;movement;picture\n"
    text += ";2;inf;elk;north;6;4;a.jpg\n;1;fleet;elk;south;5;35;b.jpg\nulla;1;chief;owl;north;0;10;c.jpg\n"
    page = preview_of(game, text.encode("utf-8-sig"))
    assert "in:confirm" not in page.forms[-1]["buttons"]
    page = page.send({"id": "name"}).send({"Side “north”": "nato", "Side “south”": "wp", "Type “chief”": "ground"})
    shown = [(r["Side"], r["Name"], r["Type"], r["Combat Strength"], r["Movement Allowance"]) for r in page.records()]
    assert shown == [
        ("NATO", "inf 1", "Ground unit", "6", "4"),
        ("NATO", "inf 2", "Ground unit", "6", "4"),
        ("WP", "fleet", "Surface ship", "5", "35"),
        ("NATO", "ulla", "Ground unit", "0", "10"),
    ]
    assert len(game.store.games()) == 1
    page.send(press="in:confirm")
    assert len(game.store.games()) == 2


def test_a_counter_sheet_with_packed_ratings_and_markers_needs_only_its_mapping(game):
    text = "n>,fill,txt-left,txt-right>,txt-values,fill,txt-values\n"
    text += "1,red,1,19,5-4-12,red,U-12\n1,red,2,6G,1-10,red,\n20,white,ruin,,,green,\n1,blue,3,Kent,3-5-8,blue,U-8\n"
    page = preview_of(game, text.encode())
    columns = {0: "quantity", 1: "side", 2: "name", 3: "name", 4: "(packed)", 5: "", 6: ""}
    page = page.send({f"in:column:{n}": name for n, name in columns.items()})
    page = page.send({"Side “red”": "wp", "Side “blue”": "nato", "Type, where a row has none": "ground"})
    page = page.send({"Part 2 of 3": "reduced"})
    shown = [(r["Name"], r["Combat Strength"], r["Reduced strength"], r["Movement Allowance"]) for r in page.records()]
    assert shown == [("1 19", "5", "4", "12"), ("2 6G", "1", "", "10"), ("3 Kent", "3", "5", "8")]
    assert "Row 4: it has no type and no ratings" in page.text


def test_only_what_was_previewed_is_stored(game):
    page = preview_of(game, b"side,name,type,aa\nwp,A,air,3").send({"aa": "ecm"}, press="in:confirm")
    assert (len(game.store.games()), page.records()[0]["ECM"]) == (1, "3")


def test_a_seats_import_is_its_own_acts_once_and_tells_the_enemy_nothing(tmp_path):
    twins = [Served(tmp_path / name, "red-strike") for name in "ab"]
    lists = ("Nighthawk,air,F-117,1", "Eagle,air,F-15,9")
    for game, rows in zip(twins, lists, strict=True):
        text = f"side,name,type,model,quantity\n,{rows}\nwp,Planted,air,,1"
        page = visit(seat(game, "nato"), "/play/import").send({"in:text": text})
        assert "Row 3: it is the other side's" in page.text
        for _ in range(2):
            page.send(press="in:confirm")
        assert game.store.box("red-strike") == {}
    assert [len(game.request("umpire", "/api/view").json["units"]) for game in twins] == [1, 9]
    assert_twins(*twins, "wp")
    assert log(twins[0], "table") == log(twins[1], "table")


def test_a_preview_does_not_say_whether_the_enemy_has_a_base_of_that_name(tmp_path):
    pages = []
    for name in ("Secret", "Other"):
        game = Served(tmp_path / name, "red-strike", f"side,name,type,role,hex\nwp,{name},surface,carrier,1010")
        pages.append(visit(seat(game, "nato"), "/play/import").send({"in:text": "name,type,base\nA,air,Secret"}).text)
    assert pages[0] == pages[1]
    assert "has no unit named “Secret”" in pages[0]


def test_the_catalogue_is_typed_once_for_scenarios_and_games(game):
    page = visit(game.host(), f"{BOX}/catalogue/import").send({"in:text": "model,type,aa,ecm\n=Jet,air,8,5"})
    page.send(press="in:confirm")
    visit(game.host(), f"{BOX}/catalogue/entry?was==Jet").send({"aa": "7"})
    assert models(game.store.box("red-strike")) == {"=Jet": {"type": "air", "aa": 7, "ecm": 5}}
    assert "'=Jet,air,7,5" in game.host().get(f"{BOX}/catalogue/export/csv").text

    game.do("nato", "add-unit", type="air", like="=Jet", name="One")
    assert game.view("nato").lookup(game.id_of("nato", "One")).aa == 7
    assert preview_of(game, b"side,name,model\nwp,Two,=jet").records()[0]["AA"] == "7"


def test_a_scenario_is_built_by_hand_shared_and_started(game):
    host = game.host()
    page = visit(host, BOX).send({"start": "red-strike"}, form="/scenarios")
    home = page.url
    page.send({"title": "Gap", "nato_supply": "77"})
    visit(host, f"{home}/unit?type=base").send({"name": "Hahn", "hex": "412"})
    assert visit(host, f"{home}/unit?type=air").send({"name": "Jet", "base": "Nowhere"}).status == 422
    form = visit(host, f"{home}/unit?type=air")
    for _ in range(2):
        form.send({"name": "Jet", "base": "Hahn", "quantity": "2"})
    visit(host, f"{home}/unit?type=ground").send({"name": "24th", "arrives": "GT6-C3"})
    visit(host, f"{home}/unit?was=0").send({"name": "Spangdahlem"})
    assert "has it as its base" in visit(host, f"{home}/unit?was=0").send(press="remove").text

    file = host.get(f"{home}/export/toml").data
    scenario = read_scenario("", file)
    assert (scenario.title, scenario.options) == ("Gap", {"nato_supply": 77})
    assert [(unit["name"], unit["base"], unit["arrives"]) for unit in scenario.units] == [
        ("Spangdahlem", "", ""),
        ("Jet 1", "Spangdahlem", ""),
        ("Jet 2", "Spangdahlem", ""),
        ("24th", "", "GT6-C3"),
    ]
    copy = visit(host, BOX).send({"file": file}, press="upload").url.rpartition("/")[2]
    visit(host, f"/host/new/{copy}").send()
    view = game.store.open(next(row.id for row in game.store.games() if row.title == "Gap")).view("nato")
    assert view.option("nato_supply") == 77
    assert [(thing.name, thing.due) for thing in view.things.by_kind["reinforcement"].values()] == [("24th", 6)]


def test_a_position_is_saved_only_with_consent_and_as_it_then_was(tmp_path):
    game = Served(tmp_path, "red-strike", "side,name,type,hex\nwp,Lurker,submarine,1010")
    game.do("nato", "save-position")
    game.answer("wp", agree="no")
    assert "None is saved" in visit(seat(game, "nato"), "/play/position").text

    game.do("umpire", "save-position")
    umpires = visit(seat(game, "umpire"), "/play/position")
    assert "Lurker" in umpires.send().text
    assert "for the umpire" in log(game, "nato")[-1]
    assert seat(game, "nato").post("/play/position/file", data={"saved": umpires.names["saved"][1]}).status_code == 409

    game.do("nato", "save-position")
    game.answer("wp", agree="yes")
    game.do("wp", "add-unit", type="submarine", name="Latecomer")
    file = visit(seat(game, "nato"), "/play/position").send().text
    assert "Lurker" in file
    assert "Latecomer" not in file
    assert "A saved position" in visit(game.host(), f"/table/{game.id}/position").send(press="keep").text


def test_the_box_file_moves_everything_and_overwrites_only_when_told(tmp_path):
    old, new = (Served(tmp_path / name, "red-strike") for name in ("old", "new"))
    cells = {("combat-track", "ground", "0"): 1, ("ground-results", "3", "attacker"): "2R"}
    cells |= {("catalogue", "Jet", "type"): "air", ("map", "", ""): "area east-south 0911-1111: 0101-0505\nsea: 0101\n"}
    write_box(old.store, "red-strike", cells)
    visit(old.host(), BOX).send({"start": "red-strike-practice"}, form="/scenarios")
    write_box(new.store, "red-strike", {("combat-track", "ground", "0"): 3})
    file = old.host().get("/host/box/file").data

    page = visit(new.host(), BOX).send({"file": file})
    assert "Replace your 3 with the file's 1" in page.text
    assert "1 value of yours differed" in page.send().text
    assert new.store.box("red-strike") == cells | {("combat-track", "ground", "0"): 3}
    visit(new.host(), BOX).send({"file": file}).send(press="all")
    new.restart()
    assert new.store.box("red-strike") == cells
    assert [row.text for row in ScenarioStore(new.store.database).rows()] == [
        row.text for row in ScenarioStore(old.store.database).rows()
    ]


def test_reading_a_box_file_again_overwrites_no_scenario(game):
    host, store = game.host(), ScenarioStore(game.store.database)
    first = visit(host, BOX).send({"start": "red-strike"}, form="/scenarios")
    file = host.get("/host/box/file").data
    first.send({"about": "One"})
    visit(host, BOX).send({"file": file}).send()
    visit(host, f"/host/scenarios/{store.rows()[1].id}").send({"about": "Two"})
    store.set_deleted(store.rows()[0].id, True)
    for _ in range(2):
        visit(host, BOX).send({"file": file}).send()
    assert sorted((row.title, store.find(row.id).about) for row in store.rows()) == [
        ("My scenario", ""),
        ("My scenario", "One"),
        ("My scenario 2", "Two"),
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 99}, "newer version"),
        ({"file": "other"}, "not a box file"),
        ({"games": {"red-strike": {"charts": {"combat-track": {"ground": {"0": 1, "1": "x"}}}}}}, "column “1”: “x”"),
        ({"games": {"red-strike": {"charts": {"combat-track": []}}}}, "damaged"),
    ],
)
def test_a_bad_box_file_is_refused_whole(game, change, cause):
    good = {"file": "referee box", "format": 1, "games": {"red-strike": {"catalogue": {"Jet": {"type": "air"}}}}}
    page = visit(game.host(), BOX).send({"file": json.dumps(good | change).encode()})
    assert (page.status, game.store.box("red-strike")) == (422, {})
    assert cause in page.text
