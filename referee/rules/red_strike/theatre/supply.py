"""Supply states and their clock [8.1, 8.2, 29]. Where the map cannot tell, the players trace the lines."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, choices
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import terrain
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import listed, natural, slug
from referee.rules.red_strike.battlefield import command, land, modes
from referee.rules.red_strike.counters.ground_counters import SUPPLY_STATES
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play, own
from referee.rules.red_strike.theatre import supply_lines, taking_ground
from referee.rules.red_strike.theatre.supply_lines import BERLIN_FROM, TO_FRONT, TO_HQ
from referee.rules.strike.counters import markers


def tell_of(t: Table, units: Sequence[Unit], opening: str, rule: str) -> None:
    """Name to each viewer those of the units that it knows."""
    hearers: dict[str, list[str]] = {}
    for viewer in t.everyone:
        if names := listed(unit.name for unit in units if viewer in markers.knowers(t, unit)):
            hearers.setdefault(names, []).append(viewer)
    for names, viewers in hearers.items():
        t.tell(viewers, f"{opening}: {names}.", rule, "board")


def _supply_form(view: View, chosen: Values) -> Fields:
    units = [unit for unit in own(view) if unit.type in ("ground", "base", "adn", "installation")]
    formations = {name: name for name in sorted({unit.formation for unit in units} - {""}, key=natural)}
    help = "A unit that stays cut off worsens by itself."
    fields = [choice("state", "They are", SUPPLY_STATES, default="warned", help=help)]
    if formations:
        fields.append(choices("formations", "Whole formations", formations, optional=True))
    return [
        *fields,
        pick_many("units", "Units", sorted(units, key=lambda unit: unit.supply == "in"), optional=bool(formations)),
    ]


def _members(world: World, side: str | None, formations: Sequence[str]) -> list[Unit]:
    """With the formations under them."""
    wanted = set(map(slug, formations))
    hqs = {each: command.hierarchy(world, each) for each in world.sides}

    def belongs(unit: Unit) -> bool:
        above = command.chain(hqs[unit.side], unit) if unit.formation else []
        return bool(wanted & {slug(unit.formation), *(slug(hq.superior) for hq in above)})

    return list(filter(belongs, command.troops(world, side)))


def _is_by_hand(view: View) -> bool:
    if not supply_lines.is_traced(view):
        return True
    has_gaps = not (land.is_mapped(view) and terrain.painted(view).is_whole("numbered"))
    return has_gaps or bool(command.troops(view, view.viewer).having(lambda unit: not (unit.hex or unit.aboard)))


@action(
    "set-supply",
    "Set supply states",
    group="Supply",
    rules=["8.1", "8.2", "8.3", "8.4"],
    form=_supply_form,
    now=_is_by_hand,
    undo="free",
    umpire=True,
    verb="Save",
    help="A line of any length to a working port or map edge. It is blocked by enemy control, empty enemy zones of "
    "control, and interdicted, nuclear, destroyed or unrest hexes. A coast may trace 40 unmined sea hexes.",
)
def set_supply(t: Table, units: Sequence[Id], state: str, formations: Sequence[str] = ()) -> None:
    members = _members(t, t.side if t.side in t.sides else None, formations) if formations else []
    if not units and not members:
        raise Refusal("Pick at least one unit or formation.")
    modes.own_up(t, "set-supply", [*t.each(Unit, units), *members])
    chosen = t.each(Unit, dict.fromkeys((*units, *(unit.id for unit in members))))
    # Last turn's markers were flipped as the phase began, so any that is left was placed in this one.
    early = listed(unit.name for unit in chosen if state == "out" and unit.supply != "out")
    t.require(not early, f"{early} was in supply in the last turn, and so is first out of supply in 1 GT.", "8.2")
    landed = listed(unit.name for unit in chosen if unit.disembarked_in == t.one(Turn).number and state != "in")
    t.require(not landed, f"{landed} disembarked in this turn, and so is in supply.", "8.1")
    # Cutting a unit off again does not wind back its clock.
    still_out = [unit for unit in chosen if (unit.supply, state) == ("out", "warned")]
    tell_of(t, still_out, "Still out of supply", "8.2")
    tell_of(t, [t.change(unit, supply=state) for unit in chosen if unit not in still_out], SUPPLY_STATES[state], "8.2")


def _set(t: Table, units: Sequence[Unit], state: str, opening: str) -> None:
    tell_of(t, [t.change(unit, supply=state) for unit in units], opening, "8.2")


def _mark(t: Table, side: str, verdict: supply_lines.Verdict) -> None:
    """One that the app cannot trace stays cut off, or stays in supply, until its owner says otherwise [8.2]."""
    judged = {unit.id for unit in verdict.cut_off}
    untold = {unit.id for unit in verdict.untold}
    marked = [u for u in in_play(t, side).having(lambda unit: unit.supply != "in") if u.id not in judged]
    relieved = [unit for unit in marked if supply_lines.is_traceable(t, unit) and unit.id not in untold]
    _set(t, relieved, "in", "Back in supply")
    _set(t, [unit for unit in verdict.cut_off if unit.supply == "in"], "warned", "Cut off, and out of supply in 1 GT")
    _set(t, [unit for unit in verdict.cut_off if unit.supply != "in"], "out", "Out of supply")
    worse = [unit for unit in map(t.fresh, marked) if unit.supply == "warned"]
    _set(t, worse, "out", "Out of supply now, unless a line can be traced again")
    if names := listed(unit.name for unit in verdict.untold):
        t.tell(side, f"The map does not tell whether these have a line of supply: {names}.", "8.3", "notice")


@step("supply-clock", rules=["8.1", "8.2", "8.3", "8.4", "29"])
def mark_out_of_supply(t: Table) -> None:
    verdicts = {side: supply_lines.judged(t, side) for side in t.sides}
    for side, verdict in verdicts.items():
        _mark(t, side, verdict)
        if supply_lines.is_traced(t):
            taking_ground.settle(t, side, {unit.id for unit in (*verdict.cut_off, *verdict.untold)})
    if t.one(Turn).number == BERLIN_FROM and not t.settings.practice:
        t.tell("nato", "From this turn West Berlin traces supply too.", "8.1", "notice")


def _beyond(world: World, unit: Unit, hqs: Sequence[Unit], reach: int) -> bool:
    distances = [reach + 1 if hq.lost else world.distance(unit.hex, hq.hex) or 0 for hq in hqs]
    return bool(hqs) and min(distances) > reach


def off_the_chain(world: World) -> list[Unit]:
    """WP units whose hexes are too far from their HQ, or whose HQ is too far from a Front HQ [29]."""
    hqs = command.hierarchy(world, "wp")
    fronts = [hq for hq in hqs if hq.size == "front"]

    def is_cut(unit: Unit) -> bool:
        if unit.role == "hq":
            return unit.size != "front" and _beyond(world, unit, fronts, TO_FRONT)
        direct = command.chain(hqs, unit)[: 1 if unit.formation else None]
        return bool(direct) and all(_beyond(world, unit, [hq], TO_HQ) or is_cut(hq) for hq in direct)

    return list(filter(is_cut, command.troops(world, "wp")))


@step("check-wp-chain", rules=["29"])
def check_wp_supply_chain(t: Table) -> None:
    if supply_lines.is_traced(t):
        return
    if advanced(t) and (names := listed(unit.name for unit in off_the_chain(t) if unit.supply == "in")):
        reach = f"{TO_HQ} hexes to an HQ, then {TO_FRONT} to a Front HQ"
        t.tell("wp", f"By the hexes in the app these cannot trace {reach}: {names}. Set their state.", "29", "notice")
