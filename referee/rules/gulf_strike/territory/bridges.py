"""Building and destroying bridges [Bridges]."""

from referee.engine.forms.fields import Fields, Values, choice, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.geography import Site
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import ground_in, own
from referee.rules.gulf_strike.counters.units import Unit


def set_bridge(t: Table, a: str, b: str, stands: bool) -> None:
    for here, there in ((a, b), (b, a)):
        far_ends = [hex for hex in geography.site(t, here).bridges if hex != there]
        if stands:
            far_ends.append(there)
        geography.mark(t, here, bridges=tuple(far_ends))


def _unready(world: World, side: str, values: Values) -> str:
    crew = world.find(Unit, values.get("unit"))
    return "Only engineers in Reconstitution build a bridge." if crew and crew.formation != "reconstitution" else ""


def _unheld(world: World, side: str, values: Values) -> str:
    ends = values["bridge"].split("/") if values else ()
    is_held = all(any(unit.is_assault for unit in ground_in(world, hex, side)) for hex in ends)
    return "" if is_held else "That takes an assault unit at each end."


RECONSTITUTING = Prerequisite(_unready, "Bridges")
BOTH_ENDS_HELD = Prerequisite(_unheld, "Bridges")


def _bridge_form(view: View, chosen: Values) -> Fields:
    engineers = [unit for unit in own(view) if unit.role == "engineer" and unit.hex]
    return [pick("unit", "Engineers", engineers), hex_field(label="Hex across the river")]


@action(
    "build-bridge",
    "Build a bridge",
    group="End Stage",
    rules=["Bridges"],
    form=_bridge_form,
    when=ground_war,
    undo="free",
    verb="Build",
)
def build_bridge(t: Table, unit: Id, hex: str) -> None:
    crew = t.get(Unit, unit)
    t.require(t.distance(crew.hex, hex) == 1, "Engineers bridge a hexside of their own hex.", "Bridges", public=True)
    t.require(geography.is_land(t, hex), f"{hex} is not land.", "Bridges", public=True)
    set_bridge(t, crew.hex, hex, True)
    t.announce(f"Place a Bridge marker between {crew.hex} and {hex}.", "Bridges", "board")


def _demolish_form(view: View, chosen: Values) -> Fields:
    spans = (f"{site.name}/{hex}" for site in view.all(Site) for hex in site.bridges if site.name < hex)
    return [choice("bridge", "Bridge", {span: span for span in spans})]


@action(
    "destroy-bridge",
    "Destroy a bridge",
    group="End Stage",
    rules=["Bridges"],
    form=_demolish_form,
    when=ground_war,
    undo="free",
    verb="Destroy",
)
def destroy_bridge(t: Table, bridge: str) -> None:
    a, b = bridge.split("/")
    set_bridge(t, a, b, False)
    t.announce(f"Remove the Bridge marker between {a} and {b}.", "Bridges", "board")
