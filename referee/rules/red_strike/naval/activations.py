"""Which naval units may spend Movement Points, and how many they have left [11.3, 17.4, 30.22, 30.25]."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.forms.fields import Values, flag
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, in_phase, phase
from referee.engine.selection import Selection
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge, Option
from referee.engine.things import NONE, Card, Id, Thing
from referee.engine.timetable import Prerequisite
from referee.engine.words import count, natural
from referee.rules.red_strike.battlefield import weather
from referee.rules.red_strike.battlefield.moving_ships import is_moving, require_new_hex
from referee.rules.red_strike.counters.naval_counters import naval_stack
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit, in_play, ships, stack
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import scouting, sensors
from referee.rules.strike.naval.activations import ActivationRoll

CAPITAL_DAMAGE = Option(
    flag("capital_damage", "Damaged capital ships [30.22]", help="Half MP from the second hit."), "Optional rules"
)
NAVAL_C3 = Option(
    flag("naval_c3", "Naval C3 [30.25]", help="Two SAGs share the activation of the ship they screen."),
    "Optional rules",
)
FUNCTION_MP = 10
"""What an attack, or laying or sweeping mines, costs."""
FREE_ESCORTS = 2
SPENT = "spent"


@dataclass(frozen=True, kw_only=True)
class Activations(Thing):
    kind = "activations"

    rolled: int = 0
    used: int = 0

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if viewer == self.side:
            return self
        # How many are used would count the ships under a marker.
        return None if world.blind else self.showing("rolled")


@dataclass(frozen=True, kw_only=True)
class Chase(Thing):
    """An interception under way. Its side is the interceptor's."""

    kind = "chase"

    hunter: Id = NONE
    quarry: Id = NONE
    next: Id = NONE
    """The marker whose step it is."""

    is_known: bool = False
    """In a blind game, the quarry has detected its interceptor."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if not world.blind:
            return self
        if viewer == self.side:
            # Whose step it is would tell the interceptor that it has been detected.
            return self.changed({"next": NONE, "is_known": False})
        is_told = self.is_known and viewer in world.sides
        return self.showing("hunter", "quarry", "next", "is_known") if is_told else None

    def answers_to(self, world: World) -> Iterable[str]:
        hunter = world.find(Marker, self.hunter)
        return hunter.answers_to(world) if hunter else ()

    def card(self, view: View) -> Card:
        return Card(self.name or "An interception")


def chase_of(world: World, marker: Marker) -> Chase | None:
    return next((chase for chase in world.all(Chase) if marker.id in (chase.hunter, chase.quarry)), None)


def binding_chase(world: World, marker: Marker) -> Chase | None:
    """The interception that it is in, if its side knows of that."""
    known = (each for each in world.all(Chase) if not world.blind or each.side == marker.side or each.is_known)
    return next((chase for chase in known if marker.id in (chase.hunter, chase.quarry)), None)


def call_off(t: Table, chase: Chase) -> None:
    """With no combat, an interceptor has had its one move and its activation only if it has spent MPs [11.3, 17.4]."""
    t.remove(chase)
    hunter = t.find(Marker, chase.hunter)
    hunters = stack(t, hunter) if hunter else []
    if hunters and all(ship.lay_still for ship in hunters) and (quarry := t.find(Marker, chase.quarry)):
        for ship in stack(t, quarry):
            t.change(ship, intercepted_by=tuple(each for each in ship.intercepted_by if each != "naval"))
    for ship in hunters:
        if not ship.lay_still:
            t.change(ship, sailed=SPENT)
        elif not ship.mp_spent:
            t.change(ship, sailed="", lay_still=False, escorting=NONE, sighted=())
            if t.option("track_sequence") and not ship.escorting:
                tally = t.one(Activations, ship.side)
                t.change(tally, used=tally.used - 1)


def require_no_chase(t: Table, ship: Unit, target: Unit | None = None) -> None:
    """Ships in an interception only take their steps, or attack each other [17.4]."""
    if (marker := t.find(Marker, ship.marker)) and (chase := binding_chase(t, marker)):
        is_part = target and target.marker in (chase.hunter, chase.quarry)
        t.require(is_part, f"{ship.name} is in an interception, and can attack only the other stack.", "17.4")


def require_may_intercept(t: Table, hunter: Unit, quarry: Sequence[Unit]) -> None:
    """What ships need in the enemy's segment, besides a quarry that is moving [17.4]."""
    for chase in (each for each in t.all(Chase, hunter.side) if each.quarry == quarry[0].marker):
        t.require(chase.hunter == hunter.marker, "Only one unit or stack intercepts.", "17.4")
        return
    is_open = not all(ship.fired_unseen for ship in quarry)
    t.require(is_open, f"{quarry[0].name} has not entered a hex since its fire gave it away.", "17.4")
    require_new_hex(t, quarry[0], "naval")


