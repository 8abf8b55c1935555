"""Ships and their ports: modes, reloading, harm to ships in port, and the naval log [8.4, 17.2, 17.3.1.2]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import Link, Panel, action, always, display, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules import chores
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits
from referee.rules.red_strike.counters.berths import docked_at, maybe_in, ships_in
from referee.rules.red_strike.counters.units import Unit, in_play, ships
from referee.rules.red_strike.detection.sensors import pass_coastal_city
from referee.rules.red_strike.naval import convoys
from referee.rules.red_strike.naval.activations import has_moved, mp_left
from referee.rules.red_strike.naval.ports import closure, is_destroyed, mined_berth, port_problem
from referee.rules.red_strike.politics import escalation
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import scouting


def put_to_sea(t: Table, ship: Unit, *, detected: bool = False) -> None:
    marker = markers.new_marker(t, [t.change(ship, mode="at-sea", detected=detected, docked_in=0)], "Naval", ship.hex)
    t.announce(f"{ship.name} leaves port.", "17.2.1")
    chores.give(
        t,
        markers.onlookers(t, marker),
        f"Cover {ship.name} as {marker.name}.",
        news=f"{ship.name} is now under the marker {marker.name}.",
    )
    t.then(pass_coastal_city, marker=marker.id)
    t.then(scouting.look_around, marker=marker.id)


def _why_not_dock(world: World, ship: Unit) -> str:
    return port_problem(world, ship.side, where(world, ship)) or mined_berth(world, ship)


def _may_dock(world: World, ship: Unit) -> bool:
    return ship.in_port or not _why_not_dock(world, ship)


def _port_form(view: View, chosen: Values) -> Fields:
    fleet = ships(view).having(lambda ship: ship.role != "transport").by(lambda ship: not _may_dock(view, ship))
    docked = [ship.id for ship in fleet.having(lambda ship: ship.in_port)]

    def why_not(ship: Unit) -> str:
        return "" if _may_dock(view, ship) else "Not at a port"

    return [pick_many("units", "In port", fleet, aside=why_not, high=9999, optional=True, default=docked)]


@action(
    "assign-naval-modes",
    "Say which ships are in port",
    group="Naval",
    rules=["7.1.2", "17.2"],
    form=_port_form,
    when=lambda view: bool(ships(view)),
    now=lambda view: bool(ships(view).where(lambda ship: _may_dock(view, ship))),
    verb="Assign",
    help="A ship in port is detected. One that leaves is undetected.",
)
def assign_naval_modes(t: Table, units: Sequence[Id]) -> None:
    for ship in sorted(in_play(t, t.side), key=lambda ship: natural(ship.name)):
        if not ship.is_naval or ship.in_port == (ship.id in units):
            continue
        if ship.in_port:
            # It has one mode a turn [17.2], so a change of mind shakes off nobody.
            put_to_sea(t, ship, detected=ship.detected and ship.docked_in == t.one(Turn).number)
            continue
        problem = _why_not_dock(t, ship)
        t.require(not problem, f"{ship.name} cannot be in port: {problem}", "17.2.2")
        markers.leave(t, ship)
        t.change(ship, mode="in-port", docked_in=t.one(Turn).number)
        t.announce(f"{ship.name} is in port.", "17.2.2")


@step("leave-closed-ports", rules=["17.2.2"])
def leave_closed_ports(t: Table) -> None:
    """Modes carry over, but only a working port can keep a ship."""
    for ship in list(in_play(t).having(lambda unit: unit.in_port)):
        if reason := closure(t, ship.side, ship.hex) or mined_berth(t, ship):
            t.tell(ship.side, f"{ship.name} cannot stay in port: {reason}", "17.2.2", "notice")
            put_to_sea(t, ship)


def _reload_form(view: View, chosen: Values) -> Fields:
    spent = {ship.id: f"{ship.fired} SP" for ship in ships(view).having(lambda ship: ship.fired and ship.in_port)}
    return [pick_many("units", "Ships in port", spent, default=tuple(spent))]


@action(
    "reload",
    "Reload missiles",
    group="Naval",
    rules=["17.3.1.2"],
    form=_reload_form,
    now=always,
    undo="free",
    verb="Reload",
)
def reload(t: Table, units: Sequence[Id]) -> None:
    for ship in t.each(Unit, units):
        t.require(
            not is_destroyed(t, t.side, ship.hex), f"The port in {ship.hex} is destroyed.", "17.3.1.2", public=True
        )
        ledger.spend(t, t.side, ship.fired, f"missiles for {ship.name}", "17.3.1.2")
        t.change(ship, fired=0)
        t.announce(f"{ship.name} reloads.", "17.3.1.2")


@step("hit-ships-in-port", rules=["8.4"])
def hit_ships_in_port(t: Table, unit: Id, hits: int) -> None:
    """Each hit on a port is also one on a ship in it, of its owner's choice."""
    port = t.find(Unit, unit)
    if not port or not port.is_port:
        return
    if port.damage_hidden(t) and maybe_in(t, port):
        # The pause would tell of a hit, though no ship may be there to show it [30.24].
        t.privately(port.side, hit_docked_ships, port=unit, hits=hits)
    else:
        hit_docked_ships.run(t, unit, hits)


@step("hit-docked-ships", rules=["8.4"])
def hit_docked_ships(t: Table, port: Id, hits: int, units: Sequence[Id] = ()) -> None:
    """`units` are those that an earlier hit found there."""
    found = t.remaining(Unit, units) if units else ships_in(t, t.get(Unit, port))
    if not (docked := [ship for ship in found if not ship.lost]):
        return
    now = 1 if len(docked) > 1 else hits  # They need not be spread evenly.
    for id, taken in spread(t, [docked], now, hits_left, "8.4").items():
        take_hits(t, t.get(Unit, id), taken)
    if hits > now:
        t.then(hit_docked_ships, port=port, hits=hits - now, units=[ship.id for ship in docked])


def _overrun(t: Table, side: str, hex: str) -> None:
    for ship in docked_at(t, side, hex):
        if ship.is_convoy:
            t.announce(f"{ship.name} is caught in port.", "17.8", "result")
            escalation.destroy(t, ship)
        else:
            put_to_sea(t, ship)


@step("ships-flee-troops", rules=["17.2.2", "17.8"])
def ships_flee_troops(t: Table, units: Sequence[Id], hex: str) -> None:
    _overrun(t, t.enemy(t.get(Unit, units[0]).side), hex)


@step("ships-flee-capture", rules=["17.2.2", "17.8"])
def ships_flee_capture(t: Table, unit: Id) -> None:
    port = t.get(Unit, unit)
    _overrun(t, port.side, where(t, port))


def _move_left(view: View, ship: Unit) -> str:
    if ship.in_port:
        return "in port"
    if has_moved(view, ship):
        return "moved"
    left = mp_left(view, ship)
    return "ready" if left is None else f"{left} MP"


def _log_row(view: View, ship: Unit) -> tuple[Link | str, ...]:
    place = ship.place_text(view)
    return (
        Link(ship.name, ship.id),
        f"{place}, detected" if ship.detected else place,
        _move_left(view, ship),
        f"{ship.hits}/{ship.limit or '?'}",
        f"{ship.shots - ship.fired}/{ship.shots}" if ship.has("as") or ship.missile else "–",
    )


@display("naval-log", "Naval log", when=lambda view: bool(ships(view)))
def naval_log(view: View) -> list[Panel]:
    rows = [_log_row(view, ship) for ship in ships(view)]
    return [Panel("Ships and submarines", ("Unit", "Where", "Move", "Hits", "Shots"), rows), *convoys.panels(view)]
