"""The scenario builder and the catalogue, open in two tabs."""

import re

import pytest

from referee.engine.catalogue import models
from referee.importers.scenarios import read_scenario
from referee.rules import games
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.pages import visit
from tests.support.served import Served

BOX = "/host/box/red-strike"
THREE = "side,name,type,strength\nnato,Alpha,ground,1\nnato,Bravo,ground,2\nnato,Charlie,ground,3"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Served(tmp_path_factory.mktemp("builder"), "red-strike", practice=False)


@pytest.fixture(scope="module")
def host(game):
    return game.host()


@pytest.fixture
def built(game, host):
    return lambda units, rules="red-strike": Built(game, host, units, rules)


class Built:
    def __init__(self, game, host, units, rules):
        self.host, self.store = host, ScenarioStore(game.store.database)
        file = f'game = "{rules}"\ntitle = "{len(self.store.rows())}"\nunits = """{units}"""'
        self.id = self.store.add(read_scenario("", file.encode()))
        self.url = f"/host/scenarios/{self.id}"

    def open(self, name, which=0):
        return visit(self.host, re.findall(rf'href="([^"]+)">{name}</a>', self.host.get(self.url).text)[which])

    def new(self, type):
        return visit(self.host, f"{self.url}/unit?type={type}")

    def values(self, *columns):
        return [tuple(unit[column] for column in columns) for unit in self.store.find(self.id).units]


def test_a_unit_is_saved_as_itself_whatever_another_tab_did_to_the_list(built):
    scenario = built(THREE)
    bravo = scenario.open("Bravo")
    scenario.open("Alpha").send(press="remove")
    scenario.open("Bravo").send({"name": "Baker"})
    scenario.new("ground").send({"name": "Bravo"})
    bravo.send({"strength": "9"})
    assert scenario.values("name", "strength") == [("Baker", 9), ("Charlie", 3), ("Bravo", None)]


def test_what_was_typed_for_a_unit_that_is_gone_can_be_added_again(built):
    scenario = built(THREE)
    typing, removing = scenario.open("Charlie"), scenario.open("Charlie")
    scenario.open("Charlie").send(press="remove")
    scenario.new("ground").send({"name": "Delta"})
    assert "already been removed" in removing.send(press="remove").text
    page = typing.send({"strength": "9"})
    assert "has been removed since" in page.text
    page.send()
    assert scenario.values("name", "strength")[2:] == [("Delta", None), ("Charlie", 9)]


def test_a_clash_shows_both_values_before_one_is_overwritten_or_removed(built):
    scenario = built(THREE)
    saving, removing = scenario.open("Alpha"), scenario.open("Alpha")
    scenario.open("Alpha").send({"strength": "5", "hex": "1010"})
    assert removing.send(press="remove").names["strength"][1] == "5"
    page = saving.send({"strength": "7"})
    assert ("it has become “5”" in page.text, page.names["strength"][1]) == (True, "7")
    page.send()
    assert scenario.values("strength", "hex")[0] == (7, "1010")


@pytest.mark.parametrize(
    ("rules", "units"),
    [
        ("red-strike", "side,name,type,b,ecm,mode,role\nnato,Odd,ground,4,5,in-port,fighter"),
        ("gulf-strike", "side,name,type,b,ecm,nation\na,Odd,ground,4,5,Atlantis"),
        ("baltic", "side,name,type,altitude,hits\nnato,Odd,battery,low,2"),
    ],
)
def test_editing_the_hex_changes_nothing_else(built, rules, units):
    scenario = built(units, next(each for each in games() if each.startswith(rules)))
    [before] = scenario.store.find(scenario.id).units
    scenario.open("Odd").send({"hex": "1010"})
    assert scenario.store.find(scenario.id).units == [before | {"hex": "1010"}]


