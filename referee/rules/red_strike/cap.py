"""Combat Air Patrol on the operational map [16.4.3.6.2]."""

from collections.abc import Sequence

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, current, hex_field, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase
from referee.engine.world import View, World
from referee.rules.red_strike import air_bases, missions
from referee.rules.red_strike.detection import capability
from referee.rules.red_strike.units import Unit, in_play, stack
from referee.rules.strike import ledger, markers
from referee.rules.strike.units import Marker, where

RULE = "16.4.3.6.2"
COST = {"nato": 6, "wp": 9}
LIMIT = {"nato": 5, "wp": 3}
STATION_RANGE = 10
REACH = 4


def patrols(world: World, side: str | None = None) -> list[Marker]:
    return [marker for marker in world.all(Marker, side) if marker.mission == "cap"]


def _eligible(view: View) -> list[Unit]:
    return [unit for unit in air_bases.ready(view, "interception") if not unit.hits]


def _cap_form(view: View, chosen: Values) -> Fields:
    eligible = _eligible(view)
    others = {unit.id: "the rules keep it from CAP" for unit in air_bases.on_ground(view) if unit not in eligible}
    which = pick("unit", "Aircraft", {unit.id: "" for unit in eligible} | others, refresh=True)
    unit = view.find(Unit, current(which, chosen))
    cost = f"{COST[view.viewer]} SP, or none from a carrier. It reaches {REACH} hexes."
    return [which, hex_field(label="AO hex", default=(unit.last_cap or None) if unit else None, help=cost)]


@action(
    "place-cap",
    "Place a CAP",
    group="Air",
    rules=[RULE],
    form=_cap_form,
    now=during("assignment"),
    undo="free",
    verb="Place",
)
def place_cap(t: Table, unit: Id, hex: str) -> None:
    _station(t, t.get(Unit, unit), hex)


def _station(t: Table, unit: Unit, hex: str) -> None:
    t.require(in_phase(t, "assignment"), "CAP is placed in the Unit Assignment Phase.", RULE, public=True)
    if reason := air_bases.grounded(t, unit, "interception"):
        t.require(False, *reason)
    t.require(not unit.hits, f"{unit.name} has hits, so it cannot fly CAP.", RULE)
    away = t.distance(where(t, unit), hex) or 0
    t.require(away <= STATION_RANGE, f"{hex} is {away} hexes from its base; the limit is {STATION_RANGE}.", RULE)
    standing = patrols(t, t.side)
    t.require(all(marker.hex != hex for marker in standing), f"There is already a CAP in {hex}.", RULE)
    for site in (each for each in in_play(t, t.enemy(t.side)) if each.type == "adn"):
        apart = t.distance(site.hex, hex)
        clear = apart is None or apart > capability(t, site.side, "adn", "air")[1]
        t.require(clear, f"{hex} is within range of {site.name}.", RULE)
    if at_sea := missions.from_carrier(t, unit):
        t.require(all(marker.base != unit.base for marker in standing), "Each carrier flies one CAP.", RULE)
    else:
        ashore = [m for m in standing if not missions.from_carrier(t, stack(t, m)[0])]
        t.require(len(ashore) < LIMIT[t.side], f"You may have {LIMIT[t.side]} CAP from air bases.", RULE)
    unit = t.change(unit, last_cap=hex, task="cap", detected=False)
    marker = markers.new_marker(t, [unit], "CAP", hex, mission="cap", base=unit.base)
    t.tell(markers.onlookers(t, marker), f"{t.side_name(t.side)} places {marker.name} in {hex}.", RULE)
    t.say(f"{marker.name} is {unit.name}. Put it under an undetected CAP marker in {hex}.", style="board")
    ledger.spend(t, t.side, 0 if at_sea else COST[t.side], f"CAP by {unit.name}", RULE)


def _repeat_form(view: View, chosen: Values) -> Fields:
    earlier = {unit.id: f"in {unit.last_cap}" for unit in _eligible(view) if unit.last_cap}
    return [pick_many("units", "CAP", earlier, default=tuple(earlier))]


@action(
    "repeat-cap",
    "Place the same CAP again",
    group="Air",
    rules=[RULE],
    form=_repeat_form,
    now=during("assignment"),
    undo="free",
    verb="Place",
)
def repeat_cap(t: Table, units: Sequence[Id]) -> None:
    for unit in sorted(t.each(Unit, units), key=lambda unit: unit.last_cap):
        _station(t, unit, unit.last_cap)


@step("recall-cap", rules=[RULE, "19"], on="enter:end", order=1)
def recall_cap(t: Table) -> None:
    for unit in in_play(t):
        if unit.last_cap and unit.task != "cap":
            t.change(unit, last_cap="")
    for marker in sorted(patrols(t), key=lambda marker: (marker.side, marker.name)):
        missions.bring_home(t, marker)
