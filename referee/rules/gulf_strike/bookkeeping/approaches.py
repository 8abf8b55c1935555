"""What can attack a tapped enemy now from the air or from the sea."""

from collections.abc import Iterator

from referee.engine.forms.fields import Values
from referee.engine.map.map_layers import Approach, Layer
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import strike_plans
from referee.rules.gulf_strike.air.strikes import WEAPONS
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.selection import ships
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import bombardment
from referee.rules.gulf_strike.naval import naval_combat, naval_movement
from referee.rules.strike import approaches
from referee.rules.strike.air.strike_plans import ids
from referee.rules.strike.counters.units import where

Ways = Iterator[tuple[str, Values, str]]


def _by_air(view: View, target: Unit) -> Ways:
    if (package := strike_plans.muster(view, target, where(view, target)).best()).strike:
        values = {"target": target.id, "strike": ids(package.strike), "escort": ids(package.escort)}
        yield f"From {package.strike[0].unit.place_text(view)}", values, str(package)


def _by_ship(view: View, target: Unit) -> Ways:
    hex = where(view, target)
    for ship in ships(view):
        names = [name for name in naval_combat.weapons(ship, target) if detection.can_hit(view, ship, name, hex)]
        if names and not (nations.objection(view, ship, target) or naval_movement.lacks_a_move(view, [ship])):
            values = {"target": target.id, "unit": ship.id, "rating": names[0]}
            yield ship.name, values, f"{WEAPONS[names[0]]} {ship.rating(names[0])}"


def _approaches(view: View, target: Thing) -> Iterator[Approach]:
    if not isinstance(target, Unit) or target.lost or not where(view, target):
        return
    if target.is_naval or bombardment.is_target(view, target):
        heading = "Naval attack" if target.is_naval else "Bombardment"
        yield from approaches.by(view, "Air strike", strike_plans.fly_strike, _by_air(view, target))
        yield from approaches.by(view, heading, naval_combat.naval_attack, _by_ship(view, target))


FROM_AFAR = Layer("attacks-from-afar", approaches=_approaches)
