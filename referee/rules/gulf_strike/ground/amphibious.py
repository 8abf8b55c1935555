"""Landing troops over a beach [Amphibious Landing]."""

from collections.abc import Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.pieces import USSR
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.selection import alive, ground_in, names, sighted
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cargo, combats
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import markers

BEACHES = ("clear", "desert", "swamp", "city", "town")
LANDING = "Amphibious Landing"


def is_amphibious(world: World, ship: Unit) -> bool:
    """The Soviet Trans unit in the Caspian makes one landing a game [Scenario 2]."""
    return ship.role in ("amph", "hc") or (playing(world, 2, 3) and ship.nation == USSR and not ship.beached_in)


def check_beach(t: Table, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    defenders = ground_in(t, hex, t.enemy(t.side))
    t.require(terrain in BEACHES, "A landing needs clear, desert, swamp, town or city terrain.", LANDING)
    troops = [unit for unit in loads if unit.is_assault]
    t.require(
        all(u.role in ("marine", "special-forces") for u in troops),
        "Only marines and special forces land over a beach.",
        LANDING,
    )
    if sighted(t, defenders):
        t.require(len(troops) == len(loads), "Only assault units land against the enemy.", LANDING)
        t.require(
            not clock.is_kept(t) or clock.attacker(t) == t.side,
            "In this stage you cannot declare combat.",
            combats.RULE,
        )


def storm(t: Table, ship: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    defenders = ground_in(t, hex, t.enemy(t.side))
    t.change(ship, beached_in=clock.turn(t))
    landed = [t.change(cargo.disembark(t, each, hex, holds=not defenders), beached_in=clock.turn(t)) for each in loads]
    if defenders:
        nations.open_fire(t, landed[0], defenders[0])
        combats.declare(t, landed, defenders, terrain, landing=True, ship=ship.id)


@step("end-landing", rules=[LANDING])
def end_landing(t: Table, units: Sequence[Id], ship: Id, is_ashore: bool) -> None:
    if not (troops := alive(t, units)):
        return
    if is_ashore:
        occupy(t, troops, troops[0].hex)
        t.announce(f"Ashore: {names(troops)}.", LANDING, "result")
        return
    for unit in troops:
        if carrier := next(iter(alive(t, [ship])), None):
            t.change(unit, aboard=carrier.type, base=ship, hex="", beached_in=0)
        else:
            markers.eliminate(t, unit)
    t.announce(f"Put {names(troops)} back aboard, and move the transport one hex.", LANDING, "board")
