"""Special forces detachments, the slips that prove where they were, and ambushes [Special Forces]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, choice, hex_field, text
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement
from referee.engine.play import timing
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Card, Id, Public, Thing
from referee.engine.words import count
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.hits import share
from referee.rules.gulf_strike.counters.pieces import ON_OPERATIONS
from referee.rules.gulf_strike.counters.selection import alive, cargo_of, ground_in, in_play, names
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.counters import markers
from referee.rules.strike.track import modified

RULE = "Special Forces"
DELAY = 4
REST = 3
FASTEST = 12
"""Our bound on the Movement Allowance of a unit that the app does not have."""
KINDS = {"assault": "An assault unit is there, if only as cargo", "support": "Support units", "truck": "A truck"}
_MODIFIERS = {"assault": 0, "support": 2, "truck": 5}
_OUTCOMES = {
    "detachment-destroyed": "The ambush fails, and the detachment is destroyed.",
    "no-effect": "The ambush does no damage.",
    "hit": "The ambushed unit takes a Hit.",
}
ORDERS = {"any": "On any unit", "soft": "On trucks and support units only", "ask": "Ask me (a pause can be noticed)"}


@dataclass(frozen=True, kw_only=True)
class Detachment(Thing):
    """One ninth of a special forces battalion, known to its owner alone."""

    kind = "detachment"

    unit: Id = NONE
    mission: str = ""
    hex: str = ""
    order: str = "any"
    written: str = ""
    """When it was deployed, in terms that the enemy can check against the public log."""
    shown: bool = False
    rests_until: int = 0
    dead: bool = False

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        return "sea" if "sea" in terrain else ""

    def is_free(self, world: World) -> bool:
        return not (self.dead or self.mission or self.rests_until > clock.turn(world))

    def state(self, world: World) -> str:
        if self.mission:
            return f"{'LRRP' if self.mission == 'lrrp' else 'Ambush'} in {self.hex}"
        if self.dead:
            return "Destroyed"
        return "Ready" if self.is_free(world) else f"Resting until GT {self.rests_until}"

    def card(self, view: View) -> Card:
        rows = {"Springs": ORDERS[self.order] if self.mission == "ambush" else "", "Deployed": self.written}
        return Card(self.name, self.state(view), "Detachments", rows=tuple(row for row in rows.items() if row[1]))


@dataclass(frozen=True, kw_only=True)
class Slip(Public):
    """The written deployment of a detachment that has shown itself. Its name is the mission."""

    kind = "slip"

    place: str = ""
    written: str = ""
    shown: str = ""


def now(world: World) -> str:
    return (
        f"GT {clock.turn(world)}, {phase(world).title}, with {count(world.one(War).ground_moves, 'ground move')} made"
    )


def deployed(world: World, side: str, mission: str, hex: str) -> Detachment | None:
    return next((each for each in world.all(Detachment, side) if (each.mission, each.hex) == (mission, hex)), None)


def patrols(world: World, side: str, hex: str) -> dict[str, Detachment]:
    """By hex, its LRRPs that may be in a target's: all of them, if the app lacks that."""
    found = (each for each in world.all(Detachment, side) if each.mission == "lrrp" and hex in ("", each.hex))
    return {each.hex: each for each in sorted(found, key=lambda each: each.hex)}


def call_on_patrol(t: Table, hex: str) -> bool:
    """Whether an LRRP guides a bombardment of this hex, which shows it."""
    if not (found := patrols(t, t.side, hex)):
        return False
    field = choice("hex", "The LRRP in", found.keys(), default=next(iter(found)))
    hex = t.ask(t.side, "Which hex is the target in?", field, rule=RULE)["hex"] if len(found) > 1 else field.default
    show(t, found[hex])
    return True


def show(t: Table, detachment: Detachment) -> None:
    """Turn its slip face up. No action can move a detachment or change when it was written."""
    if not t.fresh(detachment).shown:
        t.change(detachment, shown=True)
        t.add(
            Slip(
                side=detachment.side,
                name=detachment.mission,
                place=detachment.hex,
                written=detachment.written,
                shown=now(t),
            )
        )
        t.announce(f"Its slip for {detachment.hex} was written in {detachment.written}.", RULE, "working")


def withdraw(t: Table, detachment: Detachment, *, dead: bool = False) -> None:
    """It is away for three whole Game-Turns."""
    t.change(detachment, mission="", hex="", written="", shown=False, dead=dead, rests_until=clock.turn(t) + REST + 1)


def kind_of(world: World, units: Sequence[Unit]) -> str:
    if any(each.is_assault for unit in units for each in (unit, *cargo_of(world, unit))):
        return "assault"
    return "truck" if any(unit.is_truck for unit in units) else "support"


def sprung(t: Table, side: str, hex: str, kind: str) -> Detachment | None:
    """The enemy detachment that declares itself as `side` enters a hex. One that holds its fire leaves no trace."""
    found = deployed(t, t.enemy(side), "ambush", hex)
    if not found or (found.order == "soft" and kind == "assault"):
        return None
    if found.order == "ask":
        spring = choice("spring", "Ambush", {"yes": "Spring the ambush", "no": "Let them pass"}, default="yes")
        if t.ask(found.side, f"The enemy enters {hex}", spring, rule=RULE, help=f"{KINDS[kind]}.")["spring"] == "no":
            return None
    t.announce(f"Ambush in {hex}! Entering it costs {DELAY} more MP.", RULE, "result")
    show(t, found)
    return found


