"""Ships in and out of port, and their missile stocks [Naval Unit Modes; Naval Unit Supply]."""

from collections.abc import Sequence
from functools import partial

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, flag, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.selection import ground_in, in_play, ships, sighted, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.naval.naval_movement import MISSILES, MODES
from referee.rules.gulf_strike.territory import alliances, zones
from referee.rules.gulf_strike.territory.occupation import put_to_sea
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

RELOAD, STOCK_HITS = 2, 3


def dock(t: Table, ship: Unit) -> None:
    """It is detected there, unless Optional Detection is in use."""
    is_unseen = bool(t.option("lose_ships"))
    marker = t.find(Marker, ship.marker)
    if not is_unseen:
        markers.leave(t, ship)
    elif not marker or len(stack(t, marker)) > 1:
        markers.new_marker(t, [ship], "Naval", where(t, ship))
    docked_in = clock.turn(t) if in_phase(t, "end") else 0
    t.change(ship, mode="in-port", unseen_in_port=is_unseen, docked_in=docked_in)


@step("close-port", rules=["Hits"])
def close_port(t: Table, unit: Id) -> None:
    port = t.get(Unit, unit)
    for ship in list(in_play(t, port.side).having(lambda each: each.in_port)) if port.type == "port" else ():
        if where(t, ship) == port.hex != "":
            chores.give(
                t,
                markers.knowers(t, ship),
                f"Take the In Port marker off {ship.name}.",
                "Hits",
                news=f"{ship.name} is no longer in port.",
            )
            put_to_sea(t, ship)


def _known_ports(world: World, side: str) -> list[Unit]:
    ports = world.select(Unit).having(lambda unit: unit.type == "port")
    return [port for port in ports if port.side == side or not port.is_hidden(world)]


def _port_problem(world: World, side: str, units: Sequence[Unit], hex: str) -> str:
    """The app doubts a port only where it knows better."""
    listed = [port for port in _known_ports(world, side) if port.hex == hex]
    is_barred = (
        any(port.lost or port.side != side for port in listed) if listed else geography.is_landlocked(world, hex)
    )
    closed = alliances.closed_to(world, units, hex)
    troops = sighted(world, ground_in(world, hex, world.enemy(side)))
    is_barred |= bool(troops) and not geography.is_strategic(hex)
    is_barred = is_barred or geography.is_sea(world, hex) or bool(closed)
    return f"{hex} has no friendly port. {closed}".strip() if hex and is_barred else ""


def require_port(t: Table, units: Sequence[Unit], hex: str) -> None:
    problem = _port_problem(t, t.side, units, hex)
    t.require(not problem, problem, MODES)


def _why_not_docking(view: View, ship: Unit) -> str:
    return "" if ship.in_port or not _port_problem(view, ship.side, [ship], where(view, ship)) else "Not at a port"


def _may_dock_or_sail(view: View) -> bool:
    return in_phase(view, "end") and bool(ships(view).where(lambda ship: not _why_not_docking(view, ship)))


def _port_form(view: View, chosen: Values) -> Fields:
    docked = [ship.id for ship in ships(view) if ship.in_port]
    aside = partial(_why_not_docking, view)
    return [pick_many("units", "In Port", ships(view), high=9999, aside=aside, optional=True, default=docked)]


@action(
    "assign-naval-modes",
    "Dock or sail ships",
    group="Naval",
    rules=[MODES],
    form=_port_form,
    when=lambda view: bool(ships(view)),
    now=_may_dock_or_sail,
    verb="Save",
    help="Every other ship is Underway. A ship In Port is detected, and stays so when it sails.",
)
def assign_naval_modes(t: Table, units: Sequence[Id]) -> None:
    changing = [ship for ship in in_play(t, t.side) if ship.is_naval and ship.in_port != (ship.id in units)]
    docking = [ship for ship in changing if not ship.in_port]
    for ship in docking:
        require_port(t, [ship], where(t, ship))
    harbors = sorted(hex for hex in {where(t, ship) for ship in docking} if not geography.is_strategic(hex))
    held = [hex for hex in harbors if zones.find_hidden(t, t.side, hex, rule=MODES)]
    for ship in changing:
        if ship.in_port:
            is_hasty = ship.docked_in == ship.reloaded_in == clock.turn(t)
            t.require(not is_hasty, f"{ship.name} has docked to replenish, and sails in the next End Stage.", MODES)
            put_to_sea(t, ship)
        elif where(t, ship) in held:
            t.tell(t.side, f"The enemy holds {where(t, ship)}, so {ship.name} stays Underway.", MODES, "result")
            continue
        else:
            dock(t, ship)
        now = t.fresh(ship)
        news = f"{ship.name} is {'in port' if now.in_port else 'no longer in port'}."
        chores.give(
            t,
            markers.knowers(t, now if now.in_port else ship),
            f"{'Put an In Port marker on' if now.in_port else 'Take the In Port marker off'} {ship.name}.",
            MODES,
            news=news,
        )
    if not changing:
        t.say("No ship changes mode.", MODES)


