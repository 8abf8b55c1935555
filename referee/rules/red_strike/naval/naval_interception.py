"""Naval-naval interception [17.4]. One made from within range is simply a naval attack."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, choice
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, in_phase, is_active
from referee.engine.state.commands import in_hand
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules.red_strike.battlefield.moving_ships import is_moving, moving_enemies, use_interception
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.naval import naval_combat
from referee.rules.red_strike.naval.activations import (
    Chase,
    able_ships,
    activate,
    binding_chase,
    call_off,
    can_act,
    chase_of,
    require_may_intercept,
)
from referee.rules.red_strike.naval.sailing import regroup
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import pickets
from referee.rules.strike.orders import standing_orders

INTERCEPTIONS = ("detect", "naval-intercept", "naval-attack", "intercept-ship", "strike", "missile-strike")
AMBUSH = standing_orders.Reaction(
    "naval-intercept", "Ships attack a contact that comes into range", lambda unit: unit.is_naval, "no", most=1
)


def _is_moving(world: World, marker: Marker) -> bool:
    return any(is_moving(world, ship) for ship in stack(world, marker))


def _intercept_form(view: View, chosen: Values) -> Fields:
    fleets = {ship.marker for ship in moving_enemies(view)}
    moving = view.theirs(Marker).having(lambda m: m.domain == "naval" and m.seen).where(lambda m: m.id in fleets)
    return [
        pick("target", "Target", moving, default=lambda: markers.last_moved(moving)),
        pick_many("units", "With", able_ships(view)),
    ]


@action(
    "naval-intercept",
    "Intercept with ships",
    group="Naval",
    rules=["17.4"],
    form=_intercept_form,
    now=lambda view: bool(moving_enemies(view)),
    verb="Intercept",
    help="Then move in steps of two hexes, and attack when in range.",
)
def naval_intercept(t: Table, target: Id, units: Sequence[Id]) -> None:
    fleet = t.each(Unit, units)
    quarry = t.get(Marker, target)
    t.require(len({where(t, ship) for ship in fleet}) == 1, "Only one unit or stack intercepts.", "17.4")
    if contacts := [ship for ship in stack(t, quarry) if is_moving(t, ship)]:
        require_may_intercept(t, fleet[0], contacts)
        use_interception(t, contacts[0], "naval")
    activate(t, fleet)
    hunter = regroup(t, t.get(Marker, fleet[0].marker), fleet)
    earlier = [chase for chase in t.all(Chase, t.side) if in_hand(t, chase) or chase.quarry == target]
    t.require(not earlier, "One interception at a time: finish the last, or break it off.", "17.4")
    for chase in earlier:
        t.remove(chase)
    name = f"{hunter.name} intercepts {quarry.contact_name}"
    t.add(Chase(side=t.side, name=name, hunter=hunter.id, quarry=target, next=hunter.id))
    told = markers.onlookers(t, hunter)
    t.tell(told, f"{t.side_name(t.side)}'s {name}.", "17.4")
    if not t.blind:
        t.announce(f"{quarry.name} stops. {hunter.name} moves first: 2 hexes, or 1 strategic hex.", "17.4", "board")


@action(
    "break-off",
    "Break off an interception",
    group="Naval",
    rules=["17.4"],
    when=lambda view: bool(view.mine(Chase)),
    now=always,
    undo="free",
    verb="Break off",
)
def break_off(t: Table) -> None:
    for chase in [each for each in t.all(Chase, t.side) if in_hand(t, each)]:
        call_off(t, chase)
        t.tell(markers.onlookers(t, chase), f"{t.side_name(t.side)} breaks off its interception.", "17.4")


@step("end-chase-of-sunk-ships", rules=["17.4"])
def end_with_sinking(t: Table, unit: Id) -> None:
    """In a blind game it must not go on for ships that the other side has not detected."""
    if not (ship := t.find(Unit, unit)) or not ship.is_naval:
        return
    for chase in t.all(Chase):
        hunter = t.find(Marker, chase.hunter)
        quarry = t.find(Marker, chase.quarry)
        if not hunter or not quarry or not quarry.seen:
            call_off(t, chase)
        elif not hunter.seen:
            t.change(chase, is_known=False)


def _is_met(world: World, fleet: Marker) -> bool:
    """Ships have given chase, or the aircraft that were sent have struck."""
    sent = [m for m in missions.in_flight(world, world.enemy(fleet.side)) if m.mission == "naval-interception"]
    has_struck = any(flight.target == fleet.hex and not strikers(world, flight) for flight in sent)
    return has_struck or bool(chase_of(world, fleet))


def _may_intercept(world: World, side: str) -> bool:
    """By what both sides can see: a marker of any kind, or an air base."""
    return bool(world.select(Marker, side) or in_play(world, side).having(lambda unit: unit.type == "base"))


@step("offer-naval-interception", rules=["16.4.3.7", "17.4"])
def offer_interception(t: Table, marker: Id) -> None:
    """At a table a detected stack that has moved waits until the enemy intercepts it, or lets it go."""
    fleet = t.find(Marker, marker)
    if t.blind or t.settings.solo or not fleet or fleet.domain != "naval":
        return
    enemy = t.enemy(fleet.side)
    if is_active(t, fleet.side) and _is_moving(t, fleet) and _may_intercept(t, enemy):
        news = f"{fleet.name} has moved to {fleet.hex}" if fleet.hex else f"{fleet.name} has moved"
        t.then_as(enemy, await_interception, marker=marker, news=news)


def _await_chase(t: Table, fleet: Marker) -> None:
    """The computer would say Done at once, and so end the chase."""
    t.ask(
        t.side,
        f"Close with {fleet.name} and attack, or break off",
        choice("chase", "Answer", {"off": "Break off"}),
        rule="17.4",
        help="To move or to attack, use the buttons.",
        waiting=f"{t.side_name(t.side)} is intercepting.",
        allows=(*INTERCEPTIONS, "sail", "break-off"),
    )
    break_off.run(t)


@step("await-naval-interception", rules=["16.4.3.7", "17.4"])
def await_interception(t: Table, marker: Id, news: str) -> None:
    """It lapses by itself once the stack is intercepted."""
    fleet = t.find(Marker, marker)
    if fleet and fleet.side == t.settings.computer and chase_of(t, fleet):
        _await_chase(t, fleet)
        return
    if not fleet or not _is_moving(t, fleet) or _is_met(t, fleet):
        return
    field = choice("pass", "Answer", {"pass": "Let it go"})
    help = "To intercept with ships or by air, use the buttons."
    waiting = f"{t.side_name(t.side)} may intercept."
    t.ask(t.side, f"{news}. Intercept it?", field, rule="17.4", help=help, waiting=waiting, allows=INTERCEPTIONS)


def _best_shot(world: World, ship: Unit, marker: Marker) -> tuple[Unit, str] | None:
    """The contact most worth hitting that it can reach, and with what."""
    if not can_act(world, ship) or ship.attacked_in == world.one(Turn).number:
        return None
    own = world.get(Marker, ship.marker)
    if (chase := binding_chase(world, own)) and marker.id not in (chase.hunter, chase.quarry):
        return None
    contacts = [each for each in stack(world, marker) if each.is_detected]
    for target in sorted(contacts, key=lambda each: (not each.is_convoy, each.role != "carrier", natural(each.name))):
        if usable := naval_combat.weapons(world, ship, target, in_range=True):
            return target, next(iter(usable))
    return None


def _weapon_range(unit: Unit) -> int | None:
    """At most. A missile's range is in its table, so it may be anything."""
    if not unit.is_naval:
        return None
    return 99 if unit.missiles else max(naval_combat.GUN_RANGE, naval_combat.USUAL_SS_RANGE, unit.ss_range or 0)


