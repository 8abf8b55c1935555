"""Naval moves, and what ships spend them on [Naval Unit Movement]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.forms.fields import Values, number
from referee.engine.play.declare import Link, Panel, action, display, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count, natural
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import missions
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.selection import alive, in_play, names, ships, sighted, stack
from referee.rules.gulf_strike.counters.units import Activations, Marker, Unit
from referee.rules.strike import events, paths
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import scouting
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


def may_have_moved(world: World, ship: Unit) -> bool:
    """In this Action Stage, by what is shown of an enemy ship."""
    return ship.moved_in == clock.moment(world) or not (where(world, ship) and clock.is_kept(world))


def _acting(world: World, values: Values) -> list[Unit]:
    """The ships that a form names: one, some of a marker's, or all of them."""
    marker = world.find(Marker, values.get("marker"))
    ids = [values["unit"]] if values.get("unit") else values.get("units", ())
    return [unit for unit in world.each(Unit, ids) or (stack(world, marker) if marker else []) if unit.is_naval]


def _in_port(world: World, side: str, values: Values) -> str:
    return next((f"{ship.name} is In Port." for ship in _acting(world, values) if ship.in_port), "")


def _is_intercepting(world: World, ship: Unit, quarry: Sequence[Unit]) -> bool:
    """Whether one of these has entered a hex in this segment, in its Detection Range unless it has begun to close."""
    has_begun = ship.id in world.one(Activations, ship.side).moving
    for enemy in quarry:
        marker = world.find(Marker, enemy.marker)
        if marker and detection.has_moved(world, marker) and not marker.out_of_turn:
            near = (detection.covers(world, ship, target_kind(enemy), h) for h in detection.entered(world, marker))
            if has_begun or any(each is not False for each in near):
                return True
    return False


def _not_intercepting(world: World, side: str, values: Values) -> str:
    target = world.find(Unit, values.get("target"))
    known = sighted(world, in_play(world, world.enemy(side)).having(lambda unit: unit.is_naval))
    only = "In the enemy's segment you only intercept, and no detected ship has moved."
    if not values:
        return "" if any(may_have_moved(world, enemy) for enemy in known) else only
    if not (group := _acting(world, values)):
        return "In the enemy's segment only ships move, to intercept."
    quarry = [enemy for enemy in known if not target or enemy.id == target.id]
    idle = (ship for ship in group if not _is_intercepting(world, ship, quarry))
    return next((f"{ship.name} has nothing to intercept{' there' * bool(target)}." for ship in idle), "")


def lacks_a_move(world: World, group: Sequence[Unit]) -> str:
    """Why these ships cannot spend Movement Points. Each that has not begun to needs one of the side's moves."""
    if not (group and clock.is_kept(world)):
        return ""
    record = world.one(Activations, group[0].side)
    fresh = [ship for ship in group if ship.id not in record.moving]
    if done := [ship for ship in fresh if clock.this_turn(world, ship.moved_in)]:
        ending = "A move ends when another ship acts, or with its segment."
        return f"{done[0].name} has had its move in this Game-Turn. {ending}"
    if len(fresh) > record.left:
        return f"That takes {count(len(fresh), 'naval move')}, and you have {record.left}."
    return ""


def _are_ships(world: World, side: str, values: Values) -> str:
    return "Ships move in the Movement Phases." if _acting(world, values) else ""


NO_SHIPS = Prerequisite(_are_ships, RULE)
UNDERWAY = Prerequisite(_in_port, MODES)
INTERCEPTING = Prerequisite(_not_intercepting, "Naval-Naval Interception")
MOVE_IN_HAND = Prerequisite(lambda world, side, values: lacks_a_move(world, _acting(world, values)), RULE)


def has_moves(view: View) -> bool:
    record = view.one(Activations, view.viewer)
    rested = (ship for ship in ships(view) if not (ship.in_port or clock.this_turn(view, ship.moved_in)))
    return not clock.is_kept(view) or bool(record.moving or (record.left and any(rested)))


