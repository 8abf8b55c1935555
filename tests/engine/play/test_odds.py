"""Exact odds are given or refused within a counted budget of work."""

import contextlib
from fractions import Fraction
from math import comb

import pytest

from referee.engine.dice import D6
from referee.engine.errors import Refusal
from referee.engine.play import odds
from referee.engine.play.table import Table
from referee.rules import game_named, games
from referee.rules.strike import track
from tests.support.play import Play
from tests.support.served import Served

BALTIC = game_named("baltic-approaches")
PROCEDURES = [(game, procedure) for game in games().values() for procedure in game.procedures.values()]
TEXTS = {"heading": "Guided", "target_class": "Kilo", "ewr": "20/10/8", "missile_ew": "3", "ship_ew": "2"}


def baltic(procedure, **values):
    return odds.procedure_odds(BALTIC, BALTIC.procedures[procedure], values, {})


def extreme(field, end):
    if field.type in ("number", "die"):
        return (field.low, field.high)[end]
    if field.type == "flag":
        return bool(end)
    return field.choices[end][0] if field.choices else TEXTS.get(field.name)


def test_four_missiles_are_four_independent_shots():
    target = {"depletion": 9, "earlier": 99, "speed": 15}
    hit = sum(p for result, p in baltic("close-defense", missiles=1, **target).outcomes if result["shot_down"])
    found = baltic("close-defense", missiles=4, **target)
    assert 0 < hit < 1
    assert found.practice
    assert {result["shot_down"]: p for result, p in found.outcomes} == {
        n: comb(4, n) * hit**n * (1 - hit) ** (4 - n) for n in range(5)
    }


def test_rolls_taken_apart_have_the_odds_of_all_their_dice(monkeypatch):
    values = {"gun": "heavy", "altitude": "low", "drm": 0}
    quick = baltic("naval-aaa", **values)
    monkeypatch.setattr(odds._Trial, "apart", Table.apart)
    monkeypatch.setattr(odds, "MAX_WORK", 10**6)
    assert len(quick.outcomes) > 1
    assert quick == baltic("naval-aaa", **values)


@pytest.mark.parametrize("end", [0, -1])
def test_only_twelve_rain_markers_have_too_many_ways(end):
    refused = []
    for game, procedure in PROCEDURES:
        with contextlib.suppress(Refusal):
            try:
                found = odds.procedure_odds(game, procedure, {f.name: extreme(f, end) for f in procedure.fields}, {})
                assert sum(p for _, p in found.outcomes) == Fraction(1)
            except odds.TooManyWays:
                refused.append(procedure.id)
    assert refused == (["break-rain"] if end else [])


def test_odds_stop_at_their_budget_however_many_dice_one_run_throws(toy):
    thrown = []
    with pytest.raises(Refusal, match="too many ways for exact odds"):
        odds.walk(Play(*toy).view("blue"), lambda t: thrown.extend(t.roll(D6, "die") for _ in range(500)))
    assert len(thrown) <= odds.MAX_WORK + 500


def test_the_shots_of_one_forecast_share_a_budget():
    view = Play("red-strike-practice").view("nato")
    shot = track.Shot("Jet", 7, "air-naval", "1", ecm=3)
    assert sum(p for _, p in track.forecast(view, [shot] * 20).outcomes) == 1
    with pytest.raises(odds.TooManyWays):
        track.forecast(view, [shot] * 999)


def test_pages_say_when_there_are_too_many_ways(tmp_path):
    game = Served(tmp_path, "baltic-approaches")
    form = {"shown": ["one:procedure", "one:markers"], "procedure": "break-rain", "markers": "12"}
    for path in ("/quick/baltic-approaches/break-rain?odds", "/play/do/roll/form?odds"):
        assert "too many ways" in game.request("nato", path, "POST", data=form).text