@step("note-unseen-fire", rules=["17.4"])
def note_unseen_fire(t: Table, unit: Id) -> None:
    if not (ship := t.get(Unit, unit)).is_detected:
        for each in t.each(Unit, (each.id for each in naval_stack(t, ship) if not each.is_detected)):
            t.change(each, fired_unseen=bool(each.sailed))


@step("earn-attempts", rules=["13.2"])
def earn_attempts(t: Table, marker: Id, mp: int) -> None:
    """Each 10 MP that a stack spends give the enemy a new try at it."""
    if fleet := t.find(Marker, marker):
        sensors.note_spending(t, fleet, mp)
        t.then(scouting.look_around, marker=marker)


ROLL = ActivationRoll(
    rule="11.3",
    halve=halved,
    prompt="half of it is how many ships may move in this Action Stage",
    allows="may move in this Action Stage",
)


@procedure("naval-activation", "Naval activations", ["11.3"])
def naval_activation(t: Table) -> dict[str, Any]:
    return {"units": ROLL.roll(t)}


@step("roll-activations", rules=["11.3"])
def roll_activations(t: Table) -> None:
    if t.option("track_sequence"):
        for side, units in ROLL.roll_for_each_side(t):
            t.change(t.one(Activations, side), rolled=units, used=0)


def remaining(world: World, side: str) -> int:
    tally = world.one(Activations, side)
    return max(0, tally.rolled - tally.used)


def _has_moves_to_count(view: View) -> bool:
    return bool(view.is_side and view.option("track_sequence") and in_phase(view, "movement") and ships(view))


def _reading(view: View) -> list[tuple[str, str]]:
    return [("Naval moves", str(remaining(view, view.viewer)))] if recalled(view, _has_moves_to_count) else []


READING = Gauge(_reading)


def is_slowed(world: World, ship: Unit) -> bool:
    """[30.22]"""
    return bool(world.option("capital_damage")) and (ship.capital or ship.role == "carrier") and ship.hits >= 2


def mp_left(world: World, ship: Unit) -> int | None:
    """None if its Movement Allowance has not been entered."""
    if ship.ma is None:
        return None
    allowance = ship.ma
    if is_slowed(world, ship):
        allowance = halved(allowance)  # [30.22]
    if weather.bad(world):
        allowance = halved(allowance)  # [30.14]
    marker = world.find(Marker, ship.marker)
    travelled = marker.spent if marker and world.blind else 0
    return allowance - ship.mp_spent - travelled


def has_moved(world: World, ship: Unit) -> bool:
    """Its one move of the game turn is over."""
    return ship.sailed not in ("", phase(world).id)


def _not_moving(world: World, side: str, values: Values) -> str:
    if not values or not world.option("track_sequence"):
        return ""
    target = world.find(Unit, values.get("target"))
    if not target or not target.is_naval:
        return "In the enemy's segment only a ship that is moving can be attacked."
    return "" if is_moving(world, target) else f"{target.name} is not moving, so it cannot be intercepted."


def _not_chasing(world: World, side: str, values: Values) -> str:
    is_hunter = any(values.get("marker") in (None, chase.hunter) for chase in world.all(Chase, side))
    return "" if is_hunter else "In the enemy's segment a naval unit can only intercept."


