"""Names sort naturally wherever they are listed, whatever the order of the file that they came from."""

import re
from dataclasses import replace

import pytest

from referee.engine.words import natural
from referee.importers.scenarios import starting_points
from tests.support.served import Served


def test_numbers_sort_by_value_and_letters_without_case_or_accent():
    names = ["2nd Army", "10th Army", "jet", "Jet 1", "Jet 02", "Jet 2", "Jet 10", "Jet " + "9" * 5000, "Öland", "Oslo"]
    assert sorted({*names}, key=natural) == names


def as_a_spreadsheet_sorts(scenario):
    """Each unit comes twice more, as "… no 10" and then "… no 2". A task force has room for no more ships."""
    units = [unit for unit in scenario.units if not (scenario.game == "baltic-approaches" and unit.get("hex"))]
    copies = [{**unit, "name": f"{unit['name']} no {number}"} for number in (10, 2) for unit in units]
    return replace(scenario, units=[*scenario.units, *copies])


def out_of_order(names):
    names = list(names)
    tens = (name for name in names if name.endswith(" no 10") and name[:-2] + "2" in names)
    return [name for name in tens if names.index(name) < names.index(name[:-2] + "2")]


@pytest.mark.parametrize("scenario", ["red-strike-practice", "gulf-strike-practice", "baltic-practice"])
def test_every_list_has_2_before_10(tmp_path, scenario):
    game = Served(tmp_path, as_a_spreadsheet_sorts(starting_points()[scenario]), track_sequence=False)
    lists = {}
    for seat in (*game.view("umpire").sides, "umpire"):
        view = game.view(seat)
        lists[seat, "/api/view"] = [unit["name"] or "" for unit in game.request(seat, "/api/view").json["units"]]
        for action in game.request(seat, "/api/actions").json:
            for field in (each for each in action["fields"] if each["type"] in ("unit", "units")):
                lists[seat, action["id"], field["name"]] = [view.lookup(id).name for id in field["choices"]]
        for path in ("/play/forces", *(f"/play/displays/{id}" for id in view.game.displays)):
            lists[seat, path] = re.findall(r"\w[^<>,:\n\"]*? no \d+", game.request(seat, path).text)
    assert sum(any(" no 2" in name for name in names) for names in lists.values()) > 5
    assert not [place for place, names in lists.items() if out_of_order(names)]
