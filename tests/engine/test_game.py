"""A title whose order of play has a hole in it fails as it loads."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from referee.engine import events
from referee.engine.play.declare import step
from referee.engine.steps import begins, ends, event
from tests.support.play import Play
from tests.support.toy import GAME


@event
def thunder(hex):
    """It has thundered over a hex."""


@step("flinch")
def flinch(t, hex):
    t.announce(f"Everyone in {hex} flinches.")


@step("yawn")
def yawn(t):
    t.announce("A yawn.")


@step("doze")
def doze(t):
    t.announce("A doze.")


def changed(*entries, **members):
    return replace(
        GAME, modules=[*GAME.modules, SimpleNamespace(**members)], order_of_play=(*GAME.order_of_play, *entries)
    )


def test_an_events_steps_run_in_the_order_in_which_they_are_listed(toy, monkeypatch):
    game = changed(ends("day").runs(yawn, doze), yawn=yawn, doze=doze)
    monkeypatch.setattr("tests.support.play.game_named", lambda name: game)
    assert Play(*toy).go_to("night").last("blue").startswith("A yawn.\nA doze.")


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: changed(thunder=thunder), "does not say what follows “thunder”"),
        (lambda: thunder.runs(), "“thunder” has no steps"),
        (
            lambda: changed(begins("nihgt").runs(yawn), yawn=yawn),
            "Nothing in hide-and-seek brings about “nihgt begins”",
        ),
        (lambda: changed(flinch=flinch), "Nothing in hide-and-seek reaches the step flinch"),
        (lambda: changed(events.taken_back.runs_nothing()), "lists an event twice"),
    ],
)
def test_a_hole_is_named(make, fault):
    with pytest.raises(ValueError, match=fault):
        make()


def test_a_step_must_take_its_events_arguments():
    assert changed(thunder.runs(flinch), thunder=thunder, flinch=flinch).steps_upon[thunder] == (flinch,)
    with pytest.raises(TypeError, match="hex"):
        thunder.runs(yawn)
