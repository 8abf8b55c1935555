"""The Admin Phase's upkeep: markers that lift, and what may fire again [35.51, 35.83]."""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import NONE
from referee.rules import chores
from referee.rules.baltic.counters.acquisitions import useless_markers
from referee.rules.baltic.counters.airborne import Flight
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.ships import Ship, afloat, has_radar


@step("admin-upkeep", rules=["35.51", "35.83"])
def lift_markers_and_ready_weapons(t: Table) -> None:
    if not playing(t):
        return
    for side in t.sides:
        for force in afloat(t, side):
            if force.shutdown:
                chores.give(
                    t,
                    t.everyone,
                    f"Remove Radar Shutdown from {force.located}; its radar may come on.",
                    "35.83",
                    news=f"The radar of {force.located} may come on again.",
                )
            if force.aaa_fired:
                chores.give(t, t.everyone, f"Remove Radar AAA Fired from {force.located}.", "35.51")
            if force.radar_on and not has_radar(t, force):
                # Were the app to do it, the enemy would learn of secret damage.
                t.tell(side, f"{force.name} has no working radar left: switch it off now.", "35.3", "notice")
            t.change(force, shutdown=False, aaa_fired=False)
        for marker in useless_markers(t, side):
            t.tell(side, f"The SAM with acquisition marker {marker.name} is out: lift the marker.", "35.82", "notice")
        for ship in t.all(Ship, side):
            if ship.fired or ship.ssm_target:
                t.change(ship, fired={}, ssm_target=NONE)
        for flight in t.all(Flight, side):
            if flight.asm_target:
                t.change(flight, asm_target=NONE)
