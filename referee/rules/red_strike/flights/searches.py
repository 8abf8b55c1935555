"""A patrol aircraft's launch and its path as one action, for a blind game [16.4]."""

from referee.engine.forms.fields import Fields, Values, current
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import missions
from referee.rules.strike import paths
from referee.rules.strike.blind import walk
from referee.rules.strike.counters.units import Marker, where


def able(view: View) -> Selection[Unit]:
    patrols = air_bases.ready(view, view.viewer, "offensive").having(lambda unit: unit.type == "mpa")
    return patrols.where(lambda unit: where(view, unit))


def planned(view: View, unit: Unit) -> Marker:
    """The marker that it would have, for the preview of a path."""
    return Marker(id=Id("planned"), side=unit.side, name=unit.name, domain="air", hex=where(view, unit))


def _form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Aircraft", able(view), refresh=True)
    unit = view.find(Unit, current(which, chosen))
    return [which, *paths.fields(view, planned(view, unit), chosen, [unit])] if unit else [which]


@action(
    "fly-search",
    "Fly a search",
    group="Air",
    rules=["16.4"],
    form=_form,
    when=lambda view: view.blind,
    now=lambda view: not missions.is_busy(view),
    verb="Search",
    help="It looks along its path, and may attack what it finds. The app flies it home when the segment ends.",
)
def fly_search(t: Table, unit: Id, path: str, stop: bool = True) -> None:
    is_armed = missions.can_strike(t.get(Unit, unit))
    [flight] = missions.send_off(t, [unit] if is_armed else [], [] if is_armed else [unit], "", purpose="search")
    walk.move_path.run(t, flight.id, path, stop)