def _may_be_in(world: World, ship: Unit) -> list[Unit]:
    """Its side's ports that it could be in, if the app lacks their hex or its own."""
    hex = where(world, ship)
    ports = _known_ports(world, ship.side)
    if hex and any(port.hex == hex for port in ports):
        return []
    return [port for port in ports if port.side == ship.side and not (port.lost or (hex and port.hex))]


def _port_of(t: Table, ship: Unit, named: Id | None) -> Unit:
    """One that the app lacks is added. If the ship is undetected in it, the enemy is not shown the port either."""
    if port := next((each for each in _may_be_in(t, ship) if each.id == named), None):
        return port
    hex = where(t, ship)
    ports = _known_ports(t, t.side)
    known = [port for port in ports if port.hex == hex != ""]
    if port := next((each for each in known if each.side == t.side), None):
        return port
    if known:
        raise Refusal(f"{known[0].name} is the enemy's.", MISSILES)
    name = f"Port {hex or len(ports) + 1}"
    return t.add(
        Unit(side=t.side, name=name, type="port", nation=ship.nation, hex=hex, unseen_in_port=ship.unseen_in_port)
    )


def _reload_form(view: View, chosen: Values) -> Fields:
    spent = [ship for ship in ships(view) if ship.fired and ship.in_port and ship.reloaded_in != clock.turn(view)]
    ports = list({port.id: port for ship in spent for port in _may_be_in(view, ship)}.values())
    likeliest = ports[0] if ports and not all(where(view, ship) for ship in spent) else None
    return [
        pick_many("units", "Ships In Port", spent, default=[ship.id for ship in spent] or None),
        *([pick("port", "In the port of", ports, optional=True, default=likeliest)] if ports else []),
        *([flag("unlisted", "Or in a port that the app lacks")] if likeliest else []),
        number("most", "Fires for each, at most", 1, RELOAD, default=RELOAD, more=True),
    ]


@action(
    "reload",
    "Replenish missiles",
    group="Naval",
    rules=[MISSILES],
    form=_reload_form,
    now=always,
    undo="free",
    verb="Replenish",
)
def reload(t: Table, units: Sequence[Id], most: int = RELOAD, port: Id | None = None, unlisted: bool = False) -> None:
    named = shared = None if unlisted else port
    for ship in t.each(Unit, units):
        harbor = _port_of(t, ship, named if where(t, ship) else shared)
        if not where(t, ship):
            shared = harbor.id  # Ships with no hex that replenish together are in one port.
        _replenish(t, ship, harbor, most)


def _replenish(t: Table, ship: Unit, port: Unit, most: int) -> None:
    stock = 0 if port.hits >= STOCK_HITS or port.lost else port.fires - port.fired
    is_ours = not ship.nation or port.stock[0] in ("", ship.nation)
    t.require(is_ours, f"{port.name} is not a port of {ship.nation}.", MISSILES)
    t.require(stock, f"{port.name} has no missiles.", MISSILES)
    fires = min(most, ship.fired, stock or RELOAD)
    t.change(port, fired=min(port.fires, port.fired + fires))
    t.change(ship, fired=ship.fired - fires, reloaded_in=clock.turn(t))
    t.tell(markers.knowers(t, ship), f"{ship.name} takes on {count(fires, 'fire')} at {port.name}.", MISSILES, "board")
