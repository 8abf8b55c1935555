"""Early warning aircraft: always detected, and driven off but never shot down [Air Unit Missions]."""

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.rules import chores
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import reactions
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.printed import COUNCIL
from referee.rules.gulf_strike.counters.selection import enemies, in_play, own, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.territory import alliances
from referee.rules.strike import paths
from referee.rules.strike.blind import walk
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

RULE = "EWDA Mission"
DRIVEN_OFF = "driven off"


def _is_over_carrier(world: World, sentry: Unit) -> bool:
    """However an E-2 came to share the hex."""
    decks = in_play(world, sentry.side).having(lambda unit: unit.is_us_carrier)
    carriers = decks if sentry.is_a("E-2") and sentry.hex else ()
    return bool(sentry.base) or any(where(world, ship) == sentry.hex for ship in carriers)


def _place_form(view: View, chosen: Values) -> Fields:
    sentries = [unit for unit in view.mine(Unit) if unit.type == "ewda" and not unit.lost]
    carriers = [unit for unit in own(view) if unit.is_us_carrier]
    fields = [pick("unit", "EWDA unit", sentries), hex_field(optional=True)]
    if carriers:
        fields.append(pick("carrier", "Or, for an E-2, over", carriers, optional=True))
    return fields


@action(
    "place-ewda",
    "Place EWDA",
    group="Air",
    rules=[RULE],
    form=_place_form,
    now=always,
    undo="free",
    verb="Place",
)
def place_ewda(t: Table, unit: Id, hex: str, carrier: Id | None = None) -> None:
    sentry = t.get(Unit, unit)
    ship = t.find(Unit, carrier)
    if not (hex or ship):
        raise Refusal("Give a hex.", RULE)
    hex = where(t, ship) if ship else hex
    t.require(not ship or sentry.is_a("E-2"), "Only an E-2 moves with a carrier.", RULE)
    closed = alliances.closed_to_ewda(t, sentry, hex)
    t.require(not closed, closed, RULE, public=True)
    is_moved = clock.turn(t) > 1 and sentry.hex not in ("", hex)
    is_waiting = sentry.nation in COUNCIL and not nations.is_active(t, sentry)
    t.require(not (is_moved and is_waiting), f"{sentry.nation} is not yet at war.", "Scenario 1", public=True)
    sentry = t.change(sentry, hex=hex, base=ship.id if ship else NONE, away="")
    news = f"{sentry.name} is {f'in {hex}' if hex else 'over its carrier'}."
    chores.give(t, t.everyone, f"Put {sentry.name} {f'in {hex}' if hex else 'over its carrier'}.", RULE, news=news)
    nations.intrude(t, [sentry], hex)


@step("follow-carrier", rules=[RULE])
def follow_carrier(t: Table, marker: Id) -> None:
    fleet = t.find(Marker, marker)
    for sentry in detection.riders(t, fleet) if fleet else ():
        t.change(sentry, hex=where(t, sentry))


@step("close-on-ewda", rules=[RULE])
def close_on(t: Table, marker: Id, unit: Id) -> None:
    flight = t.find(Marker, marker)
    sentry = t.get(Unit, unit)
    hunters = _hunters(t, flight) if flight else []
    if not (flight and hunters and sentry.is_on_map):
        return
    nations.open_fire(t, hunters[0], sentry)
    if _is_over_carrier(t, sentry):
        t.announce(f"{sentry.name} is over its carrier, and cannot be driven off.", RULE, "result")
        return
    t.change(sentry, away=DRIVEN_OFF, hex="")
    t.announce(f"Fighters drive off {sentry.name}, until the next Unit Assignment Stage.", RULE, "board")
    t.then(detection.lose_track)
    if exposed_to(t, flight, sentry.hex):  # The mission is not over while the hex holds another.
        return
    # An escort stays with the units that it escorts.
    for each in stack(t, flight) if flight.mission == "anti-air" else ():
        t.change(each, task="done")


def _hunters(world: World, flight: Marker) -> list[Unit]:
    """Its units that have an Anti-Air Mission marker, as an escort does."""
    return [
        unit
        for unit in stack(world, flight)
        if unit.task in ("anti-air", "escort") and not unit.aborted and nations.is_active(world, unit)
    ]


def exposed_to(world: World, flight: Marker, hex: str) -> list[Unit]:
    """The enemy's EWDA units that it drives off by entering this hex."""
    if not (hex and (hunters := _hunters(world, flight))):
        return []
    there = (unit for unit in in_play(world, world.enemy(flight.side)) if unit.type == "ewda" and unit.hex == hex)
    return [unit for unit in there if not (_is_over_carrier(world, unit) or nations.objection(world, hunters[0], unit))]


def drive_off_in(t: Table, flight: Marker, hex: str) -> None:
    """For a hex that the flight enters without being walked there."""
    for sentry in exposed_to(t, flight, hex):
        t.then(close_on, marker=flight.id, unit=sentry.id)


@step("meet-ewda", rules=[RULE])
def meet_ewda(t: Table, marker: Id) -> None:
    if not (flight := t.find(Marker, marker)):
        return
    for sentry in exposed_to(t, flight, flight.hex):
        reactions.before_attack(t, flight)
        t.then(close_on, marker=marker, unit=sentry.id)


def _chase_form(view: View, chosen: Values) -> Fields:
    return [
        pick("marker", "Mission", [marker for marker in view.mine(Marker) if _hunters(view, marker)]),
        pick("target", "In the hex of", [unit for unit in enemies(view) if unit.type == "ewda"]),
    ]


@action(
    "drive-off-ewda",
    "Drive off EWDA",
    group="Air",
    rules=[RULE],
    form=_chase_form,
    when=lambda view: not view.blind,
    verb="Drive off",
)
def drive_off_ewda(t: Table, marker: Id, target: Id) -> None:
    flight = t.get(Marker, marker)
    sentry = t.get(Unit, target)
    nations.require_at_war(t, _hunters(t, flight)[0], sentry)
    way = paths.route(t, flight.hex, sentry.hex)
    if way:
        # Flying into its hex drives it off.
        walk.move_path.run(t, marker, " ".join(way))
    else:
        markers.move(t, flight, sentry.hex or flight.hex)
    if _is_over_carrier(t, sentry) or not way:
        reactions.before_attack(t, flight)
        t.then(close_on, marker=marker, unit=target)
