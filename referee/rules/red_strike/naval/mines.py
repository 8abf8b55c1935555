"""Laying, sweeping and running into mines [17.7]."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, number, text
from referee.engine.forms.unit_fields import pick
from referee.engine.hexes import is_lettered
from referee.engine.map import terrain
from referee.engine.play.declare import Panel, action, display, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, UMPIRE, Id, Thing
from referee.engine.words import natural, slug
from referee.rules.red_strike.air import air_reactions
from referee.rules.red_strike.battlefield.hits import apply_hits
from referee.rules.red_strike.counters.units import Unit, in_play, ships, stack, strikers
from referee.rules.red_strike.flights import fuel, missions
from referee.rules.red_strike.naval.activations import FUNCTION_MP, activate, earn_attempts, require_no_chase
from referee.rules.red_strike.politics.objectives import is_captured
from referee.rules.red_strike.politics.victory import award
from referee.rules.strike import paths, track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.naval.mines import mine_shot, quick_attack

MAX_LEVEL = 8
CLOSES_PORTS = 5
NAMED_ZONES = ("Baltic", "North Sea", "Channel")
"""Those that the rulebook mentions, for a game with no painted map."""


@dataclass(frozen=True, kw_only=True)
class Minefield(Thing):
    """The mines that its side has laid in the sea zone that is its name."""

    kind = "minefield"

    level: int = 0
    laid: int = 0
    """The level by its own side's count. In a blind game a fall would betray a minesweeper."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if not world.blind:
            return self
        return self.changed({"level": self.laid}) if viewer == self.side else None


@dataclass(frozen=True, kw_only=True)
class MinedPrize(Thing):
    """A port that its side has captured, and that its old owner's mines close."""

    kind = "mined-prize"

    hex: str = ""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return super().disclose(viewer, world) if world.blind else self


def minefield(world: World, side: str, zone: str) -> Minefield:
    found = (each for each in world.all(Minefield, side) if slug(each.name) == slug(zone))
    return next(found, Minefield(side=side, name=zone))


def zone_of(world: World, unit: Unit) -> str:
    """From the painted map, else as last told. The strategic map has no zones."""
    hex = where(world, unit)
    return "" if is_lettered(hex) else terrain.zone(world, hex) or unit.zone


def zones(view: View) -> dict[str, str]:
    painted = sorted(set(terrain.painted(view).labels["zone"].values()), key=natural)
    named = (*(each.name for each in view.all(Minefield)), *(unit.zone for unit in view.mine(Unit)))
    return {name: name for name in {slug(name): name for name in (*named, *(painted or NAMED_ZONES)) if name}.values()}


def _shot(ship: str, level: int, sweeper: bool) -> track.Shot:
    return mine_shot(ship, level, called="level", is_sweeper=sweeper, rule="17.7.2")


@procedure(
    "mine-attack",
    "Mine attack",
    ["17.7.2"],
    number("level", "Mine level", 1, MAX_LEVEL),
    flag("sweeper", "The ship has the minesweeping symbol"),
)
def mine_attack(t: Table, level: int, sweeper: bool) -> dict[str, Any]:
    return quick_attack(t, _shot("the ship", level, sweeper))


@step("enter-sea-zone", rules=["17.7.2"])
def enter_zone(t: Table, units: Sequence[Id], zone: str) -> None:
    """Enemy mines attack each ship once, until it has left the zone and come back."""
    afloat = [ship for id in units if (ship := t.find(Unit, id)) and not ship.lost]
    if not afloat:
        return
    level = minefield(t, t.enemy(afloat[0].side), zone).level
    hits = {}
    for ship in afloat:
        has_braved = bool(zone) and slug(ship.braved) == slug(zone)
        t.change(ship, zone=zone, braved=zone if level or has_braved else "")
        if level and not has_braved:
            # One line for each ship would count an undetected stack, so its owner alone sees the dice.
            told = markers.knowers(t, ship)
            private = ship.side if len(told) == 1 else ""
            shot = replace(
                _shot(ship.name, level, ship.sweeps_mines), private=private, subject=f"{slug(zone)}/{ship.id}"
            )
            with t.among(told):
                hits[ship.id] = track.fire(t, shot, ship.side)[1]
    if any(hits.values()):
        t.then(apply_hits, hits=hits)


