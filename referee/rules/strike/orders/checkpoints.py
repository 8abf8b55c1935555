"""Checkpoints: both phones confirm at fixed points, so that a side with something to decide looks like one without."""

from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.questions import Ask
from referee.engine.state.world import View, World
from referee.engine.things import Public
from referee.rules.strike.counters.units import Unit
from referee.rules.strike.orders import standing_orders
from referee.rules.strike.orders.standing_orders import Decision


@dataclass(frozen=True, kw_only=True)
class Checkpoint(Public):
    """There is one from the segment's middle checkpoint until the segment ends."""

    kind = "checkpoint"


def _in_use(world: World) -> bool:
    return world.blind and bool(world.option("checkpoints"))


def _is_open(view: View) -> bool:
    return _in_use(view) and during("movement", active=True)(view) and not view.all(Checkpoint)


def _due(t: Table, side: str) -> list[tuple[Decision, list[Unit]]]:
    """One for each reaction to each contact, however often it came up along the path, with those that can act."""
    merged: dict[tuple[str, ...], Decision] = {}
    for each in t.all(Decision, side):
        key = each.name, each.marker, each.step
        earlier = merged[key].units if key in merged else ()
        merged[key] = each.changed({"units": (*earlier, *each.units)})
    return [(each, units) for each in merged.values() if each.step and (units := standing_orders.able(t, each))]


@step("confirm-checkpoint")
def confirm(t: Table) -> None:
    due = {side: _due(t, side) for side in t.sides}
    asks = []
    for side, decisions in due.items():
        fields = [
            standing_orders.choice_of(t, each, f"units_{n}", standing_orders.heading(t, each), units)
            for n, (each, units) in enumerate(decisions, 1)
        ]
        help = "Pick the units that react, or none." if fields else "Nothing to decide. Take your time all the same."
        asks.append(Ask(side, "Checkpoint", fields, help=help, waiting="Checkpoint: both sides confirm."))
    for decisions, answer in zip(due.values(), t.ask_together(*asks), strict=True):
        for n, (each, _) in enumerate(decisions, 1):
            standing_orders.carry_out(t, each, answer[f"units_{n}"])
    # A contact that moves on may be met at the next checkpoint.
    for each in t.all(Decision):
        t.remove(each)
    t.announce("Checkpoint passed.", style="working")


@action(
    "checkpoint",
    "Call the checkpoint",
    group="Double-blind",
    when=_is_open,
    now=_is_open,
    undo="never",
    verb="Call it",
    help="Once in every segment, whether or not you have moved.",
)
def checkpoint(t: Table) -> None:
    if t.all(Checkpoint):
        raise Refusal("This segment's checkpoint has been called.")
    t.add(Checkpoint())
    t.then(confirm)


def hold(t: Table) -> None:
    """Queue a checkpoint, if they are in use. Before an attack it discloses nothing that the attack will not."""
    if _in_use(t):
        t.then(confirm)


@step("closing-checkpoint")
def closing_checkpoint(t: Table) -> None:
    hold(t)
    t.then(forget_decisions)


@step("forget-decisions")
def forget_decisions(t: Table) -> None:
    for thing in (*t.all(Checkpoint), *t.all(Decision)):
        t.remove(thing)
