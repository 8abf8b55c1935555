"""The table view: its card, its tracks and phases, and that it holds only what every side knows."""

import json

import pytest

from referee.engine.state.facts import Record
from referee.engine.state.results import Party
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from referee.web.seat.onlooking.table_view import context, last_result
from tests.support.baltic import harpoons, raid, two
from tests.support.gulf import RIFLES, TANKS
from tests.support.gulf_positions import battle
from tests.support.pages import Page
from tests.support.served import Served
from tests.support.twins import assert_twins

FLEETS = """side,name,type,hex,ss,as,aa,capacity,ecm
nato,Frigate,surface,0404,,6,4,3,
wp,Cruiser,surface,0404,,7,4,4,
"""


def card(play):
    shown = last_result(play.view("table"))
    return shown and shown.result


def text(game):
    return " ".join(Page(None, game.request("table", "/play")).text.split())


def assaulted():
    """12 against 4 is 3-1, and armor shifts 2 right."""
    play = battle(TANKS, RIFLES, result=(1, 0))
    play.do("a", "ground-attack", dice=[7])
    return play


def test_an_assault_is_a_card_that_is_stored():
    play = assaulted()
    result = card(play)
    assert (result.odds, result.hex, [die.value for die in result.dice]) == ("5-1", "2015", [7])
    assert result.parties == (
        Party("a", "Tanks", "Movement to Contact", "1 Hit"),
        Party("b", "Rifles", "Movement to Contact", "0 Hits"),
    )
    assert last_result(play.refolded().view("table")).result == result
    assert all(json.dumps(Record.from_stored(json.loads(each)).stored()) == each for each in play.records)


def test_the_card_goes_back_with_an_amendment_and_an_undo():
    play = assaulted()
    play.do("a", "amend", shifts=-1)
    if play.question("b"):
        play.answer("b", agree="yes")
    assert (card(play).odds, [die.value for die in card(play).dice]) == ("4-1", [7])
    play.do("a", "undo")
    play.answer("b", agree="yes")
    assert card(play) is None


@pytest.mark.parametrize(("level", "names"), [(VISUAL, ["attack"] * 2 + ["damage"] * 2), (RADAR, ["damage"] * 2)])
def test_a_fight_of_several_steps_is_one_card_with_its_open_dice_alone(level, names):
    """The attack roll would betray the class of a ship that is not visually identified."""
    play = harpoons(raid(level=level))
    play.do("nato", "missile-run", dice=[1])
    play.answer("wp", fire="impact", dice=[*two(20, 20), 4])
    result = card(play)
    assert [die.name for die in result.dice] == names
    assert result.hex == "3414" and "DP" in result.outcome and "Granite" not in repr(result)


@pytest.mark.parametrize(
    ("start", "phase", "expected"),
    [
        ("red-strike-practice", "initiative-1", ["WP to act", "Third Action Stage", "DEFCON 4", "World Opinion 0"]),
        ("gulf-strike-practice", "initiative-1", ["USSR to act", "Assault", "Supply points"]),
        ("baltic-practice", "detection", ["NATO and WP to act", "Victory points", "Weather"]),
    ],
)
def test_each_title_has_its_phases_and_tracks(tmp_path, start, phase, expected):
    game = Served(tmp_path, start).go_to(phase)
    page = text(game)
    assert [each for each in expected if each not in page] == []
    stages = context(game.view("table"))["stages"]
    assert [each.id for _, phases in stages for each, state in phases if state == "now"] == [phase]


def test_the_end_is_shown(tmp_path):
    game = Served(tmp_path)
    game.do("wp", "concede")
    assert "The game is over" in text(game)


def attacked(folder, more="", **options):
    game = Served(folder, "red-strike", FLEETS + more, **options).go_to("initiative-1")
    for side, name in (("wp", "Frigate"), ("nato", "Cruiser")):
        if not any(thing.name == name for thing in game.view(side).things.by_id.values()):
            game.do("umpire", "umpire-reveal", units=[name])
    fields = {"unit": game.id_of("wp", "Cruiser"), "target": game.id_of("wp", "Frigate")}
    reply = game.post("wp", "naval-attack", fields, anyway=True)
    assert reply.status_code == 200, reply.json
    return game


def test_twins_with_a_card_showing(tmp_path):
    a, b = attacked(tmp_path / "a"), attacked(tmp_path / "b", "wp,Zebrafish,air,,,,5,3,\n")
    assert "Naval attack 0404" in text(a) and "Practice values" in text(a)
    assert a.request("table", "/play/map/picture").json["lit"] == "0404"
    assert_twins(a, b, "table")


def test_a_blind_games_naval_combat_has_a_card_of_what_both_sides_heard(tmp_path):
    a = attacked(tmp_path / "a", mode="blind")
    b = attacked(tmp_path / "b", "wp,Zebrafish,air,,,,5,3,\n", mode="blind")
    assert {party.units for party in card(a).parties} == {"Frigate", "Cruiser"}
    assert (card(a).hex, card(a).dice) == ("", ()) and "Practice values" in text(a) and "0404" not in text(a)
    assert_twins(a, b, "table")