def _outcome(t: Table, kind: str, who: str = "the ambush") -> str:
    prompt = f"{who}, needs {8 - _MODIFIERS[kind]} or more for a Hit"
    total, working = modified(t.roll(D10, "ambush", prompt=prompt), [(_MODIFIERS[kind], kind)])
    t.say(f"Ambush: {working}.", RULE, "working")
    if total == 1:
        return "detachment-destroyed"
    return "hit" if total >= 8 else "no-effect"


@procedure("ambush", "Ambush", [RULE], choice("target", "Ambushed", KINDS, default="assault"))
def ambush_roll(t: Table, target: str) -> dict[str, Any]:
    return {"outcome": _outcome(t, target)}


@step("resolve-ambush", rules=[RULE])
def resolve(t: Table, detachment: Id, units: Sequence[Id], kind: str) -> None:
    lying = t.get(Detachment, detachment)
    guards = [unit for unit in ground_in(t, lying.hex, t.enemy(lying.side)) if kind_of(t, [unit]) == "assault"]
    if kind == "truck" and guards:
        markers.reveal(t, guards, RULE)
        kind = "assault"
    with t.among(t.everyone):
        outcome = _outcome(t, kind, f"{lying.name} at {names(alive(t, units)) or lying.hex}")
        if outcome != "hit" or not units:
            t.say(_OUTCOMES[outcome], RULE, "result")
    withdraw(t, lying, dead=outcome == "detachment-destroyed")
    if outcome == "hit":
        t.then(take_ambush_hit, units=units)


@step("take-ambush-hit", rules=[RULE])
def take_ambush_hit(t: Table, units: Sequence[Id]) -> None:
    share(t, alive(t, units), 1, RULE)


def are_out(world: World, side: str) -> bool:
    """That a battalion has broken down is public."""
    return any(unit.away == ON_OPERATIONS and not unit.lost for unit in world.all(Unit, side))


def _doubt_of_path(t: Table, start: str, hexes: Sequence[str]) -> str:
    """Why this may be no unit's move, as far as the app knows the units."""
    if timing.objection(t, t.side, declare_path.id):
        return "Ground units move in their own side's Movement Segments."
    troops = list(in_play(t, t.side).having(lambda unit: unit.type == "ground")) if t.option("track_ground") else []
    if troops and all(unit.hex for unit in troops):
        return "The app has the hex of every ground unit, so they move by “Move ground units”."
    # No hex costs less than half a point.
    farthest = 2 * max((unit.ma or FASTEST for unit in troops), default=FASTEST)
    return f"No unit goes {len(hexes)} hexes from {start} in one move." if len(hexes) > farthest else ""


def _path_form(view: View, chosen: Values) -> Fields:
    return [
        hex_field("start", "From hex"),
        text("path", "Path", help="The hexes where it turns and ends, such as 4453 4555."),
        choice("kind", "Moving", KINDS, default="assault"),
        pick_many(
            "units",
            "The units, if the app has them",
            [u for u in view.mine(Unit) if u.type == "ground" and not u.lost],
            optional=True,
            more=True,
        ),
    ]


@action(
    "declare-path",
    "Check a path for ambushes",
    group="Ground",
    rules=[RULE],
    form=_path_form,
    when=lambda view: are_out(view, view.enemy(view.viewer)),
    now=lambda view: not view.option("track_ground"),
    verb="Declare",
    help="For a unit that you move on the board alone. Everyone sees the path, and it binds you.",
)
def declare_path(t: Table, start: str, path: str, kind: str, units: Sequence[Id]) -> None:
    hexes = geography.trace(t, start, path)
    for hex in hexes:
        placement.check(t, hex, t.each(Unit, units) or [Unit(side=t.side, name="A ground unit")], rule=RULE)
    doubt = _doubt_of_path(t, start, hexes)
    t.require(not doubt, f"{doubt} Going on asks {t.side_name(t.enemy(t.side))}.", RULE, public=True)
    t.then(check_path, start=start, hexes=hexes, kind=kind, units=units, doubt=doubt)


@step("check-declared-path", rules=[RULE])
def check_path(t: Table, start: str, hexes: Sequence[str], kind: str, units: Sequence[Id], doubt: str) -> None:
    """A path that no unit takes would sweep for detachments, so their owner must agree to it."""
    title = f"{t.side_name(t.side)} wants to check a path for ambushes"
    if doubt and not agreed(t, title, doubt, "The path is not checked."):
        return
    t.change(t.one(War), ground_moves=t.one(War).ground_moves + 1)
    t.announce(f"{t.side_name(t.side)} moves from {start} by {' '.join(hexes) or 'no other hex'}.", RULE)
    for hex in hexes:
        if found := sprung(t, t.side, hex, kind):
            t.announce(f"If the unit cannot pay to enter {hex}, it ends its move in the hex before.", RULE, "board")
            t.then_as(found.side, resolve, detachment=found.id, units=units, kind=kind)
            return
    t.announce("Nothing stops it.", RULE, "result")