def _take_moves(t: Table, group: Sequence[Unit], *, is_sailing: bool) -> None:
    """A stack goes on after one of its ships has fired, but a ship that it leaves behind is done."""
    if not clock.is_kept(t):
        return
    record = t.one(Activations, group[0].side)
    fresh = [t.change(ship, moved_in=clock.moment(t)) for ship in group if ship.id not in record.moving]
    if fresh or is_sailing:
        t.change(record, left=max(0, record.left - len(fresh)), moving=[ship.id for ship in group])


def break_off(t: Table, side: str) -> None:
    """A side makes one interception at a time, so the next one ends that of its ships [Interception]."""
    record = t.one(Activations, side)
    if not is_active(t, side) and (chasers := alive(t, record.moving)):
        t.change(record, moving=())
        t.tell(side, f"The interception by {names(chasers)} is over.", "Interception", "notice")


@step("end-naval-moves")
def end_moves(t: Table) -> None:
    for record in t.all(Activations):
        t.change(record, moving=())
    for fleet in list(t.select(Marker).having(lambda marker: marker.domain == "naval" and marker.offered)):
        t.change(fleet, offered="")


def _left(world: World, marker: strike.Marker, units: Sequence[strike.Unit] = ()) -> int | None:
    group = world.each(Unit, (unit.id for unit in units)) or stack(world, marker)
    return min(
        (bands.STRATEGIC_HEX * s.ma - int(s.spent) - marker.spent for s in group if s.ma is not None), default=None
    )


def exert(t: Table, ship: Unit, points: int = bands.STRATEGIC_HEX) -> None:
    """Spend Movement Points on something other than moving."""
    reason = lacks_a_move(t, [ship])
    t.require(not reason, reason, RULE)
    _take_moves(t, [ship], is_sailing=False)
    marker = t.find(Marker, ship.marker)
    left = _left(t, marker, [ship]) if marker else None
    t.require(left is None or left >= points, f"That takes {points} MP, and {ship.name} has {left}.", RULE)
    t.change(ship, spent=ship.spent + points)


def require_free(t: Table, group: Sequence[Unit]) -> None:
    for ship in group:
        t.require(
            nations.is_active(t, ship) or ship.nation in (US, USSR),
            f"{ship.nation} is not yet at war.",
            "Scenarios",
        )
        t.require(not (ship.shadows and shadowed(t)), f"{ship.name} moves only with CV-63.", "Scenarios")


def _depart(t: Table, marker: strike.Marker, hexes: Sequence[str]) -> None:
    group = stack(t, marker)
    require_free(t, group)
    missions.keep_out(t, marker, hexes)
    _take_moves(t, group, is_sailing=True)


SAILING = paths.Mobility("naval", missions.hex_cost, _left, _depart, due=has_moves, at_table=True)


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
            t.trigger(events.leaving_hex, marker=theirs.id)
            t.then(keep_station, marker=theirs.id, hex=fleet.hex)
            if not fleet.course:
                t.tell(t.sides, f"{cruiser.name} follows {carrier.name} to {fleet.hex}.", "Scenarios", "board")


@step("keep-station", rules=["Scenarios"])
def keep_station(t: Table, marker: Id, hex: str) -> None:
    if shadow := t.find(Marker, marker):
        t.change(shadow, hex=hex)
        scouting.look_around.run(t, marker)
        t.trigger(events.entered_hex, marker=marker)


@step("stack-ships", rules=[RULE])
def stack_ships(t: Table) -> None:
    """Ships that begin in one hex may move together. In a blind game a contact that joined others would show them."""
    stacks: dict[tuple[str, str], Marker] = {}
    fleets = t.select(Marker).having(lambda marker: marker.domain == "naval" and marker.hex)
    for fleet in () if t.blind else sorted(fleets, key=lambda marker: (marker.side, natural(marker.name))):
        group = stack(t, fleet)
        if any(ship.in_port or ship.shadows or clock.this_turn(t, ship.moved_in) for ship in group):
            continue
        first = stacks.setdefault((fleet.side, fleet.hex), fleet)
        if first.id != fleet.id:
            markers.join(t, group, first)
            t.announce(f"Stack {fleet.owned_name(t)} with {first.name} in {fleet.hex}.", RULE, "board")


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
