"""How a false contact is met, and when a false flight lands."""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.things import Id
from referee.rules.red_strike.air import air_defense, pursuit
from referee.rules.red_strike.counters.units import stack
from referee.rules.red_strike.naval import naval_interception, ship_hunts
from referee.rules.red_strike.naval.activations import Chase, call_off
from referee.rules.strike.counters import false_contacts
from referee.rules.strike.counters.units import Marker


def _note_move(t: Table, marker: Marker) -> None:
    for ship in stack(t, marker) if marker.domain == "naval" else ():
        t.change(ship, sailed=phase(t).id)


BLUFF = false_contacts.Bluff(
    (
        pursuit.keep_pace,
        air_defense.adn_watches,
        air_defense.meet_mission,
        naval_interception.intercept_on_orders,
        ship_hunts.intercept_on_orders,
    ),
    _note_move,
    fighter_task="escort",
)


def _land(t: Table) -> None:
    false_contacts.land_flights(t, ".")


LAND_AFTER_MOVEMENT = step("land-false-flights")(_land)
LAND_AFTER_COMBAT = step("land-false-stragglers")(_land)


@step("end-chase-of-false-contact")
def end_chase(t: Table, marker: Id) -> None:
    for chase in t.all(Chase):
        if chase.quarry == marker:
            call_off(t, chase)
