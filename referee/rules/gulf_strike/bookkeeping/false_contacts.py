"""How a false contact is met, and when a false flight lands."""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.rules.gulf_strike.air import anti_air
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.selection import stack
from referee.rules.gulf_strike.joint import alert
from referee.rules.gulf_strike.naval import naval_combat
from referee.rules.strike.counters import false_contacts
from referee.rules.strike.counters.units import Marker


def _note_move(t: Table, marker: Marker) -> None:
    t.change(marker, moved_in=clock.moment(t))
    for ship in stack(t, marker) if marker.domain == "naval" else ():
        t.change(ship, moved_in=clock.moment(t))


BLUFF = false_contacts.Bluff(
    (alert.react, naval_combat.intercept_at_sea, anti_air.pass_the_guns), _note_move, fighter_task="anti-air"
)


@step("land-false-flights")
def land_false_flights(t: Table) -> None:
    false_contacts.land_flights(t, ": lift it.")
