"""Laying, sweeping and meeting mines, which lie in Strategic Hexes [Mines]."""

from dataclasses import replace
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.gulf_strike.air import missions, reactions
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.hits import apply_hits
from referee.rules.gulf_strike.counters.minefields import MAX_LEVEL, Minefield, fields_in, grid_hex, level
from referee.rules.gulf_strike.counters.pieces import USSR
from referee.rules.gulf_strike.counters.printed import printed
from referee.rules.gulf_strike.counters.selection import own, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.naval import naval_movement
from referee.rules.strike import track
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters.units import where
from referee.rules.strike.naval.mines import mine_shot, quick_attack

RULE = "Mines"
_SWEPT = "/swept"


def _shot(ship: str, strength: int, submarine: bool, sweeper: bool) -> track.Shot:
    rating = strength // 2 if submarine else strength
    return mine_shot(ship, rating, called="strength", is_sweeper=sweeper, rule=RULE)


@procedure(
    "mines",
    "Mine attack",
    [RULE],
    number("level", "Mine level", 1, MAX_LEVEL),
    flag("submarine", "A submarine"),
    flag("sweeper", "A minesweeper"),
)
def mine_attack(t: Table, level: int, submarine: bool, sweeper: bool) -> dict[str, Any]:
    return quick_attack(t, _shot("the ship", level, submarine, sweeper))


def _require_in(t: Table, name: str, here: str, hex: str) -> None:
    """In a blind game this guards the enemy's mine level there, and cannot be overridden."""
    is_there = grid_hex(t, here) in ("", hex)
    if t.blind and not is_there:
        raise Refusal(f"{name} is not in {hex}.", RULE)
    t.require(is_there, f"{name} is not in {hex}.", RULE)


def _entry(world: World, job: str, hex: str) -> str:
    """In a unit's `mined`. Laying and sweeping each have their one level a hex and Game-Turn."""
    return f"{clock.turn(world)}/{hex}{_SWEPT if job == 'sweep' else ''}"


def _workers(view: View) -> Selection[Unit]:
    at_hand = own(view).having(lambda unit: unit.is_naval or (unit.task == "mines" and not unit.aborted))
    return at_hand.where(lambda unit: missions.lays_or_sweeps(view, unit))


def _work_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Unit", _workers(view), refresh=True)
    if not (unit := view.find(Unit, current(which, chosen))):
        return [which]
    jobs = missions.lays_or_sweeps(view, unit)
    here = grid_hex(view, where(view, unit))
    return [
        which,
        choice("job", "One level", jobs, default=jobs[0]),
        hex_field(label="Strategic Hex", default=here or None),
    ]


@action(
    "mines",
    "Lay or sweep mines",
    group="Naval",
    rules=[RULE],
    form=_work_form,
    now=lambda view: bool(_workers(view).having(lambda unit: unit.is_air)),
    verb="Do it",
)
def work_mines(t: Table, unit: Id, job: str, hex: str) -> None:
    worker = t.get(Unit, unit)
    if not geography.is_strategic(hex):
        raise Refusal("Mines are recorded by Strategic Hex, such as J9.", RULE)
    t.require(nations.is_active(t, worker), f"{worker.nation} is not yet at war.", "Scenarios")
    _require_in(t, worker.name, where(t, worker), hex)
    is_too_late = printed(t).straits and (hex, clock.turn(t)) == (geography.STRAITS, printed(t).turns)
    t.require(not is_too_late or job == "sweep", "J9 is not mined in the last Game-Turn.", "Scenario 1")
    if job == "lay":
        is_coastal = not (geography.is_sea(t, hex) or geography.is_inland(t, hex))
        t.require(is_coastal, "Mines need a coastal or island hex.", RULE)
        # In a blind game the enemy may have swept since.
        t.require(t.blind or level(t, hex) < MAX_LEVEL, f"The mine level in {hex} is {MAX_LEVEL} already.", RULE)
        is_rationed = t.option("one_ssn_minefield") and (worker.nation, worker.role) == (USSR, "ssn")
        has_laid = any(not entry.endswith(_SWEPT) for entry in worker.mined)
        t.require(not (is_rationed and has_laid), f"{worker.name} has laid its mines.", RULE)
    if worker.is_naval:
        t.require(_entry(t, job, hex) not in worker.mined, f"{worker.name} has worked {hex} in this Game-Turn.", RULE)
        naval_movement.exert(t, worker)
    if marker := t.find(Marker, worker.marker):
        reactions.invite(t, marker)
    t.then(work, unit=unit, job=job, hex=hex)