def meet_mines(t: Table, units: Sequence[Unit]) -> None:
    """For ships that spend MPs where they are. Queue what they do after this."""
    if zone := zone_of(t, units[0]):
        t.then(enter_zone, units=[unit.id for unit in units], zone=zone)


@step("mines-on-entry", rules=["17.7.2"])
def mines_on_entry(t: Table, marker: Id) -> None:
    if t.blind and (moving := t.find(Marker, marker)) and moving.domain == "naval":
        enter_zone.run(t, [ship.id for ship in stack(t, moving)], terrain.zone(t, moving.hex))


def _gear(unit: Unit) -> dict[str, str]:
    gear = {}
    if unit.lays_mines and unit.task != "returning":
        gear["lay"] = "Lay"
    if unit.sweeps_mines:
        gear["sweep"] = "Sweep"
    return gear


def _aloft(view: View, flight: Marker) -> list[Unit]:
    """An aircraft mines one zone in a sortie, but may sweep each [17.7.1, 17.7.3]."""
    swept = _job(flight.id, "sweep", "")
    sweeping = (u for u in stack(view, flight) if not u.aborted and any(job.startswith(swept) for job in u.worked))
    return [*strikers(view, flight), *(unit for unit in sweeping if unit.task == "returning")]


def _job(flight: Id, work: str, zone: str) -> str:
    return f"{flight}/{work}/{slug(zone)}"


def _work_form(view: View, chosen: Values) -> Fields:
    flying = [u for m in view.mine(Marker) if m.domain == "air" for u in _aloft(view, m)]
    able = [unit for unit in (*ships(view), *flying) if _gear(unit) and not unit.in_port]
    which = pick("unit", "Unit", able, refresh=True)
    unit = view.find(Unit, current(which, chosen))
    if not unit:
        return [which]
    fields = [which, choice("work", "Mines", _gear(unit), default=next(iter(_gear(unit))))]
    known = zones(view)
    here = zone_of(view, unit)
    if view.blind:
        return fields
    likely = next((name for name in known if slug(name) == slug(here)), None)
    zone = choice("zone", "Sea zone", known, default=likely, optional=True)
    return [*fields, zone, text("other_zone", "Another sea zone", optional=True, more=True)]


@action(
    "mines",
    "Lay or sweep mines",
    group="Naval",
    rules=["17.7.1", "17.7.3", "16.4.3.14"],
    form=_work_form,
    verb="Go ahead",
    help=f"One level for {FUNCTION_MP} MP: once in a sea zone in a turn or sortie. An aircraft mines only one zone.",
)
def work_mines(t: Table, unit: Id, work: str, zone: str | None = None, other_zone: str = "") -> None:
    worker = t.get(Unit, unit)
    zone = other_zone or zone or zone_of(t, worker)
    t.require(not is_lettered(where(t, worker)), "Only the operational map has sea zones.", "17.7")
    if not zone:
        reason = f"The map gives {where(t, worker)} no sea zone." if t.blind else "Name the sea zone."
        raise Refusal(reason, "17.7")
    if work == "lay" and not t.blind and minefield(t, t.side, zone).level >= MAX_LEVEL:
        raise Refusal(f"{zone} is at the highest mine level, {MAX_LEVEL}.", "17.7.1")
    _require_in_zone(t, worker, zone)
    if worker.is_naval:
        done = f"{work}/{slug(zone)}"
        t.require(done not in worker.worked, f"{worker.name} has done that in {zone} in this game turn.", "17.7")
        require_no_chase(t, worker)
        activate(t, [t.change(worker, worked=(*worker.worked, done))], FUNCTION_MP)
        t.then(enter_zone, units=[unit], zone=zone)
        mp = FUNCTION_MP
    else:
        flight = t.get(Marker, worker.marker)
        mp = _linger(t, worker, flight, work, zone)
        air_reactions.before_attack(t, flight, "is over its target", is_secret=True)
    t.then(change_level, unit=unit, work=work, zone=zone)
    # In a blind game an aircraft's 10 MP are counted with its path.
    t.then(earn_attempts, marker=worker.marker, mp=0 if t.blind and worker.is_air else mp)