TARGET_MOVING = Prerequisite(_not_moving, "17.4")
INTERCEPTING = Prerequisite(_not_chasing, "17.4")


def can_act(world: World, ship: Unit, mp: int = FUNCTION_MP) -> bool:
    if ship.lost:
        return False
    if ship.in_port:
        return False  # [17.2.2]
    if has_moved(world, ship):
        return False  # [11.3]
    left = mp_left(world, ship)
    if left is not None and left < mp:
        return False
    needs_activation = world.option("track_sequence") and not ship.sailed
    return not needs_activation or remaining(world, ship.side) > 0


def able_ships(view: View) -> Selection[Unit]:
    """With no activation left, only a ship that has had one is worth testing."""
    is_spent = view.option("track_sequence") and not remaining(view, view.viewer)
    at_sea = ships(view).having(lambda ship: not ship.in_port)
    fleet = at_sea.having(lambda ship: ship.sailed) if is_spent else at_sea
    return fleet.where(lambda ship: can_act(view, ship))


def _free_escorts(world: World, fresh: Sequence[Unit], fleet: Sequence[Unit]) -> dict[Id, Id]:
    """Each SAG that shares an activation, and whose. A ship that took its own to fire before moving may share that."""
    if not world.option("naval_c3"):
        return {}
    unbound = (ship for ship in fleet if not ship.escorting and not world.referring(Unit, ship, "escorting"))
    group = [*fresh, *(ship for ship in unbound if ship.lay_still)]
    screened = [ship.id for ship in group if ship.role in ("carrier", "convoy", "amphibious")]
    berths = [id for _ in range(FREE_ESCORTS) for id in screened]  # [30.25]
    return dict(zip((ship.id for ship in group if ship.is_sag), berths[: len(fresh)], strict=False))


def require_able(t: Table, ship: Unit, mp: int) -> None:
    t.require(not has_moved(t, ship), f"{ship.name} has had its one move in this game turn.", "11.3")
    left = mp_left(t, ship)
    t.require(left is None or mp <= left, f"This costs {mp} MP, and {ship.name} has {left} left.", "11.3")


def activate(t: Table, units: Sequence[Unit], mp: int = 0) -> None:
    """Check that these may spend MPs now, take an activation for each that is starting its move, and charge `mp`."""
    units = [t.fresh(unit) for unit in units]
    for ship in units:
        require_able(t, ship, mp)
        t.change(ship, mp_spent=ship.mp_spent + mp)
    if fresh := [ship for ship in units if not ship.sailed]:
        _start_move(t, fresh, _free_escorts(t, fresh, units))


def _start_move(t: Table, fresh: Sequence[Unit], free: Mapping[Id, Id]) -> None:
    side = fresh[0].side
    for escort in t.each(Unit, free):
        t.change(escort, escorting=free[escort.id])
    seen = (
        in_play(t, t.enemy(side))
        .having(lambda unit: unit.is_naval and unit.is_detected)
        .by(lambda unit: natural(unit.name))
    )
    for ship in fresh:
        # What it has sighted limits only an attack that it has yet to make [9.1.1.2].
        sighted = [] if ship.attacked_in == t.one(Turn).number else [unit.id for unit in seen]
        t.change(t.fresh(ship), sailed=phase(t).id, lay_still=True, sighted=sighted, began_in=where(t, ship))
    if t.option("track_sequence"):
        cost = len(fresh) - len(free)
        left = remaining(t, side)
        t.require(cost <= left, f"This takes {count(cost, 'naval activation')}, and you have {left} left.", "11.3")
        t.change(t.one(Activations, side), used=t.one(Activations, side).used + cost)
        t.tell(side, f"{count(cost, 'naval activation')} used, {remaining(t, side)} left.", "11.3", "working")


@step("ready-ships", rules=["11.3", "19"])
def ready_ships(t: Table) -> None:
    for ship in t.select(Unit).having(lambda ship: ship.sailed or ship.mp_spent or ship.worked):
        t.change(ship, sailed="", lay_still=False, mp_spent=0, worked=(), escorting=NONE, sighted=())
        t.change(t.fresh(ship), fired_unseen=False, intercepted_by=())
