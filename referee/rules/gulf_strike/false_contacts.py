"""How a false contact is met, and when a false flight lands."""

from referee.engine.declare import step
from referee.engine.table import Table
from referee.rules.gulf_strike import anti_air, clock, interception, naval_combat
from referee.rules.gulf_strike.selection import stack
from referee.rules.strike import false_contacts
from referee.rules.strike.units import Marker


def _note_move(t: Table, marker: Marker) -> None:
    t.change(marker, moved_in=clock.moment(t))
    for ship in stack(t, marker) if marker.domain == "naval" else ():
        t.change(ship, moved_in=clock.moment(t))


BLUFF = false_contacts.Bluff(
    (interception.react, naval_combat.react, anti_air.pass_the_guns), _note_move, fighter_task="anti-air"
)


@step("land-false-flights", on="leave:assault", order=-5)
def land(t: Table) -> None:
    false_contacts.land_flights(t, ": lift it.")
