"""Naval moves, and what ships spend them on [Naval Unit Movement]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.forms.fields import number
from referee.engine.play.declare import Link, Panel, action, display, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import missions
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.selection import enemies, in_play, ships, sighted, stack
from referee.rules.gulf_strike.counters.units import Activations, Marker, Unit
from referee.rules.strike import paths
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection.sensors import target_kind
from referee.rules.strike.naval.activations import ActivationRoll

RULE = "Naval Unit Movement"
MODES = "Naval Unit Modes"
MISSILES = "Naval Unit Supply"
ROLL = ActivationRoll(
    rule=RULE,
    halve=lambda die: die // 2,
    prompt="half of it, rounded down, is the ships that may move",
    allows="may move or attack",
)


@procedure("naval-activation", "Naval movement determination", [RULE])
def naval_activation(t: Table) -> dict[str, Any]:
    return {"units": ROLL.roll(t)}


@step("roll-activations", rules=[RULE])
def roll_activations(t: Table) -> None:
    if clock.is_kept(t):
        for side, units in ROLL.roll_for_each_side(t):
            t.change(t.one(Activations, side), left=units, moving=())


@action(
    "set-activations",
    "Correct your naval moves",
    group="Corrections",
    form=lambda view, chosen: [
        number("left", "Naval moves left", 0, 5, default=view.one(Activations, view.viewer).left)
    ],
    when=lambda view: clock.is_kept(view) and bool(clock.stage(view)),
    undo="free",
    verb="Save",
)
def set_activations(t: Table, left: int) -> None:
    record = t.change(t.one(Activations, t.side), left=left)
    t.tell(
        markers.onlookers(t, record), f"{t.side_name(t.side)} corrects its naval moves left to {left}.", style="notice"
    )


def may_intercept(world: World, ship: Unit) -> bool:
    """Whether a detected enemy ship that has moved in this stage is within its Detection Range [Interception]."""
    for enemy in sighted(world, (unit for unit in in_play(world, world.enemy(ship.side)) if unit.is_naval)):
        marker = world.find(Marker, enemy.marker)
        has_moved = marker and (marker.moved_in == clock.moment(world) or not marker.hex)
        if has_moved and detection.covers(world, ship, target_kind(enemy), where(world, enemy)) is not False:
            return True
    return False


def may_have_moved(view: View, ship: Unit) -> bool:
    """In this Action Stage, by what is shown of an enemy ship."""
    return ship.moved_in == clock.moment(view) or not (where(view, ship) and clock.is_kept(view))


def _has_moves(view: View) -> bool:
    record = view.one(Activations, view.viewer)
    rested = (ship for ship in ships(view) if not (ship.in_port or clock.this_turn(view, ship.moved_in)))
    return not clock.is_kept(view) or bool(record.moving or (record.left and any(rested)))


def may_act(view: View) -> bool:
    """Whether one of the side's ships could attack now, targets and Movement Points aside."""
    if not clock.is_kept(view):
        return True
    if not (in_phase(view, "movement") and _has_moves(view)):
        return False
    return is_active(view, view.viewer) or any(u.is_naval and may_have_moved(view, u) for u in enemies(view))


def activate(t: Table, group: Sequence[Unit]) -> None:
    """Let these ships spend Movement Points. Each that has not begun to takes one of the side's moves."""
    for ship in group:
        t.require(not ship.in_port, f"{ship.name} is In Port.", MODES)
    if not clock.is_kept(t):
        return
    record = t.one(Activations, t.side)
    fresh = [ship for ship in group if ship.id not in record.moving]
    t.require(in_phase(t, "movement"), "Ships spend Movement Points in the Movement Phases.", RULE)
    for ship in fresh:
        t.require(not clock.this_turn(t, ship.moved_in), f"{ship.name} has had its move in this Game-Turn.", RULE)
        t.require(
            is_active(t, t.side) or may_intercept(t, ship), f"{ship.name} has nothing to intercept.", "Interception"
        )
        t.change(ship, moved_in=clock.moment(t))
    if fresh:
        t.require(
            len(fresh) <= record.left,
            f"That takes {count(len(fresh), 'naval move')}, and you have {record.left}.",
            RULE,
        )
        t.change(record, left=max(0, record.left - len(fresh)), moving=[ship.id for ship in group])


