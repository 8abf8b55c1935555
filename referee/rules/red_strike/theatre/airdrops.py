"""Airmobile and paradrop transport [16.4.3.4]."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, always, procedure, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Roll, Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules import chores
from referee.rules.red_strike.air import air_reactions
from referee.rules.red_strike.battlefield import air_bases, allowances, land
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.rolling import throw
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.ground.movement import require_operational
from referee.rules.red_strike.ground.obstacles import is_obstructed
from referee.rules.red_strike.theatre import transport
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import overrides, scouting
from referee.rules.strike.track import Modifiers, modified

AIR_TROOPS = ("airborne", "airmobile", "mountain", "paratroop", "marine")
DROP_DRM = {"clear": -1, "rough": 1, "woods": 1, "wooded-rough": 2, "city": 1}
HELICOPTER_RANGE = 10
SAFE = 5
SURVIVES = 8
_BY = choice("by", "By", ("aircraft", "helicopter"), default="aircraft")
_OUTCOMES = {"safe": "lands safely", "hit": "lands with a hit", "lost": "is lost"}


def _drop_modifiers(by: str, ground: str, ezoc: bool) -> Modifiers:
    modifiers = []
    if by == "helicopter":
        modifiers.append((-1, by))
    modifiers.append((DROP_DRM[ground], ground.replace("-", " ")))
    if ezoc:
        modifiers.append((1, "enemy ZOC"))
    return modifiers


def _drop_die(who: str, modifiers: Modifiers, subject: str) -> Roll:
    total = sum(value for value, _ in modifiers)
    return Roll(D10, "drop", subject, f"{who} is safe on {SAFE - total} or less, and lost above {SURVIVES - total}")


def _drop(t: Table, who: str, by: str, ground: str, ezoc: bool, subject: str = "") -> str:
    modifiers = _drop_modifiers(by, ground, ezoc)
    roll, working = modified(throw(t, _drop_die(who, modifiers, subject)), modifiers)
    if roll <= SAFE:
        outcome = "safe"
    elif roll <= SURVIVES:
        outcome = "hit"
    else:
        outcome = "lost"
    t.say(f"{who} {working}: it {_OUTCOMES[outcome]}.", "16.4.3.4", "working")
    return outcome


@procedure(
    "airdrop",
    "Airdrop",
    ["16.4.3.4"],
    _BY,
    choice("terrain", "Terrain", DROP_DRM.keys(), default="clear"),
    choice("ezoc", "In an enemy zone of control", ("no", "yes"), default="no"),
)
def airdrop_roll(t: Table, by: str, terrain: str, ezoc: str) -> dict[str, Any]:
    return {"outcome": _drop(t, "The unit", by, terrain, ezoc == "yes")}


def _lift_form(view: View, chosen: Values) -> Fields:
    fighters = [unit for unit in air_bases.ready(view, view.viewer, "offensive") if unit.has("aa") or unit.role == "ew"]
    escort = pick_many("escort", "Escort", fighters, high=missions.MAX_UNITS - 1, optional=True, more=True)
    form_up = hex_field("form_up", "Form-up hex", optional=True, help="For an escort from another hex.", more=True)
    troops = transport.troops_field(view, "air", AIR_TROOPS)
    return [troops, _BY, *allowances.first_use(view, "air"), escort, form_up, *missions.refuel_field(view)]


@action(
    "airlift",
    "Launch an airmobile or paradrop transport",
    group="Transport",
    rules=["11.4.2", "16.4.3.4"],
    form=_lift_form,
    when=tracks_ground,
    verb="Take off",
    help="It flies like any mission, and can be detected, fired on and intercepted. Then drop its troops.",
)
def airlift(
    t: Table,
    units: Sequence[Id],
    by: str,
    escort: Sequence[Id],
    each_turn: int | None = None,
    form_up: str = "",
    refuel: bool = False,
) -> None:
    troops = t.each(Unit, units)
    missions.require_concluded(t)
    start = troops[0].hex
    is_helicopter = by == "helicopter"
    # Ground that is not painted is the player's word.
    is_open = is_helicopter and bool({"clear", "rough"} & (terrain.features(t, start) or {"clear"}))
    needed = "a functioning air base or airport"
    if is_helicopter:
        needed = f"clear or rough ground, or {needed}"
    t.require(is_open or transport.airfield_in(t, t.side, start) is not False, f"It starts from {needed}.", "16.4.3.4")
    if not is_open:
        transport.require_supplied_base(t, start)
    counter = {"name": f"Transport {by}", "type": "helicopter" if is_helicopter else "air"}
    allowance = HELICOPTER_RANGE if is_helicopter else None
    carrier = transport.embark(t, troops, AIR_TROOPS, "16.4.3.4", each_turn, ma=allowance, **counter)
    fighters = t.each(Unit, escort)
    if refuel:
        missions.top_up(t, fighters)
    afar = [unit for unit in fighters if start and where(t, unit) not in ("", start)]
    if afar:
        _plan_raid(t, start, afar, form_up)
        for unit in (carrier, *fighters):
            t.change(unit, form_up=form_up)
    flights = [_take_off(t, carrier, [unit for unit in fighters if unit not in afar], start)]
    if afar:
        flights.append(_fly_escort(t, afar, start))
        t.say(f"Move both markers to {form_up}, where they join.", "16.4.2", "board")
    for flight in flights:
        t.then(scouting.look_around, marker=flight.id)


def _plan_raid(t: Table, start: str, afar: Sequence[Unit], form_up: str) -> None:
    """An escort from another hex meets the transport at a form-up point [16.4.2]."""
    if not form_up:
        raise Refusal("An escort from another hex needs a form-up hex.", "16.4.2")
    hexes = {start, *(where(t, unit) for unit in afar)}
    t.require(len(hexes) <= 2, "A raid comes from at most two hexes.", "16.4.2")
    t.require(form_up not in hexes, "The form-up hex may not be a take-off hex.", "16.4.2")
    for unit in afar:
        missions.require_range(t, unit, where(t, unit), form_up, where(t, unit))


def _fly_escort(t: Table, fighters: Sequence[Unit], start: str) -> Marker:
    tasks = missions.with_jammers(t, {unit.id: "escort" for unit in fighters})
    return missions.fly(t, tasks, "offensive", "transport", start)


def _take_off(t: Table, carrier: Unit, fighters: Sequence[Unit], start: str) -> Marker:
    if fighters:
        marker = markers.join(t, [carrier], _fly_escort(t, fighters, start))
    else:
        marker = markers.new_marker(t, [carrier], "Air", start, mission="transport")
        origin = f" from {start}" if start else ""
        t.tell(markers.onlookers(t, marker), f"{t.side_name(t.side)} launches {marker.name}{origin}.")
        chores.give(t, t.audience, f"Put an undetected mission marker on the board as {marker.name}.")
    t.say(f"{marker.name} carries {carrier.cargo}.", "16.4.3.4", "working")
    return marker


def _drop_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Transport", {u.id: u.cargo for u in transport.carriers(view, by_sea=False)}, refresh=True)
    if not (carrier := view.find(Unit, current(which, chosen))):
        return [which]
    here = where(view, carrier)
    moved = here if here != carrier.embarked_at else ""
    place = hex_field(default=moved or None, refresh=True)
    hex = here if view.blind else current(place, chosen) or ""
    painted = next((name for name in DROP_DRM if name in (terrain.features(view, hex) or ())), "clear")
    if view.blind and here:
        which = replace(which, help=f"It drops in {here}, where it is. For another hex, use Move along a path first.")
    is_told = land.is_mapped(view) and painted in (terrain.features(view, hex) or ())
    fields = [which] if view.blind else [which, place]
    return [
        *fields,
        choice("ground", "Terrain", DROP_DRM.keys(), default=painted, amendable=True, more=is_told),
        flag(
            "ezoc",
            "In an enemy zone of control",
            default=hex in Zones(view, view.enemy(carrier.side)),
            amendable=True,
            more=is_told,
        ),
    ]


def _means(carrier: Unit) -> str:
    return "helicopter" if carrier.type == "helicopter" else "aircraft"


def _drop_forecast(view: View, values: Values) -> Odds:
    by = _means(view.get(Unit, values["unit"]))
    return walk(view, lambda t: _drop(t, "", by, values["ground"], values["ezoc"]))


@action(
    "drop",
    "Drop the troops",
    group="Transport",
    rules=["16.4.3.4"],
    form=_drop_form,
    forecast=_drop_forecast,
    now=always,
    verb="Drop",
)
def drop(t: Table, unit: Id, ground: str, ezoc: bool, hex: str = "") -> None:
    carrier = t.get(Unit, unit)
    hex = hex or where(t, carrier)
    require_operational(t, hex)
    is_at_home = t.blind and hex and hex == carrier.embarked_at
    t.require(not is_at_home, f"The troops boarded in {hex}. Fly them on with Move along a path.", "16.4.3.4")
    painted = terrain.features(t, hex)
    t.require(not painted or painted & DROP_DRM.keys(), f"Troops drop only in {listed(DROP_DRM, 'or')}.", "16.4.3.4")
    t.require(not is_obstructed(t, t.side, hex), f"{hex} is interdicted.", "16.4.3.4")
    reach = HELICOPTER_RANGE if carrier.type == "helicopter" else None
    placement.check(t, hex, transport.cargo_of(t, carrier), start=carrier.embarked_at, reach=reach, rule="16.4.3.4")
    overrides.keep_from_detecting(t, transport.cargo_of(t, carrier))
    flight = t.get(Marker, carrier.marker)
    missions.require_formed_up(t, flight)
    missions.set_out_for(t, flight, hex)
    t.then(run_in, unit=unit, hex=hex)
    t.then(jump, unit=unit, hex=hex, ground=ground, ezoc=ezoc)


@step("drop-run-in", rules=["16.4.3.4"])
def run_in(t: Table, unit: Id, hex: str) -> None:
    """At a table the last leg is flown here, so that it meets the defence as a strike would."""
    carrier = t.find(Unit, unit)
    if not carrier or not (flight := t.find(Marker, carrier.marker)):
        return
    if hex != flight.hex:
        flight = markers.move(t, flight, hex)
        t.announce(f"{flight.owned_name(t)} is at {hex}.", "16.4.3.4")
    is_secret = all(each.is_hidden(t) for each in transport.cargo_of(t, carrier))
    air_reactions.before_attack(t, flight, "is over its target", is_secret=is_secret)


@step("jump", rules=["16.4.3.4"])
def jump(t: Table, unit: Id, hex: str, ground: str, ezoc: bool) -> None:
    """The transport is gone if all aboard were lost on the way."""
    carrier = t.find(Unit, unit)
    if not carrier or transport.meets_hidden_enemy(t, hex, "16.4.3.4", transport.cargo_of(t, carrier)):
        return
    troops = transport.unload(t, carrier)
    modifiers = _drop_modifiers(_means(carrier), ground, ezoc)
    t.gather(t.side, *(_drop_die(each.name, modifiers, each.id) for each in troops))
    for each in troops:
        with t.among(markers.knowers(t, each)):
            t.say(f"{each.name} drops into {hex}.", "16.4.3.4")
            outcome = _drop(t, each.name, _means(carrier), ground, ezoc, each.id)
            if outcome == "lost":
                t.say(f"{each.name} is eliminated.", "16.4.3.4", "result")
                markers.eliminate(t, each)
                continue
            if outcome == "hit":
                take_hits(t, each, 1)
            if not t.fresh(each).lost:
                news = f"{each.name} is in {hex}. It may spend half its MPs."
                chores.give(
                    t, t.audience, f"Put {each.name} in {hex}. It may spend half its MPs.", "16.4.3.4", news=news
                )
    transport.put_down(t, troops, hex)