def test_references_follow_a_new_name_and_hold_back_a_removal(built):
    rows = "nato,Div,ground,,,\nnato,Div,ground,GT3,div,\nnato,Hahn,base,,,\nnato,Jet,air,GT2,,Hahn"
    scenario = built(f"side,name,type,arrives,replaces,base\n{rows}")
    scenario.open("Div").send({"name": "Old"})
    scenario.open("Div").send({"name": "New"})
    scenario.open("Hahn").send({"name": "Ramstein"})
    assert "New replaces it" in scenario.open("Old").send(press="remove").text
    assert "Jet has it as its base" in scenario.open("Ramstein").send({"side": "wp"}).text
    assert "no unit named “Odl”" in scenario.open("New").send({"replaces": "Odl"}).text
    assert scenario.values("name", "replaces", "base") == [
        ("Old", "", ""),
        ("New", "Old", ""),
        ("Ramstein", "", ""),
        ("Jet", "", "Ramstein"),
    ]


def test_a_repeated_name_is_questioned(built):
    scenario = built(f"{THREE}\nnato,Jet 2,air,")
    assert "already has a unit named “Jet 2”" in scenario.new("air").send({"name": "Jet", "quantity": "3"}).text
    page = scenario.open("Bravo").send({"name": "alpha"})
    assert "already has a unit named “alpha”" in page.text
    page.send(press="anyway")
    assert scenario.open("alpha").send({"strength": "4"}).status == 200


def test_settings_change_only_what_their_user_changed(built):
    scenario, other = built(THREE), built("")
    first, second, third = (visit(scenario.host, scenario.url) for _ in range(3))
    first.send({"nato_supply": "77", "about": "Mine"})
    second.send({"title": "Gap"})
    assert "it has become “Gap”" in third.send({"title": "Pass"}).text
    kept = scenario.store.find(scenario.id)
    assert (kept.title, kept.about, kept.options) == ("Gap", "Mine", {"nato_supply": 77})
    assert "another of your scenarios" in visit(other.host, other.url).send({"title": "gap"}).text


def test_no_press_leaves_an_empty_or_a_second_scenario(game, host):
    def mine():
        return [(row.title, row.units) for row in ScenarioStore(game.store.database).rows() if "My" in row.title]

    pages = [visit(host, BOX).send({"start": "red-strike"}, press="import") for _ in range(2)]
    assert mine() == []
    assert host.get("/host/scenarios/red-strike/export/xlsx?blank=1").status_code == 200
    pages[0].send({"in:text": THREE}).send(press="in:confirm")
    for _ in range(2):
        visit(host, BOX).send({"start": "red-strike"}, form=f"{BOX}/scenarios")
    assert mine() == [("My scenario", 3), ("My scenario 2", 0)]


def test_deleting_a_scenario_and_bringing_it_back_say_what_they_did(built, host):
    scenario = built(THREE)
    title = scenario.store.find(scenario.id).title
    for deleted, said in {"yes": "is deleted", "no": "is back"}.items():
        assert f"“{title}” {said}" in visit(host, BOX).send({"deleted": deleted}, form=f"{scenario.url}/deleted").text


def test_a_catalogue_entry_changes_only_as_its_user_changed_it(game, host):
    visit(host, f"{BOX}/catalogue/import").send({"in:text": "model,type,aa,ecm\nJet,air,8,5"}).send(press="in:confirm")
    first, second, third, fourth = (visit(host, f"{BOX}/catalogue/entry?was=Jet") for _ in range(4))
    first.send({"aa": "7"})
    second.send({"ecm": "4"})
    assert "it has become “7”" in third.send({"aa": "6"}).text
    assert models(game.store.box("red-strike")) == {"Jet": {"type": "air", "aa": 7, "ecm": 4}}
    page = visit(host, f"{BOX}/catalogue/import").send({"in:text": "model,type,aa\njet,air,9"})
    assert "Jet: AA 7 becomes 9, ECM 4 becomes empty." in page.text
    visit(host, f"{BOX}/catalogue/entry?was=Jet").send({"model": "Plane"})
    assert "removed or renamed" in fourth.send({"aa": "1"}).text
