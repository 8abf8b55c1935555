"""When a ship is open to interception, by aircraft or by ships [16.4.3.7, 17.4]."""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.red_strike.counters.naval_counters import naval_stack
from referee.rules.red_strike.counters.units import Unit, enemies, stack
from referee.rules.strike.counters.units import Marker


def is_moving(world: World, ship: Unit) -> bool:
    """It is detected and on its move, and so can be intercepted [16.4.3.7, 17.4]."""
    return ship.is_detected and ship.sailed == phase(world).id and not ship.lay_still


def moving_enemies(view: View) -> Selection[Unit]:
    under_way = enemies(view).having(lambda unit: unit.is_naval and unit.sailed and not unit.lay_still)
    return under_way.where(lambda ship: is_moving(view, ship))


def require_new_hex(t: Table, ship: Unit, domain: str) -> None:
    who, rule = ("Aircraft", "16.4.3.7") if domain == "air" else ("Ships", "17.4")
    is_met = domain in ship.intercepted_by and is_moving(t, ship)
    t.require(not is_met, f"{who} have intercepted {ship.name} here: more may in its next hex.", rule)


def use_interception(t: Table, target: Unit, domain: str) -> None:
    """Each hex that a stack enters gives aircraft one interception of it [16.4.3.7], and ships one [17.4]."""
    require_new_hex(t, target, domain)
    for ship in t.each(Unit, (each.id for each in naval_stack(t, target))):
        if is_moving(t, ship) and domain not in ship.intercepted_by:
            t.change(ship, intercepted_by=(*ship.intercepted_by, domain))


@step("open-to-interception", rules=["16.4.3.7", "17.4"])
def open_to_interception(t: Table, marker: Id) -> None:
    if (fleet := t.find(Marker, marker)) and fleet.domain == "naval":
        for ship in (ship for ship in stack(t, fleet) if ship.intercepted_by):
            t.change(ship, intercepted_by=())
