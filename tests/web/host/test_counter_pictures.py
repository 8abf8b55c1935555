"""A counter sheet becomes a scenario's units, and their ratings are read from their faces."""

import json
from dataclasses import replace

import pytest
from PIL import ImageFilter

from referee.engine.running.start import Setup
from referee.store.owned import scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.counter_sheets import PLACES, WHOLE, block, counter
from tests.support.pages import visit
from tests.support.pictures import as_file
from tests.support.served import Served

FRONT = block([counter("T-72", 6, 4), counter("T-72", 6, 4), counter("T-80", 8, 6), counter()], 4)
REVERSE = block([counter(), counter(), counter("", 3), counter("", 2)], 4)
CORNERS = json.dumps(WHOLE)


class Owner:
    def __init__(self, folder, rules="red-strike"):
        self.served = Served(folder, rules)
        self.rules, self.store, self.client = rules, self.served.store, self.served.host()
        self.home = visit(self.client, f"/host/box/{rules}").send({"start": rules}, form="/scenarios").url

    @property
    def scenario(self):
        return ScenarioStore(self.store.database).find(self.home.rpartition("/")[2])

    def column(self, name):
        return [unit[name] for unit in self.scenario.units]

    def edit(self, n, **values):
        units = [{**unit, **values} if m == n else unit for m, unit in enumerate(self.scenario.units)]
        ScenarioStore(self.store.database).save(replace(self.scenario, units=units))

    def upload(self, **files):
        return visit(self.client, f"{self.home}/sheet").send(files, form="/sheet")

    def cut(self, page=None, front=CORNERS):
        page = page or self.upload(front=as_file(FRONT), reverse=as_file(REVERSE))
        return page.send({"front": front, "reverse": CORNERS, "rows": "1", "columns": "4"})

    def pick(self, page, side="wp", type="ground", cells=(0, 1, 2)):
        return page.send({"picks": json.dumps({n: [side, type, ""] for n in cells})})

    def mark(self, **places):
        marks = {
            column: {"face": "", "isBack": column == "reduced", "box": PLACES[place]}
            for column, place in places.items()
        }
        return visit(self.client, f"{self.home}/ratings").send({"marks": json.dumps(marks)})


@pytest.fixture
def owner(tmp_path):
    return Owner(tmp_path)


@pytest.mark.parametrize(
    ("rules", "side", "type", "column", "name"),
    [
        ("red-strike", "wp", "air", "aa", "Aircraft"),
        ("gulf-strike", "b", "ground", "strength", "Ground unit"),
        ("baltic-approaches", "nato", "ffg", "limit", "FFG"),
    ],
)
def test_a_sheet_becomes_rated_units_that_start_a_game(tmp_path, rules, side, type, column, name):
    owner = Owner(tmp_path, rules)
    assert "3 units added" in owner.pick(owner.cut(), side, type).text
    assert owner.column("name") == [f"{name} 1", f"{name} 2", f"{name} 3"]
    page = owner.mark(**{column: "left"})
    assert owner.client.get(f"{page.url}.jpg?group=1").mimetype == "image/jpeg"
    assert "3 ratings saved on 3 units" in page.send({"g0": "6", "g1": "8"}).text
    assert owner.column(column) == [6, 6, 8]
    owner.store.create(Setup(owner.scenario), 1)


def test_the_reverse_is_mirrored_and_a_blank_back_is_none(owner):
    owner.pick(owner.cut())
    assert [len(art.split()) for art in owner.column("counter_art")] == [2, 2, 1]
    owner.mark(reduced="left").send({"g0": "2", "g1": "3"})
    assert owner.column("reduced") == [2, 3, None]


def test_a_bad_picture_is_named_and_nothing_is_stored_until_units_are_added(owner):
    assert "The reverse: That is not a whole JPEG" in owner.upload(front=as_file(FRONT), reverse=b"PK").text
    assert "too blurred" in owner.upload(front=as_file(FRONT.filter(ImageFilter.GaussianBlur(5)))).text
    assert "four corners on the front" in owner.cut(front="[[0, 0]]").text
    assert owner.pick(owner.cut(), cells=[9]).status == 422
    assert not owner.scenario.units and not scans.names(owner.store.database, scans.counter_shelf(owner.rules))


def test_a_second_tab_with_its_own_cut_doubles_nothing(owner):
    sheet = owner.upload(front=as_file(FRONT), reverse=as_file(REVERSE))
    first, second = owner.cut(sheet), owner.cut(sheet, json.dumps([(0.004, 0.02), *WHOLE[1:]]))
    owner.pick(first, cells=[0, 1])
    assert "1 unit added. 2 had been added meanwhile" in owner.pick(second).text
    assert len(owner.scenario.units) == 3


def test_a_wrong_entry_saves_nothing_and_an_odd_crop_has_its_own_value(owner):
    owner.pick(owner.cut())
    page = owner.mark(strength="left", ma="right").send({"g0": "6", "g1": "x", "g2": "-"})
    assert (page.status, page.names["g0"][1], owner.column("strength")) == (422, "6", [None] * 3)
    page.send({"g1": "8", "g0-1": "7"})
    assert (owner.column("strength"), owner.column("ma")) == ([6, 6, 8], [None, None, 7])


def test_a_value_is_replaced_only_knowingly(owner):
    owner.pick(owner.cut())
    page = owner.mark(strength="left")
    owner.edit(0, strength=5)
    page = page.send({"g0": "6", "g1": "8"})
    assert "replace your 5 with 6" in page.text and owner.column("strength") == [5, None, None]
    owner.edit(2, strength=9)
    page = page.send(press="all")
    assert "replace your 9 with 8" in page.text and owner.column("strength") == [5, None, 9]
    assert "2 values of yours stayed" in page.send().text and owner.column("strength") == [5, 6, 9]
    owner.mark(strength="left").send({"g0": "6", "g1": "8"}).send(press="all")
    assert owner.column("strength") == [6, 6, 8]


def test_printed_names_replace_the_made_up_ones_and_aircraft_follow_their_base(owner):
    owner.pick(owner.cut(), type="base")
    owner.edit(2, type="air", base="Air base 2")
    owner.mark(name="model").send({"g0": "Field"})
    assert (owner.column("name")[:2], owner.column("base")[2]) == (["Field 1", "Field 2"], "Field 2")
