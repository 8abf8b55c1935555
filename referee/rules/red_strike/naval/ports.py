"""Whether a hex has a working port [8.4]. A port may be painted on the map, entered as an installation, or neither."""

from referee.engine.map import terrain
from referee.engine.state.world import World
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.naval import mines
from referee.rules.red_strike.politics.escalation import Ruin
from referee.rules.red_strike.politics.objectives import Holding, is_hostile, is_lost
from referee.rules.strike.counters.units import where


def _port_in(world: World, hex: str) -> Unit | None:
    return next(iter(world.select(Unit).having(lambda unit: unit.is_port).by_hex().get(hex, ())), None)


def is_destroyed(world: World, side: str, hex: str) -> bool:
    """As far as `side` can know [30.24]."""
    port = _port_in(world, hex)
    is_wrecked = port and port.lost and (port.side == side or not port.damage_hidden(world))
    return bool(is_wrecked or (hex and any(ruin.hex == hex for ruin in world.all(Ruin))))


def _is_closed_by_mines(world: World, side: str, zone: str) -> bool:
    """In a blind game the enemy's level is a secret."""
    return not world.blind and mines.minefield(world, world.enemy(side), zone).level >= mines.CLOSES_PORTS


def closure(world: World, side: str, hex: str) -> str:
    """What has made a port there inoperative for `side`, if the app knows of anything."""
    port = _port_in(world, hex)
    captor = next((each.side for each in world.all(Holding) if each.what == "port" and hex and each.hex == hex), "")
    if is_destroyed(world, side, hex):
        return f"the port in {hex} is destroyed."
    if is_lost(world, side, hex) or is_hostile(world, side, hex) or (captor or (port.side if port else side)) != side:
        return f"the enemy holds the port in {hex}."
    is_mined_zone = _is_closed_by_mines(world, side, terrain.zone(world, hex))
    is_mined_prize = any(each.hex == hex for each in world.all(mines.MinedPrize, side))
    if is_mined_zone or is_mined_prize or (port and port.side == side and port.mined):
        return f"the port in {hex} is mined."
    return ""


def is_port(world: World, hex: str) -> bool:
    """Whether the app knows of one there."""
    return bool(_port_in(world, hex)) or "port" in (terrain.features(world, hex) or ())


def port_problem(world: World, side: str, hex: str) -> str:
    """Why `side` has no working port there. Nothing if it has one, or if the app cannot tell."""
    if terrain.features(world, hex) and not is_port(world, hex) and not is_destroyed(world, side, hex):
        return f"{hex} has no port."
    return closure(world, side, hex)


def mined_berth(world: World, ship: Unit) -> str:
    """Where neither the map nor a port's counter gives the sea zone, the ship's own does [17.7.2]."""
    berth = where(world, ship)
    port = _port_in(world, berth) if berth else None
    zone = (mines.zone_of(world, port) if port else "") or mines.zone_of(world, ship)
    return f"{zone} is mined." if _is_closed_by_mines(world, ship.side, zone) else ""
