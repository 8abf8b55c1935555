"""What a Reconnaissance mission finds where ground units are hidden, which is the double-blind variant's own rule."""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.rules.gulf_strike.counters.selection import ground_in, stack
from referee.rules.gulf_strike.counters.units import Marker
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import opening, sensors


@step("reconnoitre-hex")
def reconnoitre(t: Table, marker: Id) -> None:
    """It needs no die, since the rulebook has none for finding ground units."""
    flight = t.find(Marker, marker)
    if not flight or not t.blind or opening.is_setting_up(t):
        return
    if any(unit.task == "patrol" and not unit.aborted and sensors.may_detect(t, unit) for unit in stack(t, flight)):
        markers.reveal(t, ground_in(t, flight.hex, t.enemy(flight.side)), "")
