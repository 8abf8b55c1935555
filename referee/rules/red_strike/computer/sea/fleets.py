"""The computer's stacks of ships, and the order that moves one."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.play.turns import Turn, during, phase
from referee.engine.state.world import View
from referee.engine.words import slug
from referee.rules.red_strike.battlefield.hits import hits_left
from referee.rules.red_strike.counters.units import Unit, enemies, ships, stack
from referee.rules.red_strike.naval import activations, sailing
from referee.rules.strike.blind import walk
from referee.rules.strike.computer.courses import Course
from referee.rules.strike.counters.units import Marker, where

WARDS = ("convoy", "carrier", "amphibious")
"""The roles of ships that others protect."""
MOST_ACTIVATIONS = 5
in_own_segment = during("movement", active=True)
in_enemy_segment = during("movement", active=False)


@dataclass(frozen=True)
class Fleet:
    """The ships under a marker that can still move in this game turn."""

    marker: Marker
    ships: list[Unit]
    mp: int

    @property
    def hex(self) -> str:
        return self.marker.hex

    @property
    def has_sailed(self) -> bool:
        return any(ship.sailed and not ship.lay_still for ship in self.ships)

    def has(self, *roles: str) -> bool:
        return any(ship.role in roles for ship in self.ships)

    @property
    def is_free(self) -> bool:
        """It has nobody to protect, and is fit to look for a fight."""
        return not self.has(*WARDS, "ssbn", "minesweeper") and not all(map(is_crippled, self.ships))


def is_crippled(ship: Unit) -> bool:
    return ship.hits > 1 and hits_left(ship) == 1


def has_attacked(view: View, ship: Unit) -> bool:
    return ship.attacked_in == view.one(Turn).number


def leads(view: View) -> bool:
    """In an Action Stage's first segment, ships may attack what they find as they move [9.1.1.2]."""
    return "action-stage" in phase(view).tags


def stage(view: View) -> int:
    """Which Action Stage it is."""
    return int(phase(view).id[-1])


def is_last_turn(view: View) -> bool:
    return bool(view.one(Turn).number >= view.option("last_turn"))


def contacts(view: View) -> list[Unit]:
    return [unit for unit in enemies(view) if unit.is_naval and where(view, unit)]


def wards(view: View) -> list[Unit]:
    return [ship for ship in ships(view) if ship.role in WARDS and not ship.in_port]


def fleet_of(view: View, marker: Marker) -> Fleet | None:
    """A transport's stack is left to the troops' own plans."""
    under = stack(view, marker)
    able = [ship for ship in under if ship.ma is not None and activations.can_act(view, ship, 1)]
    if not able or not marker.hex or any(ship.role == "transport" for ship in under):
        return None
    return Fleet(marker, able, min(activations.mp_left(view, ship) or 0 for ship in able))


def able_fleets(view: View) -> list[Fleet]:
    def work() -> list[Fleet]:
        return [fleet for marker in sailing.fleets(view) if (fleet := fleet_of(view, marker))]

    return view.once(able_fleets, work)


def to_move(view: View) -> list[Fleet]:
    return able_fleets(view) if in_own_segment(view) else []


def _parties(view: View, fleet: Fleet) -> Iterator[list[Unit]]:
    """The whole stack. Failing that, as many as there are activations for, if waiting would not help."""
    yield fleet.ships
    room = activations.remaining(view, view.viewer)
    if 0 < room < len(fleet.ships) and (stage(view) == 3 or len(fleet.ships) > MOST_ACTIVATIONS):
        yield sorted(fleet.ships, key=lambda ship: ship.role not in WARDS)[:room]


def sail(mind: Mind, fleet: Fleet, course: Course) -> Iterator[Order]:
    """In a blind game it stops at a new contact, and the tactics are asked again."""
    for party in _parties(mind.view, fleet) if course else ():
        going: dict[str, object] = {"marker": fleet.marker.id}
        if party != stack(mind.view, fleet.marker):
            going["units"] = [ship.id for ship in party]
        if mind.view.blind:
            yield Order(walk.move_path, {**going, "path": course.path}, tag=fleet.mp)
        else:
            yield Order(sailing.sail, {**going, "hex": course.end, "mp": course.mp, **_zones(mind, fleet, course)})


def _zones(mind: Mind, fleet: Fleet, course: Course) -> dict[str, list[str]]:
    """At one board it owns up to each mined zone on its way [17.7.2]."""
    asked = mind.form(sailing.sail, marker=fleet.marker.id).get("through")
    passed = {slug(terrain.zone(mind.view, hex)) for hex in (course.start, *course.hexes)}
    return {"through": [zone for zone, _ in asked.choices if slug(zone) in passed]} if asked else {}
