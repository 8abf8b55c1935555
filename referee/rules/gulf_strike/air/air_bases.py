"""Air modes, Sortie Rates and what an airbase needs to launch [Air Unit Modes; Airbases; Sortie Rate]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import Link, Panel, action, always, display, step
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import titled
from referee.rules.gulf_strike.counters import airfields, clock, geography, nations, stranding
from referee.rules.gulf_strike.counters.hits import hits_left
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.printed import FALLS_AT
from referee.rules.gulf_strike.counters.selection import based_at, ground_in, in_play, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cargo
from referee.rules.strike.counters.units import where

RULE = "Air Unit Modes"
RATES = {US: 3, USSR: 2}
IDLE = "unassigned"
CAP_REACH = 10
_TAILHOOKS = ("F-14", "A-6", "A-7", "E-6", "EA-6", "S-3")
_OTHER_PLANES = (
    *("A-4", "A-10", "B-52", "C-5", "C-130", "F-4", "F-5", "F-15", "F-16", "F-111", "P-3", "Yak-36"),
    *("Il-28", "Il-76", "MiG-21", "MiG-23", "Su-20", "Su-24", "Tu-20", "Tu-22", "Tu-26"),
)


def sortie_rate(world: World, unit: Unit) -> int:
    base = world.find(Unit, unit.base)
    if unit.is_from_off_map:
        soviets = nations.nation(world, USSR)
        is_early = (
            soviets
            and soviets.active
            and clock.turn(world) < soviets.due + 3
            and world.option("scenario") in ("1", "2", "3")
        )
        return 2 if is_early and unit.is_a("Il-76") else 1
    if base and base.type == "depot":
        return 1
    damage = max(0, 3 - hits_left(base)) if base and base.is_naval and base.hits else 0
    return max(0, RATES.get(unit.nation, 1) - damage)


def on_ground(view: View) -> Selection[Unit]:
    return own(view).having(lambda unit: unit.is_air and not unit.marker)


def is_out_of_use(world: World, side: str, hex: str, base: Unit | None = None) -> bool:
    """The airfield that `base` occupies, or else every one in the hex."""
    has_fallen = geography.site(world, hex).pressure >= FALLS_AT and side == world.sides[0]
    return has_fallen or airfields.is_wrecked(world, hex, base)


def home_field(world: World, unit: Unit) -> str:
    """The hex of its airbase, if it is at one on land."""
    if base := world.find(Unit, unit.base):
        return base.hex if base.type == "base" else ""
    return unit.hex if unit.has_unlisted_base else ""


def wrecked_field(world: World, unit: Unit) -> str:
    """That hex, if the airfield is out of use [Hits]."""
    hex = home_field(world, unit)
    return hex if hex and is_out_of_use(world, unit.side, hex, world.find(Unit, unit.base)) else ""


def grounded(world: World, unit: Unit) -> str:
    """Why it cannot start a mission now, its mode, supply and Zones of Control aside."""
    base = world.find(Unit, unit.base)
    if unit.is_stranded and not (unit.type == "helicopter" and unit.role == "transport"):
        return f"{unit.name} has no airbase."
    if base and (base.lost or base.aboard):
        return f"The base of {unit.name} is not on the map."
    if hex := wrecked_field(world, unit):
        return f"The airfield in {hex} is out of use."
    if base and base.is_base and base.nation and unit.nation not in ("", base.nation):  # [Aircraft Carriers]
        return f"{unit.name} needs an airbase of its own nation, {unit.nation}."
    if base and (reason := misfit(unit, base)):
        return reason
    if not world.option("track_sorties"):
        return ""
    if unit.sorties_flown >= sortie_rate(world, unit):
        return f"{unit.name} has no sortie left."
    if clock.is_kept(world) and unit.flew_in == clock.moment(world):
        return f"{unit.name} has flown in this Action Stage."
    return ""


def is_in_mode(world: World, unit: Unit, mode: str) -> bool:
    return not world.option("track_sorties") or ("offensive" if unit.is_stranded else unit.mode) == mode


def in_mode(mode: str) -> Prerequisite:
    def objection(world: World, side: str, values: Values) -> str:
        going = world.each(Unit, (id for name in ("units", "unready", "escort") for id in values.get(name, ())))
        return next((f"{u.name} is not in {titled(mode)} mode." for u in going if not is_in_mode(world, u, mode)), "")

    return Prerequisite(objection, RULE)


def ready(view: View, mode: str) -> Selection[Unit]:
    return on_ground(view).where(lambda unit: is_in_mode(view, unit, mode) and not grounded(view, unit))


def in_curtain(world: World, base: Unit, hex: str) -> bool:
    """Whether a hex is within reach of this base's CAP [Combat Air Patrol]."""
    return base.is_heavy_carrier and bool(geography.reaches(world, where(world, base), hex, CAP_REACH))