@step("end-naval-moves")
def end_moves(t: Table) -> None:
    for record in t.all(Activations):
        t.change(record, moving=())


def _left(world: World, marker: strike.Marker, units: Sequence[strike.Unit] = ()) -> int | None:
    group = world.each(Unit, (unit.id for unit in units)) or stack(world, marker)
    return min(
        (bands.STRATEGIC_HEX * s.ma - int(s.spent) - marker.spent for s in group if s.ma is not None), default=None
    )


def exert(t: Table, ship: Unit, points: int = bands.STRATEGIC_HEX) -> None:
    """Spend Movement Points on something other than moving."""
    activate(t, [ship])
    marker = t.find(Marker, ship.marker)
    left = _left(t, marker, [ship]) if marker else None
    t.require(left is None or left >= points, f"That takes {points} MP, and {ship.name} has {left}.", RULE)
    t.change(ship, spent=ship.spent + points)


def _depart(t: Table, marker: strike.Marker, hexes: Sequence[str]) -> None:
    group = stack(t, marker)
    for ship in group:
        t.require(
            nations.is_active(t, ship) or ship.nation in (US, USSR),
            f"{ship.nation} is not yet at war.",
            "Scenarios",
        )
        t.require(not (ship.shadows and shadowed(t)), f"{ship.name} moves only with CV-63.", "Scenarios")
    missions.keep_out(t, marker, hexes)
    activate(t, group)


SAILING = paths.Mobility("naval", missions.hex_cost, _left, _depart, due=_has_moves, at_table=True)


def shadowed(world: World) -> Unit | None:
    return next(
        (unit for unit in in_play(world) if unit.role == "cv" and (unit.is_a("CV-63") or "63" in unit.name)), None
    )


@step("shadow-carrier", rules=["Scenarios"])
def shadow_carrier(t: Table, marker: Id) -> None:
    fleet = t.find(Marker, marker)
    carrier = shadowed(t) if fleet and fleet.domain == "naval" else None
    if not fleet or not carrier or carrier.marker != marker:
        return
    for cruiser in in_play(t, t.enemy(fleet.side)):
        if cruiser.shadows and (theirs := t.find(Marker, cruiser.marker)):
            if len(stack(t, theirs)) > 1:
                theirs = t.get(Marker, markers.new_marker(t, [cruiser], "Naval", theirs.hex).id)
            t.change(theirs, hex=fleet.hex)
            if not fleet.course:
                t.tell(t.sides, f"{cruiser.name} follows {carrier.name} to {fleet.hex}.", "Scenarios", "board")


def _moves_left(view: View) -> list[tuple[str, str]]:
    is_shown = view.is_side and clock.is_kept(view) and in_phase(view, "movement") and ships(view)
    return [("Naval moves", str(view.one(Activations, view.viewer).left))] if is_shown else []


MOVES_LEFT = Gauge(_moves_left)


def _whereabouts(view: View, ship: Unit) -> str:
    text = ship.place_text(view)
    if ship.in_port:
        text += ", In Port"
    if clock.this_turn(view, ship.moved_in):
        text += ", has moved"
    return text


@display("naval-log", "Naval log", when=lambda view: bool(ships(view)))
def naval_log(view: View) -> list[Panel]:
    rows: list[tuple[Link | str, ...]] = [
        (
            Link(ship.name, ship.id),
            _whereabouts(view, ship),
            f"{ship.hits}/{ship.limit or '?'}",
            f"{ship.fires - ship.fired}/{ship.fires}" if ship.has("as") else "–",
        )
        for ship in ships(view)
    ]
    return [Panel("Ships and submarines", ("Unit", "Where", "Hits", "Fires"), rows)]
