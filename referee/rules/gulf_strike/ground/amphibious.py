"""Landing troops over a beach [Amphibious Landing]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, choice
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.pieces import USSR
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.selection import alive, enemies, ground_in, names, sighted, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import cargo, combats
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike import events
from referee.rules.strike.counters import markers

BEACHES = ("clear", "desert", "swamp", "city", "town")
LANDING = "Amphibious Landing"


def is_amphibious(world: World, ship: Unit) -> bool:
    """The Soviet Trans unit in the Caspian makes one landing a game [Scenario 2]."""
    return ship.role in ("amph", "hc") or (playing(world, 2, 3) and ship.nation == USSR and not ship.beached_in)


def _defenders(world: World, side: str, hex: str, against: Sequence[Id]) -> list[Unit]:
    """Those in the hex, or named because the app cannot tell. There is no ground combat on the Strategic Map."""
    return [] if geography.is_strategic(hex) else ground_in(world, hex, world.enemy(side)) or alive(world, against)


def defender_fields(view: View, hex: str) -> Fields:
    """For the enemy units that may be on the beach, for all that the app knows."""
    if geography.is_strategic(hex):
        return []
    doubtful = [unit for unit in enemies(view) if unit.is_ground and not (hex and unit.hex)]
    return [pick_many("against", "Defending the beach", doubtful, optional=True, more=True)] if doubtful else []


def _unfit(world: World, loads: Sequence[Unit]) -> str:
    """Why they may not land against the enemy, which is to declare a combat."""
    if not all(unit.is_assault for unit in loads):
        return "Only assault units land against the enemy."
    return next(filter(None, (combats.barred(world, unit) for unit in loads)), "")


def require_beach(t: Table, terrain: str) -> None:
    t.require(terrain in BEACHES, "A beach needs clear, desert, swamp, town or city terrain.", LANDING)


def check_beach(t: Table, loads: Sequence[Unit], hex: str, terrain: str, against: Sequence[Id]) -> None:
    require_beach(t, terrain)
    t.require(
        all(unit.role in ("marine", "special-forces") for unit in cargo.with_riders(t, loads) if unit.is_assault),
        "Only marines and special forces land over a beach.",
        LANDING,
    )
    reason = _unfit(t, loads) if sighted(t, _defenders(t, t.side, hex, against)) else ""
    t.require(not reason, reason, LANDING)


def storm(t: Table, ship: Unit, loads: Sequence[Unit], hex: str, terrain: str, against: Sequence[Id]) -> None:
    defenders = _defenders(t, t.side, hex, against)
    if defenders and not sighted(t, defenders) and (reason := _unfit(t, loads)):
        markers.reveal(t, defenders, LANDING)
        t.say(f"The enemy is in {hex}, and the landing is called off. {reason}", LANDING, "result")
        return
    t.change(ship, beached_in=clock.turn(t))
    if defenders:
        hex = defenders[0].hex or hex
    ashore = [cargo.disembark(t, each, hex, holds=not defenders, over_beach=True) for each in loads]
    for defender in defenders:
        nations.open_fire(t, ashore[0], defender)
    if defenders:
        combats.declare(t, ashore, defenders, terrain, ship=ship.id)


@step("end-landing", rules=[LANDING])
def end_landing(t: Table, units: Sequence[Id], ship: Id, is_ashore: bool) -> None:
    troops = alive(t, units)
    if is_ashore:
        if troops:
            occupy(t, troops, troops[0].hex)
            t.announce(f"Ashore: {names(troops)}.", LANDING, "result")
        return
    beach = t.get(Unit, units[0]).hex
    for unit in troops:
        if carrier := next(iter(alive(t, [ship])), None):
            t.change(unit, aboard=carrier.type, base=ship, hex="", beached_in=0)
        else:
            markers.eliminate(t, unit)
    # The transport stands off even if the doubled Hits have left nobody to take back.
    order = f"Put {names(troops)} back aboard, and move" if troops else "Move"
    t.announce(f"{order} the transport one hex.", LANDING, "board")
    t.then(stand_off, ship=ship, beach=beach)


@step("stand-off-the-beach", rules=[LANDING])
def stand_off(t: Table, ship: Id, beach: str) -> None:
    """The hex costs the transport no Movement Points."""
    waters = {hex: hex for hex in geography.around(t, beach) if _is_navigable(t, hex)}
    for transport in alive(t, [ship]):
        if (marker := t.find(Marker, transport.marker)) and marker.hex == beach and waters:
            field = choice("hex", "To hex", waters, default=next(iter(waters)))
            title = f"{transport.name} stands off the beach"
            hex = t.ask(transport.side, title, field, rule=LANDING)["hex"] if len(waters) > 1 else field.default
            if len(stack(t, marker)) > 1:
                marker = t.get(Marker, markers.new_marker(t, [transport], "Naval", beach).id)
            t.tell(markers.knowers(t, transport), f"Move {transport.name} to {hex}.", LANDING, "board")
            t.trigger(events.leaving_hex, marker=marker.id)
            t.then(draw_off, marker=marker.id, hex=hex)


@step("draw-off-the-beach", rules=[LANDING])
def draw_off(t: Table, marker: Id, hex: str) -> None:
    """It enters the hex as on any move, so that mines and borders tell."""
    if fleet := t.find(Marker, marker):
        t.change(fleet, hex=hex)
        t.trigger(events.entered_hex, marker=marker)


def _is_navigable(world: World, hex: str) -> bool:
    return not (geography.is_inland(world, hex) or placement.fault(world, hex))