def may_land_on(unit: Unit, base: Unit) -> bool:
    """The types that a carrier can take [Aircraft Carriers]."""
    if not base.is_naval:
        return True
    if unit.type == "helicopter" or unit.is_a("AV-8B"):
        return True
    if not base.is_heavy_carrier:
        return unit.is_a("Yak-36")
    # Iran's F-14s bear no carrier's number.
    return unit.is_a(*_TAILHOOKS) and unit.nation in ("", US, base.nation)


def misfit(unit: Unit, base: Unit) -> str:
    """Why it cannot be based there. One whose type the app cannot tell belongs where its owner puts it."""
    is_known = unit.model or unit.is_a(*_TAILHOOKS, *_OTHER_PLANES)
    return f"{unit.name} cannot fly from {base.name}." if is_known and not may_land_on(unit, base) else ""


def require_fit(t: Table, unit: Unit) -> None:
    if unit.is_air and (base := t.find(Unit, unit.base)):
        t.require(not misfit(unit, base), misfit(unit, base), "Aircraft Carriers")


def may_use_depot(world: World, unit: Unit, depot: Unit) -> bool:
    """Terrain aside [Mobile Supply Points]."""
    if unit.aborted and unit.role == "transport":  # [Abort]
        return False
    is_fit = unit.nation == US and (unit.type == "helicopter" or unit.is_a("AV-8B"))
    return bool(world.option("mobile_supply")) and is_fit and depot.type == "depot" and depot.nation in ("", US)


def is_flat(world: World, hex: str) -> bool:
    return geography.terrain_of(world, hex) in ("", *cargo.OPEN_GROUND)


def _stranded(world: World, side: str) -> list[Unit]:
    return list(in_play(world, side).having(lambda unit: unit.is_stranded and not unit.is_from_off_map))


def _take_in_at_depot(t: Table, unit: Unit) -> None:
    """A combat air unit that stands on the map flies again once a depot has come [Mobile Supply Points]."""
    depots = (each for each in in_play(t, unit.side) if each.hex == unit.hex != "" and may_use_depot(t, unit, each))
    if unit.role != "transport" and (depot := next(depots, None)) and is_flat(t, unit.hex):
        stranding.house(t, unit, depot, "offensive")


def _take_in_at_airbase(t: Table, unit: Unit) -> None:
    """An air unit that stands on the map joins an airbase of its nation in the hex [Airbases]."""
    bases = (each for each in ground_in(t, unit.hex, unit.side) if each.type == "base" and each.nation == unit.nation)
    if base := next(bases, None):
        lacks = ", and needs a mode" if stranding.house(t, unit, base, IDLE).mode == IDLE else ""
        t.tell(unit.side, f"{unit.name} joins {base.name}{lacks}.", "Airbases", "board")


def take_in_stranded(t: Table, side: str) -> None:
    for unit in _stranded(t, side):
        _take_in_at_airbase(t, unit)


@step("take-in-aircraft", rules=["Airbases", "Mobile Supply Points"])
def take_in_where_moved(t: Table, side: str, hex: str) -> None:
    """One that has had no mode in this Game-Turn waits for the next to use a depot."""
    for unit in (unit for unit in _stranded(t, side) if unit.hex == hex):
        _take_in_at_airbase(t, unit)
        if t.fresh(unit).kept_mode:
            _take_in_at_depot(t, unit)


def _overfull(world: World, side: str) -> list[Unit]:
    bases = (unit for unit in in_play(world, side) if unit.is_base)
    return [
        base
        for base in bases
        if sum(u.mode != IDLE and not u.is_from_off_map for u in based_at(world, base)) > base.deck
    ]


