"""What ships can find by themselves [35.4, 35.72]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.world import View
from referee.rules.baltic.counters.airborne import Airborne, incoming, range_to
from referee.rules.baltic.counters.ships import TaskForce, afloat, mounts
from referee.rules.baltic.detection import lookouts, search

_MURK = ("haze", "mist", "rain", "clouds")


def is_murky(view: View) -> bool:
    """Line of sight is Red Storm's rule, so it looks only where nothing could block it."""
    return any(map(view.option, _MURK))


def look_for_ships(mind: Mind) -> Iterator[Order]:
    if mind.may(search.detect) and mind.form(search.detect)["forces"].choices:
        yield Order(search.detect)


def contacts(view: View, force: TaskForce) -> list[tuple[Airborne, int]]:
    """The enemy's counters in the air whose range is known, the nearest first. It guesses at none."""
    ranged = ((each, range_to(view, force, each)) for each in incoming(view, view.viewer))
    return sorted(((each, range) for each, range in ranged if range is not None), key=lambda found: found[1])


def _methods(view: View, force: TaskForce, flight: Airborne, range: int) -> Iterator[str]:
    def reaches(method: str, ewr: str = "") -> bool:
        return range <= lookouts.reach(method, ewr, flight.altitude, flight.over_land, view.option("night"))

    if force.radar_on and any(reaches("ewr", ship.ewr) for ship, _ in mounts(view, force, "ewr")):
        yield "ewr"
    if reaches("visual") and not flight.over_land and not is_murky(view):
        yield "visual"


def look_for_aircraft(mind: Mind) -> Iterator[Order]:
    view = mind.view
    for force in afloat(view, mind.side) if mind.may(lookouts.watch) else ():
        for flight, range in () if force.dummy else contacts(view, force):
            for method in () if flight.detected else _methods(view, force, flight, range):
                yield Order(lookouts.watch, {"flight": flight.id, "force": force.id, "method": method, "range": range})
