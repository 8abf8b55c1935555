"""Whatever is played in a blind game, units that are never detected change nothing that the other side can fetch."""

import json
import os

import pytest

from referee.engine.state.facts import Record
from referee.importers.scenarios import shipped
from referee.rules import games
from referee.rules.strike.counters import markers
from tests.support.ghosts import Haunting
from tests.support.served import Served
from tests.support.twins import assert_twins

STARTS = [s for s in shipped().values() if s.practice and "blind" in games()[s.game].modes]
SIDES = [(s.id, side) for s in STARTS for side in s.sides or games()[s.game].sides]


def every_rule(start):
    """The Advanced Game with each optional rule on."""
    declared = games()[shipped()[start].game].declared_options.items()
    return {name: True for name, o in declared if o.field.type == "flag" and o.group in ("Rules", "Optional rules")}


@pytest.mark.parametrize("round", range(int(os.environ.get("TWIN_ROUNDS", "1"))))
@pytest.mark.parametrize(("start", "side"), SIDES)
def test_ghosts_change_nothing_in_the_other_sides_view(start, side, round):
    seed = round + SIDES.index((start, side))
    twins = Haunting(start, side, seed, **(every_rule(start) if seed % 2 else {})).play(70)
    assert twins.played
    assert twins.ghost_actions


@pytest.mark.parametrize("round", range(int(os.environ.get("TWIN_ROUNDS", "1"))))
@pytest.mark.parametrize(("start", "side"), SIDES)
def test_nor_do_they_change_its_holds_and_waiting_lines(start, side, round):
    twins = Haunting(start, side, 100 * (round + 1) + SIDES.index((start, side)), pausing=True)
    for _ in range(8):
        if twins.play(60).pauses:
            break
    assert twins.pauses


def test_the_twins_catch_a_leak(monkeypatch):
    monkeypatch.setattr(markers, "knowers", lambda world, unit: world.everyone)
    with pytest.raises(AssertionError, match="can tell the twins apart"):
        Haunting("red-strike-practice", "wp", seed=0).play(70)


def served(folder, start, twin):
    game = Served(folder, start, mode="blind")
    records = [Record.from_stored(json.loads(each) | {"at": game.now}) for each in twin.records]
    made = game.store.add(twin.state, twin.match.secret, records)
    game.id, game.tokens = made.id, made.tokens
    return game


@pytest.mark.parametrize("start", {s.game: s.id for s in reversed(STARTS)}.values())
def test_ghosts_change_no_byte_on_any_route(start, tmp_path):
    twins = Haunting(start, dict(SIDES)[start], seed=7).play(70)
    assert len(twins.played) > 5
    assert len(twins.ghost_actions) > 5
    plain, haunted = served(tmp_path / "a", start, twins.plain), served(tmp_path / "b", start, twins.haunted)
    assert_twins(plain, haunted, twins.observer, "table")
