"""What is seen to as a turn begins and ends: readiness, reinforcements, HQs and captured objectives."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import Turn, in_phase
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.schedule import Reinforcement
from referee.rules.red_strike.computer import air_supply
from referee.rules.red_strike.computer.ground_plan import survey
from referee.rules.red_strike.ground import headquarters
from referee.rules.red_strike.politics import objectives
from referee.rules.red_strike.theatre import channel, reinforcements
from referee.rules.strike.blind import readiness


def get_ready(mind: Mind) -> Iterator[Order]:
    if mind.side in readiness.awaited(mind.view):
        yield Order(readiness.declare_ready)


def bring_on_reinforcements(mind: Mind) -> Iterator[Order]:
    """All that the form would tick, and then singly, in case one of them is in the way of the rest."""
    if mind.view.mine(Reinforcement) and mind.may(reinforcements.bring_on):
        due = list(mind.form(reinforcements.bring_on)["units"].default or ())
        for units in (due, *([each] for each in due)) if due else ():
            yield Order(reinforcements.bring_on, {"units": units})


def restore_hqs(mind: Mind) -> Iterator[Order]:
    """One that gives no support is repaired, and a lost one comes back with its formation [11.1.3, 15.1.3]."""
    view = mind.view
    if not in_phase(view, "assignment", "end"):
        return
    is_end = in_phase(view, "end")
    if is_end and view.one(Turn).number >= view.option("last_turn"):
        return
    for hq in command.headquarters(view, mind.side):
        is_silenced = not hq.lost and hq.hits >= command.SILENCED_AT
        if is_silenced and is_end and air_supply.can_spare(view, headquarters.REPAIR_COST):
            yield Order(headquarters.repair_hq, {"hq": hq.id})
        is_back = view.one(Turn).number >= hq.fell_in + headquarters.TURNS_AWAY
        may_return = air_supply.can_spare(view, 3 * headquarters.REBUILD_COST) if is_end else is_back
        if hq.lost and hq.fell_in and may_return:
            ground = survey(mind)
            troops = (unit for stack in ground.ours.values() for unit in stack if unit.formation == hq.formation)
            for hex in sorted({unit.hex for unit in troops}, key=lambda hex: (-ground.enemy_gap(hex), hex)):
                yield Order(headquarters.rebuild_hq, {"hq": hq.id, "way": "pay" if is_end else "wait", "hex": hex})
    if is_end and mind.may(headquarters.clear_interdiction):
        for id, _ in mind.form(headquarters.clear_interdiction)["hexes"].choices:
            yield Order(headquarters.clear_interdiction, {"hexes": [id]})


def claim_the_channel(mind: Mind) -> Iterator[Order]:
    """The rules check its line overland [20.4.3]."""
    if mind.side == "wp" and in_phase(mind.view, "end"):
        for hex in sorted(survey(mind).ours):
            if channel.is_on_the_coast(mind.view, hex):
                yield Order(objectives.take_objective, {"what": "channel", "hex": hex})


def claim_objectives(mind: Mind) -> Iterator[Order]:
    """The app scores all but what hidden troops hold. It claims that last, since the claim betrays them [20.4.8]."""
    view = mind.view
    if not in_phase(view, "end") or view.one(Turn).number < view.option("last_turn"):
        return
    ground = survey(mind)
    for hex, stack in sorted(ground.ours.items()):
        if not ground.is_ours(hex) or all(unit.supply != "in" for unit in stack):
            continue
        for holding in (each for each in view.all(objectives.Holding, mind.enemy) if each.hex == hex):
            if holding.what != "bridgehead":
                yield Order(objectives.retake_objective, {"objective": holding.id})
        if ground.front.at_start(hex) == mind.enemy:
            held = {each.what for each in view.all(objectives.Holding, mind.side) if each.hex == hex}
            for what in (each for each in objectives.prizes(view, mind.side, hex) if each not in held):
                yield Order(objectives.take_objective, {"what": what, "hex": hex})
