"""The rolls outside a game, and their practice values."""

import json

import pytest

from referee.cli import main
from referee.rules import game_named
from tests.support.baltic import (
    GAME,
    resolve,
    two,
)
from tests.support.served import Served


def test_practice_values_agree_with_what_the_rulebook_reveals():
    charts = game_named(GAME).charts
    for chart in charts.values():
        assert all(chart.practice[place] == cell.value for place, cell in chart.known.items())
        assert all(chart.cell_field(column).read(value) == value for (_, column), value in chart.practice.items())
    assert 9 < charts["naval-aaa"].practice["close-defense", "deck"] <= 13


def test_the_command_line_and_quick_roll_serve_this_game(tmp_path, capsys):
    main(["resolve", GAME, "ship-damage", "limit=7", "result=S", "hull=yes", "--json", "--data", str(tmp_path)])
    printed = json.loads(capsys.readouterr().out)
    assert (printed["result"], printed["dice"], printed["practice"]) == ({"dp": 4, "status": "crippled"}, [], False)
    main(["resolve", GAME, "csar-simple", "side=nato", "--odds", "--json", "--data", str(tmp_path)])
    assert {"result": {"crew": "rescued"}, "p": "2/5"} in json.loads(capsys.readouterr().out)["odds"]

    client = Served(tmp_path, GAME).app.test_client()
    for procedure in game_named(GAME).procedures.values():
        assert procedure.title.replace("'", "&#39;") in client.get(f"/quick/{GAME}/{procedure.id}").text


@pytest.mark.parametrize(
    ("procedure", "values", "dice", "result"),
    [
        ("ship-attack", {"result": 3}, two(11), {"damage": "H", "dp": 6}),
        ("ship-attack", {"result": 0}, [], {"damage": "none", "dp": 0}),
        ("asm-attack", {"bonus": 2, "poor_link": "yes"}, two(16, 9), {"damage": "H", "dp": 6}),
        ("naval-aaa", {"gun": "light", "mounts": 9, "speed": 3}, two(20, 11), {"effect": "D"}),
        ("naval-aaa", {"gun": "light", "mounts": 1, "speed": 3}, two(20, 11), {"effect": "none"}),
        ("missile-target", {"ships": 1}, [], {"ship": 1}),
        ("missile-flights", {"missiles": 6}, [], {"flights": [4, 2]}),
        ("sea-horizon", {"range": 8, "altitude": "deck"}, [], {"blocked": False, "acquisition_lost": False}),
        ("sea-horizon", {"range": 9, "altitude": "deck"}, [], {"blocked": True, "acquisition_lost": True}),
        (
            "sea-horizon",
            {"range": 9, "altitude": "deck", "dived": "y"},
            [],
            {"blocked": True, "acquisition_lost": False},
        ),
    ],
)
def test_rolls_with_no_game(procedure, values, dice, result):
    assert resolve(procedure, dice, **values) == result