def _linger(t: Table, worker: Unit, flight: Marker, work: str, zone: str) -> int:
    """The MP that this adds to a flight, whose aircraft all do their work in a zone in the same 10 [16.4.3.14]."""
    job = _job(flight.id, work, zone)
    t.require(job not in worker.worked, f"{worker.name} has done that in {zone} in this sortie.", "17.7.3")
    done = {each for unit in in_play(t, t.side).having(lambda unit: unit.worked) for each in unit.worked}
    mp = 0 if done & {_job(flight.id, each, zone) for each in ("lay", "sweep")} else FUNCTION_MP
    if t.blind:
        review = paths.mobility(t, flight).review
        problem = review(t, flight, (), paths.Plot([flight.hex], mp)).problem if review else ""
        t.require(not (mp and problem), f"This costs {mp} MP. {problem}", "16.4.3.14")
    else:
        home = where(t, worker.changed({"marker": NONE}))
        trip = paths.flight_mp(t, home, flight.hex, *(() if worker.bound else (home,)))
        has = fuel.allowance(t, worker, home)
        if trip is not None and has is not None:
            trip += FUNCTION_MP * (1 + sum(each.startswith(flight.id) for each in worker.worked))
            reason = f"With this the flight takes at least {trip} MP, and {worker.name} has {has}."
            t.require(trip <= has, reason, "16.4.3.14")
    t.change(worker, worked=(*worker.worked, job))
    t.change(flight, spent=flight.spent + mp)
    return mp


def _require_in_zone(t: Table, worker: Unit, zone: str) -> None:
    """As far as the painted map tells. A ship may be in a coastal hex that was given no zone."""
    hex = where(t, worker)
    if here := terrain.zone(t, hex):
        t.require(slug(here) == slug(zone), f"{worker.name} is in {here}, and works only there.", "17.7")
    elif hex and worker.is_air:
        is_painted = slug(zone) in map(slug, set(terrain.painted(t).labels["zone"].values()))
        t.require(not is_painted, f"{worker.name} is in {hex}: move its marker into {zone} first.", "16.4.3.14")


@step("change-mine-level", rules=["17.7.1", "17.7.3", "20.4.6"])
def change_level(t: Table, unit: Id, work: str, zone: str) -> None:
    worker = t.get(Unit, unit)
    if worker.lost or worker.aborted:
        t.say(f"{worker.name} does not get to {work} mines.", "17.7", "result")
        return
    missions.expend(t, [worker])
    if work == "lay":
        _lay(t, minefield(t, t.side, zone))
    else:
        _sweep(t, minefield(t, t.enemy(t.side), zone))
        if t.blind:
            t.say(f"{worker.name} sweeps one level of any enemy mines in {zone}.", "17.7.3", "result")


def _lay(t: Table, before: Minefield) -> None:
    """In a blind game a side goes by its own count, since the true level would tell of sweepers."""
    level = min(MAX_LEVEL, before.level + 1)
    field = t.change(before, level=level, laid=min(MAX_LEVEL, before.laid + 1) if t.blind else level)
    text = f"{t.side_name(t.side)} lays mines in {field.name}: level {field.laid}"
    t.tell(markers.onlookers(t, field), f"{text}{', less any swept' if t.blind else ''}.", "17.7", "result")
    if level > before.level and t.side == "wp" and "baltic" not in slug(field.name):
        is_refill = t.blind and before.laid == MAX_LEVEL
        award(t, "wp", 1, f"mines in {field.name}", "20.4.6", secret=True, known_to=UMPIRE if is_refill else "")
    _close_ports(t, field)


