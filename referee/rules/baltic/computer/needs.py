"""What the computer needs of a scenario, and what it tells its opponent at the start."""

from collections.abc import Iterator
from typing import Any

from referee.engine.map import terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.words import count, listed
from referee.rules import aids
from referee.rules.baltic.computer import flying, hiding
from referee.rules.baltic.counters.ships import Ship, afloat

_RATINGS = {"size": "a size", "limit": "a DP limit", "target_class": "a Target Class"}


def lacks(view: View) -> Iterator[str]:
    ships = [ship for ship in view.mine(Ship) if ship.type != "battery"]
    if not ships and not flying.aloft(view):
        yield "a task force, or a flight with a hex"
        return
    if terrain.unpainted(view) is None:
        yield "a painted map"
    elif ships and not afloat(view, view.viewer):
        yield "a hex for one of its task forces or dummies, to show where it sets up"
    elif len(hiding.berths(view)) < len(hiding.squadrons(view)):
        yield "painted Sea hexes near its task forces, for the ships that have no hex"
    for name, rating in _RATINGS.items():
        if unrated := [ship.name for ship in ships if not getattr(ship, name)]:
            yield f"{rating} for {listed(unrated)}"
    for chart in aids.charts_to_copy(view.game).values():
        if chart.essential and aids.missing(view, chart, view.viewer):
            yield f"the {chart.title}"


@step("explain-the-computer")
def explain(t: Table, extras: dict[str, Any]) -> None:
    if side := t.settings.computer:
        t.announce(
            f"The computer plays {t.side_name(side)}. Referee does not have Red Storm's rules, so its flights that "
            f"have a hex move up to {count(t.option('computer_speed'), 'hex', 'hexes')} a turn, which is our rule and "
            "not the game's. For the same reason you roll its SAMs, ARMs and Morale Checks, and give its bombs' "
            "modifiers. Keep your flights' hexes up to date, or its ships fire only at a bomb run.",
            style="notice",
        )