@step("lie-in-wait", rules=["17.4"])
def intercept_on_orders(t: Table, marker: Id) -> None:
    moving = t.find(Marker, marker)
    if not t.blind or not moving or moving.domain != "naval" or not moving.seen or not in_phase(t, "movement"):
        return
    around = pickets.near(t, Unit, t.enemy(moving.side), moving.hex, _weapon_range)
    ready = [ship for ship in around if _best_shot(t, ship, moving)]
    standing_orders.react(t, AMBUSH, sorted(ready, key=lambda ship: natural(ship.name)), moving, spring_ambush, limit=1)


@step("spring-ambush", rules=["17.4"])
def spring_ambush(t: Table, marker: Id, units: Sequence[Id]) -> None:
    """The combat ends the interception, so only the first that still can will fire."""
    moving = t.find(Marker, marker)
    for ship in t.each(Unit, units):
        if moving and _is_moving(t, moving) and (shot := _best_shot(t, ship, moving)):
            for chase in t.all(Chase, ship.side):
                if chase.quarry == marker and chase.hunter != ship.marker:
                    call_off(t, chase)  # The new hex gives a new interception.
            naval_combat.open_fire(t, ship, shot[0])
            t.then(naval_combat.engage, unit=ship.id, target=shot[0].id, weapon=shot[1])
            return