def _sweep(t: Table, field: Minefield) -> None:
    """In a blind game mines are secret until they attack, so a sweeper is not told what it found."""
    outcome = ", and finds no enemy mines"
    if field.level:
        field = t.change(field, level=field.level - 1)
        outcome = f": level {field.level}"
        _close_ports(t, field)
    swept = f"{t.side_name(t.side)} sweeps {field.name}"
    t.tell(UMPIRE if t.blind else t.everyone, f"{swept}{outcome}.", "17.7.3", "result")


def _ports_on(world: World, side: str, zone: str) -> list[Unit]:
    return [unit for unit in in_play(world, side) if unit.is_port and slug(zone_of(world, unit)) == slug(zone)]


def _report_port(t: Table, told: Sequence[str], port: Unit, *, is_mined: bool) -> None:
    t.tell(told, f"{port.name} is {'mined, and no supply source' if is_mined else 'open again'}.", "17.7.2", "board")


@step("mine-captured-port", rules=["8.4", "17.7.2"])
def mine_prize(t: Table, unit: Id) -> None:
    """To its captor, the enemy's mines are those of the side whose counter it is."""
    port = t.get(Unit, unit)
    if not port.is_port or not is_captured(t, port.side, port.hex):
        return
    captor = t.enemy(port.side)
    prize = next((each for each in t.all(MinedPrize, captor) if each.hex == port.hex), None)
    is_mined = minefield(t, port.side, zone_of(t, port)).level >= CLOSES_PORTS
    if is_mined == bool(prize):
        return
    if prize:
        t.remove(prize)
    else:
        t.add(MinedPrize(side=captor, hex=port.hex))
    _report_port(t, (captor,) if t.blind else t.everyone, port, is_mined=is_mined)


def _close_ports(t: Table, field: Minefield) -> None:
    is_mined = field.level >= CLOSES_PORTS
    ports = _ports_on(t, t.enemy(field.side), field.name)
    for port in (port for port in ports if port.mined != is_mined):
        t.change(port, mined=is_mined)
        _report_port(t, markers.onlookers(t, port), port, is_mined=is_mined)
    for port in _ports_on(t, field.side, field.name):
        mine_prize.run(t, port.id)
    if not ports and not t.blind and field.level == CLOSES_PORTS:
        t.announce(f"{t.side_name(t.enemy(field.side))}'s ports on {field.name} are mined.", "17.7.2", "board")


def _level_form(view: View, chosen: Values) -> Fields:
    return [text("zone", "Sea zone"), number("level", "Level of your mines", 0, MAX_LEVEL)]


@action(
    "set-mine-level",
    "Set a mine level",
    group="Corrections",
    rules=["17.7"],
    form=_level_form,
    verb="Save",
    help="For a scenario's starting mines, a card or a slip. It scores no victory points.",
)
def set_mine_level(t: Table, zone: str, level: int) -> None:
    field = t.change(minefield(t, t.side, zone), level=level, laid=level)
    text = f"{t.side_name(t.side)} sets its mines in {field.name} to level {level}."
    t.tell(markers.onlookers(t, field), text, "17.7", "notice")
    _close_ports(t, field)


@display("mines", "Mine levels", when=lambda view: bool(view.all(Minefield)))
def mines_display(view: View) -> list[Panel]:
    fields = sorted(view.all(Minefield), key=lambda field: (natural(field.name), field.side))
    rows = [(field.name, view.side_name(field.side), field.level) for field in fields]
    return [Panel("Mines", ("Sea zone", "Laid by", "Level"), rows, f"From level {CLOSES_PORTS} enemy ports close.")]
