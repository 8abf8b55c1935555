"""The forces that the rulebook names [Orders of Battle]. Every rating here is invented."""

from dataclasses import replace

import pytest

from referee.engine.errors import Refusal
from referee.engine.map import map_layers
from referee.importers.scenarios import shipped
from referee.rules import named_forces
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.game import GAME
from referee.rules.gulf_strike.scenarios.unentered import Unentered
from referee.rules.strike.blind import readiness
from referee.rules.strike.counters.units import where
from referee.web.seat.importing import add_imported
from tests.support.baltic import offered_now
from tests.support.play import Play, scenario_of


def start(number, numbers=None, **more):
    scenario = shipped()[f"gulf-strike-{number}"]
    return Play(named_forces.with_numbers(scenario, numbers or {}), **more)


def rated(*models):
    return {("catalogue", model, "aa"): 3 for model in models}


def units(play, side):
    view = play.view(side)
    return {unit.name: where(view, unit) for unit in view.mine(Unit)}


def test_with_nothing_given_only_what_has_no_rating_enters():
    play = start(5)
    assert units(play, "a") == {"US Supply Head": "S22", "Diego Garcia": "S22"}
    waiting = {each.name for each in play.view("a").all(Unentered)}
    assert waiting >= {"P-3", "F-15", "B-52", "CV-63", "F-14", "A-6", "A-7", "SH-3", "E-2", "S-3", "E-6"}
    assert "Soviet CG" not in waiting


@pytest.mark.parametrize("number", range(1, 6))
def test_every_named_force_can_start_a_game(number):
    named = named_forces.at_the_start(GAME, shipped()[f"gulf-strike-{number}"], {})
    box = {("catalogue", each.named.model, each.asked[0].name): 3 for each in named if each.asked}
    play = start(number, {(each.side, each.named.name): 1 for each in named}, box=box, mode="blind")
    names = {unit.name for unit in play.view().all(Unit)}
    assert names >= {each.named.name for each in named}
    assert all(each.is_later for each in play.view().all(Unentered))


def test_the_numbers_that_the_book_prints_are_not_asked():
    box = rated("Militia division · Iran")
    assert sum("militia" in name for name in units(start(1, box=box), "a")) == 9
    militia = {name: hex for name, hex in units(start(2, box=box), "b").items() if "militia" in name}
    assert (len(militia), militia["Tehran militia division"]) == (17, "2720")


def test_aircraft_wait_for_their_base_and_are_dealt_out_among_its_copies():
    play = start(5, {("b", "Northern MiG-23"): 4}, box=rated("MiG-23"))
    assert not any("MiG" in name for name in units(play, "b"))
    play.do("b", "enter-named", named="Northern airbase", quantity=2, aa=2)
    homes = [play.view("b").get(Unit, play[f"Northern MiG-23 {n}"].base).name for n in range(1, 5)]
    assert sorted(homes) == ["Northern airbase 1"] * 2 + ["Northern airbase 2"] * 2


def test_a_models_ratings_are_asked_once_and_never_left_out():
    play = start(5)
    with pytest.raises(Refusal, match="Give the ratings"):
        play.do("b", "enter-named", named="Southern airbase", quantity=1)
    play.do("b", "enter-named", named="Southern airbase", quantity=1, aa=2)
    play.do("b", "enter-named", named="Eastern airbase", quantity=1)
    assert play["Eastern airbase"].aa == 2


def test_a_set_up_area_of_hexes_is_checked():
    play = start(5, {("b", "Southern airbase"): 1}, box=rated("Airbase · USSR"))
    with pytest.raises(Refusal, match="E14 G13"):
        play.do("b", "place", unit="Southern airbase", hex="F14")
    play.do("b", "place", unit="Southern airbase", hex="G13")


def test_a_named_reinforcement_is_scheduled_and_may_come_again():
    play = start(1)
    for turn in (2, 4):
        play.do("b", "enter-named", named="US Amph", quantity=1, arrives=turn, hex="H26", capacity=3)
    assert [each.due for each in play.view("b").all(GAME.kinds["reinforcement"])] == [2, 4]


def test_an_order_of_battle_takes_the_place_of_its_sides_named_forces():
    rows = scenario_of("gulf-strike-5", "side,name,type,hex\na,Head,supply-head,S22").units
    before = Play(named_forces.with_order_of_battle(shipped()["gulf-strike-5"], rows))
    after = start(5)
    after.run(lambda t: add_imported(t, rows))
    for play in (before, after):
        assert [unit.name for unit in play.view().all(Unit) if unit.type == "supply-head"] == ["Head"]
        assert {each.side for each in play.view().all(Unentered)} == {"b"}


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"c": {}}, "no side"), ({"a": {"F-99": 1}}, "names no “F-99”"), ({"a": {"F-15": "x"}}, "whole"), (3, "a table")],
)
def test_a_scenarios_numbers_are_checked(given, cause):
    with pytest.raises(Refusal, match=cause):
        Play(replace(shipped()["gulf-strike-5"], extras={"named_forces": given}))


def test_the_printed_places_are_on_the_map():
    drawn = map_layers.with_places(start(2).view("a"))
    assert [drawn.labels["name"][hex] for hex in ("2720", "0462", "2301")] == ["Tehran", "Riyad", "Baku (A)"]
    assert "city" in drawn.features["4555"] and drawn.labels["supply"]["7439"] == "a"


def test_the_b52_is_set_up_in_no_hex():
    view = start(5, {("a", "B-52"): 1}, box=rated("B-52"), mode="blind").view("a")
    assert [mark.style for mark in map_layers.marks(view) if mark.thing.name == "B-52"] == ["listed"]
    assert not list(readiness.POSITIONS.missing(view, "a"))


@pytest.mark.parametrize(("mode", "is_asked"), [("table", False), ("blind", True)])
def test_the_light_game_does_not_ask_for_ground_counters(mode, is_asked):
    named = named_forces.at_the_start(GAME, shipped()["gulf-strike-4"], {})
    others = {(each.side, each.named.name): 0 for each in named if each.named.row["type"] != "ground"}
    play = start(4, others, mode=mode)
    assert ("enter-named" in offered_now(play, "b")) == is_asked
    play.do("b", "enter-named", named="Iraqi 1st Corps armored division", quantity=1, strength=6)