def _assignable(units: Selection[Unit]) -> Selection[Unit]:
    return units.having(lambda unit: unit.is_air and not unit.is_stranded)


def is_always_on_alert(world: World, unit: Unit) -> bool:
    """A neutral's air combat units [Scenario 2]."""
    return unit.is_air and unit.role != "transport" and nations.is_neutral(world, unit)


def _modes_form(view: View, chosen: Values) -> Fields:
    units = _assignable(own(view))
    fighters = [unit for unit in units if unit.role != "transport" and not unit.is_from_off_map]
    idle = [unit.id for unit in units if unit.mode == IDLE]
    on_alert = [unit.id for unit in fighters if unit.mode == "interception"]
    return [
        pick_many("interception", "Interception", fighters, optional=True, default=on_alert),
        pick_many("idle", "No mode", units, optional=True, default=idle, more=not idle),
    ]


@action(
    "assign-air-modes",
    "Assign air modes",
    group="Air",
    rules=[RULE, "Airbases"],
    form=_modes_form,
    when=lambda view: bool(view.option("track_sorties") and _assignable(own(view))),
    now=always,
    undo="free",
    verb="Assign",
    help="Every other air unit is Offensive.",
)
def assign_air_modes(t: Table, interception: Sequence[Id], idle: Sequence[Id]) -> None:
    for unit in _assignable(in_play(t, t.side)):
        if unit.id in idle:
            t.change(unit, mode=IDLE)
        elif unit.id in interception or is_always_on_alert(t, unit):
            t.change(unit, mode="interception")
        else:
            t.change(unit, mode="offensive")
    t.require(not _overfull(t, t.side), f"Too many air units have a mode at {names(_overfull(t, t.side))}.", "Airbases")
    t.say(f"Interception: {names(t.each(Unit, (id for id in interception if id not in idle))) or 'nobody'}.", RULE)


def stand_down_extras(t: Table, side: str) -> None:
    for base in _overfull(t, side):
        for unit in [u for u in based_at(t, base) if u.mode != IDLE and not u.is_from_off_map][base.deck :]:
            t.change(unit, mode=IDLE)
            t.tell(side, f"{base.name} assigns modes to {base.deck} air units, so {unit.name} has none.", "Airbases")


@step("new-turn-for-units", rules=["Sortie Rate"])
def reset_sorties(t: Table) -> None:
    for unit in list(t.select(Unit).having(lambda unit: unit.kept_mode)):
        t.change(unit, kept_mode="")
    for side in t.sides:
        take_in_stranded(t, side)
        for unit in _stranded(t, side):
            _take_in_at_depot(t, unit)
    for unit in t.all(Unit):
        if unit.sorties_flown or (unit.spent and not unit.is_ground):
            t.change(unit, sorties=0, spent=0)
        if unit.is_stranded and not unit.lost and unit.role == "transport" and unit.type == "helicopter":
            t.tell(unit.side, f"{unit.name} must fly back to an airfield in the First Action Stage.", "Transport")
    for side in t.sides:
        stand_down_extras(t, side)


@display("air-displays", "Airbase Displays", when=lambda view: any(unit.is_air for unit in own(view)))
def air_displays(view: View) -> list[Panel]:
    def row(unit: Unit) -> tuple[Link, str, str, str]:
        left = f"{max(0, sortie_rate(view, unit) - unit.sorties_flown)} of {sortie_rate(view, unit)}"
        return (
            Link(unit.name, unit.id),
            "Flying" if unit.marker else titled(unit.mode),
            left,
            f"{unit.hits}/{unit.limit or '?'}",
        )

    columns = ("Unit", "Mode", "Sorties", "Hits")
    aircraft = [unit for unit in own(view) if unit.is_air]
    homes = [base for base in own(view) if based_at(view, base)]
    panels = [
        Panel(f"{base.name} {where(view, base)}", columns, [row(u) for u in based_at(view, base)]) for base in homes
    ]
    others = [row(unit) for unit in aircraft if unit.base not in {base.id for base in homes}]
    if others:
        panels.append(Panel("At no base", columns, others))
    return panels
