import json
import random
from dataclasses import replace

import pytest

from referee.engine.actions.position import SavedPosition
from referee.engine.errors import Refusal
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.engine.things import UMPIRE
from referee.importers.scenarios import read_scenario, scenario_text, shipped
from referee.rules import games
from tests.support.bot import choose, play_on
from tests.support.play import Play

FILE = '''game = "red-strike"
title = "Für zwei"
units = """
side,name,type,hex,arrives
nato,Büchel,base,0412,
nato,24th,ground,,GT6-C3
"""

[options]
nato_supply = 120
'''
WAYS = {
    "CRLF": FILE.replace("\n", "\r\n").encode(),
    "CR": FILE.replace("\n", "\r").encode(),
    "byte-order mark": FILE.encode("utf-8-sig"),
    "UTF-16": FILE.encode("utf-16"),
    "Windows-1252": FILE.encode("cp1252"),
    "letter case": FILE.replace('game = "red-strike', 'Game = "Red Strike')
    .replace("[options]\nnato", "[OPTIONS]\nNATO")
    .encode(),
    "semicolons": FILE.replace(",", ";").encode(),
    "comments and empty lines": f"# Mine\n\n{FILE}".replace("\nnato,", "\n\n  nato,").encode(),
    "fenced": f"```toml\n{FILE}```\n".encode(),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_scenario_reads_the_same_however_it_was_saved(way):
    scenario = read_scenario("", WAYS[way])
    assert (scenario.game, scenario.title, scenario.options) == ("red-strike", "Für zwei", {"nato_supply": 120})
    assert [(u["name"], u["hex"], u["arrives"]) for u in scenario.units] == [
        ("Büchel", "0412", ""),
        ("24th", "", "GT6-C3"),
    ]


def with_position(*things):
    return f"game = 'red-strike'\nposition = '''\n{chr(10).join(map(json.dumps, things))}'''"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"format = 99\nmystery = 1\n{FILE}", "newer version"),
        (FILE.replace("title", "titel"), "“titel” is not understood"),
        (FILE.replace("nato_supply", "nato_suply"), "nato_suply"),
        (FILE.replace("0412", "X"), "Row 2, column hex"),
        (FILE.replace('"Für zwei"', "“Für zwei”"), "line 2"),
        (f"{FILE}[sides]\numpire = 'U'\nb = 'B'", "two sides"),
        (f"{FILE}[extras]\nday = 1989-08-01", "date"),
        ("title = 'A'", "does not name its game"),
        ("gaem = 'red-strike'", "“gaem” is not understood. Its keys are: game, title, about"),
        ("game = 7", "game must be text in quotation marks"),
        (f"format = true\n{FILE}", "format must be a whole number"),
        (f"practice = 'yes'\n{FILE}", "practice must be true or false"),
        (f"sides = ['a', 'b']\n{FILE}", "sides must be a table under a heading"),
        (with_position({"id": "@@1", "kind": "unit", "hits": "many"}), "line 1: hits cannot be “many”"),
        (with_position({"id": "@@1", "kind": "unit", "base": "@@2"}), "nothing with the id “@@2”"),
        (with_position({"id": "@@1", "kind": "turn", "phase": "tea"}), "phase cannot be “tea”"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_scenario("", text.encode())


@pytest.mark.parametrize("id", shipped())
def test_a_written_scenario_reads_back_the_same(id):
    scenario = replace(shipped()[id], title="\"\"\"='''", about="It's \\ '''odd'''\nand \"long\"")
    assert read_scenario(id, scenario_text(scenario).encode()) == scenario


def cards(view):
    things = (thing for thing in view.things.by_id.values() if thing.in_position)
    return sorted(repr((thing.kind, thing.side, thing.card(view))) for thing in things if thing.kind != "settings")


@pytest.mark.parametrize(
    ("start", "mode"), [(s.id, mode) for s in shipped().values() if s.practice for mode in games()[s.game].modes]
)
def test_a_saved_position_sets_up_as_it_was_and_shows_no_more(start, mode):
    play, rng = Play(start, mode=mode), random.Random(1)
    list(play_on(play, rng, 40))
    while question := play.question(UMPIRE):
        play._submit(choose(play.view(question.side), rng), None)
    play.do(UMPIRE, "save-position")
    saved = play.view().one(SavedPosition, UMPIRE)
    scenario = replace(shipped()[start], units=(), position=json.loads(saved.things), options=json.loads(saved.options))

    again = Match(play.state.game, b"another secret", {})
    again.run(Setup(read_scenario("", scenario_text(scenario).encode())), Record("", "host"))

    assert again.state.truth.settings.mode == mode
    assert not again.state.truth.things.by_id.keys() & play.view().things.by_id.keys()
    for viewer in (UMPIRE, *play.view().everyone):
        assert cards(again.state.view(viewer)) == cards(play.view(viewer)), viewer
