import io

import pytest

from referee.engine.errors import Refusal
from referee.engine.map import terrain
from referee.importers.scenarios import starting_points
from referee.importers.vassal.draft import Draft
from referee.importers.vassal.map_choice import place
from referee.importers.vassal.module import read_module
from referee.importers.vassal.offer import Offer, distinct
from tests.support import vassal as v

SHEETS = ("numbered", "lettered")


def offer_of(file, start="red-strike"):
    return Offer(read_module(io.BytesIO(file)), starting_points()[start])


def confirmed(offer, answers=(), sheets=SHEETS, box=None):
    seals = {each.field("sure"): each.seal for each in Draft(offer, sheets, {}, dict(answers)).maps.values()}
    return Draft(offer, sheets, box or {}, dict(answers) | seals).made()


def rows(made, *columns):
    return {unit["name"]: tuple(unit[name] for name in columns) for unit in made.scenario.units}


def test_the_guesses_make_a_scenario_with_aircraft_at_their_base():
    made = confirmed(offer_of(v.little_war()))
    assert rows(made, "side", "type", "hex", "base") == {
        "2/7 Cav": ("nato", "ground", "0203", ""),
        "Westfield Airbase": ("nato", "base", "0102", ""),
        "F-15 1": ("nato", "air", "", "Westfield Airbase"),
        "F-15 2": ("nato", "air", "", "Westfield Airbase"),
        "Guards": ("wp", "ground", "0704", ""),
        "Akula SSN": ("wp", "submarine", "0906", ""),
    }
    assert len(made.scenario.units[0]["counter_art"].split()) == 2 and len(made.faces) == 6
    assert made.scenario.options["grid"] == "0911-1111" and list(made.aids) == ["CRT"]


@pytest.mark.parametrize("start", [id for id, each in starting_points().items() if not each.practice])
def test_it_starts_from_any_real_scenario_of_any_title(start):
    offer = offer_of(v.little_war(), start)
    sides = {f"side:{group.id}": list(offer.sides)["Soviet" in group.title] for group in offer.groups[:-1]}
    made = confirmed(offer, sides, SHEETS[:1])
    assert len(made.scenario.units) == 6 and made.scenario.options.items() >= offer.start.options.items()
    assert not made.scenario.extras.get("named_forces"), "the rulebook's forces would come on top"


def test_two_boards_are_the_two_maps_and_the_boxs_painting_stays():
    strategic = v.board(v.grid(hType="A", hOff=0, vLeading=0), name="Sea")
    ships = v.stack("0302", v.piece("US CVN Nimitz"), v.piece("US F-14"))
    offer = offer_of(v.little_war(v.game_map(strategic, stacks=[ships], name="Strategic")), "gulf-strike-2")
    made = confirmed(offer, box={terrain.BOX_KEY: "area: 0101-3030\nsea: 0906 2020\n"})
    found = rows(made, "side", "nation", "hex", "base")
    assert (found["US CVN Nimitz"], found["US F-14"]) == (("b", "US", "C2", ""), ("b", "US", "", "US CVN Nimitz"))
    assert found["Guards"][:2] == ("a", "USSR") and set(made.scans) == set(SHEETS)
    assert "sea: 0906" in made.scenario.extras["map"] and "2020" not in made.scenario.extras["map"]


@pytest.mark.parametrize("grid", [v.grid(numbered=False), v.grid(hOff=101)])
def test_a_board_with_no_usable_numbers_waits_for_one_known_hex(grid):
    offer = offer_of(v.little_war(numbering=grid))
    with pytest.raises(Refusal, match="give the number of the ringed hex"):
        confirmed(offer)
    choice = Draft(offer, SHEETS, {}, {}).maps["numbered"]
    answers = {f"{choice.field('really')}:{place(choice.surface.nearest(*v.centre('0203')))}": "1213"}
    answers[choice.field("shifted")] = "yes"
    assert rows(confirmed(offer, answers), "hex")["Guards"] == ("1714",)
    with pytest.raises(Refusal, match="check the ringed hex"):
        Draft(offer, SHEETS, {}, answers | {choice.field("sure"): choice.seal}).made()


def test_names_stay_text_and_are_made_distinct():
    assert distinct(["A", "a", "A 1", "B"]) == ["A 2", "a 3", "A 1", "B"]
    names = ["Total", "-", "=1+1", "#1", "<b>x</b>", 'a,"b', "1/7", "n/a", "'''", "name", "#REF!"]
    made = confirmed(offer_of(v.module(v.palette(NATO=list(map(v.piece, names))))))
    assert list(rows(made)) == [*names[:-1], "REF!"]