@step("work-mines", rules=[RULE])
def work(t: Table, unit: Id, job: str, hex: str) -> None:
    worker = t.get(Unit, unit)
    if worker.lost or worker.aborted:
        t.say(f"{worker.name} is stopped before it can work on the mines.", RULE, "result")
        return
    t.change(worker, mined=(*worker.mined, _entry(t, job, hex)), task="done" if worker.is_air else "")
    if job == "lay":
        _lay(t, hex)
    else:
        _sweep(t, hex)
        # A sweeper that may be elsewhere, for all that the app knows, would be a way to scout.
        if grid_hex(t, where(t, worker)) == hex:
            _find(t, hex, t.side)
    t.tell(markers.onlookers(t, worker), f"The mine level in {hex} is {_known_level(t, hex)}.", RULE, "board")


def _known_level(t: Table, hex: str) -> int:
    known = (each for each in t.all(Minefield) if each.hex == hex and each.disclose(t.side, t))
    return min(MAX_LEVEL, sum(each.level for each in known))


def _find(t: Table, hex: str, side: str) -> None:
    """In a blind game a side learns the enemy's level as it now is, and nothing of later changes."""
    if not t.blind:
        return
    for old in t.all(Minefield, side):
        if old.report and old.hex == hex:
            t.remove(old)
    if found := sum(each.level - each.swept for each in fields_in(t, hex) if each.side != side):
        t.add(Minefield(side=side, name=f"Enemy mines in {hex}", hex=hex, level=found, report=True))


def _lay(t: Table, hex: str) -> None:
    blank = Minefield(side=t.side, name=f"Mines in {hex}", hex=hex)
    ours = next((each for each in fields_in(t, hex) if each.side == t.side), blank)
    if level(t, hex) < MAX_LEVEL:
        t.change(ours, level=ours.level + 1)
    elif t.blind:
        # The layer must not learn that the hex is full, so it counts a level that has no effect.
        t.change(ours, level=ours.level + 1, swept=ours.swept + 1)


def _sweep(t: Table, hex: str) -> None:
    """The enemy's mines go first."""
    live = [field for field in fields_in(t, hex) if field.level > field.swept]
    for field in sorted(live, key=lambda field: field.side == t.side)[:1]:
        if t.blind and field.side != t.side:
            t.change(field, swept=field.swept + 1)
        elif t.change(field, level=field.level - 1).level == 0:
            t.remove(field)


def _enter_form(view: View, chosen: Values) -> Fields:
    fleets = [marker for marker in view.mine(Marker) if marker.domain == "naval"]
    moving = markers.last_moved(fleets)
    mined = sorted({each.hex for each in view.all(Minefield)})
    return [
        pick("marker", "Ships", fleets, default=moving.id if moving else None),
        choice("hex", "Mined hex", {h: h for h in mined}),
    ]


@action(
    "enter-minefield",
    "Enter a mined Strategic Grid Hex",
    group="Naval",
    rules=[RULE],
    form=_enter_form,
    verb="Roll",
    help="The app does this itself on the Strategic Map, and where the grid hex is painted as a zone.",
)
def enter_minefield(t: Table, marker: Id, hex: str) -> None:
    fleet = t.get(Marker, marker)
    strength = level(t, hex)
    if t.blind:
        _require_in(t, fleet.name, fleet.hex, hex)
    _find(t, hex, fleet.side)
    t.tell(markers.onlookers(t, fleet), f"{fleet.name} meets level {strength} mines in {hex}.", RULE, "result")
    group = stack(t, fleet)
    shots = []
    for ship in group:
        shot = _shot(ship.name, strength, ship.is_submerged, "sweep" in missions.lays_or_sweeps(t, ship))
        # A box that was asked for in the open would show that something has met mines, and what it may be.
        shots.append(replace(shot, subject=ship.id, private=fleet.side))
    hits = track.volley(t, shots)
    t.then(apply_hits, hits=dict(zip((ship.id for ship in group), hits, strict=True)))
    nations.suffer_mines(t, group)


@step("note-grid-hex", rules=[RULE])
def note_grid_hex(t: Table, marker: Id) -> None:
    """Ships that set out within a Strategic Hex do not enter it, however they came to be there."""
    fleet = t.find(Marker, marker)
    if fleet and fleet.domain == "naval" and (hex := grid_hex(t, fleet.hex)) != fleet.grid_hex:
        t.change(fleet, grid_hex=hex)


@step("sail-into-mines", rules=[RULE])
def sail_into_mines(t: Table, marker: Id) -> None:
    """Once for each entry into a Strategic Hex."""
    fleet = t.find(Marker, marker)
    if fleet and fleet.domain == "naval" and (hex := grid_hex(t, fleet.hex)) != fleet.grid_hex:
        t.change(fleet, grid_hex=hex)
        # A ship that leaves the Operational Map was in this hex already [Inter-Map Movement].
        has_changed_map = not fleet.grid_hex and fleet.hex in bands.crossings(t)
        if hex and level(t, hex) and not has_changed_map:
            t.then_as(fleet.side, enter_minefield, marker=marker, hex=hex)
