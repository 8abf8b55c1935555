"""Finding units: in play, in a hex, at a base, or known to the enemy."""

from collections.abc import Iterable, Mapping, Sequence

from referee.engine.state.world import World
from referee.engine.words import listed, natural
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike.counters.forces import Forces

_FORCES = Forces(Unit)
in_play = _FORCES.in_play
own = _FORCES.own
enemies = _FORCES.enemies
ships = _FORCES.ships
stack = _FORCES.stack
strikers = _FORCES.strikers


def alive(world: World, ids: Iterable[str]) -> list[Unit]:
    return [unit for unit in world.remaining(Unit, ids) if not unit.lost]


def ground_in(world: World, hex: str, side: str | None = None) -> list[Unit]:
    return [unit for unit in in_play(world, side).having(lambda unit: unit.is_ground) if unit.hex == hex] if hex else []


def stacks(world: World, side: str) -> Mapping[str, Sequence[Unit]]:
    """A side's ground units by hex, without going through them all."""
    return in_play(world, side).having(lambda unit: unit.is_ground and not unit.is_false).by_hex()


def based_at(world: World, base: Unit) -> list[Unit]:
    found = (unit for unit in world.referring(Unit, base, "base") if unit.is_air and not unit.lost)
    return sorted(found, key=lambda unit: (natural(unit.name), unit.id))


def cargo_of(world: World, transport: Unit) -> list[Unit]:
    found = (unit for unit in world.referring(Unit, transport, "base") if unit.aboard and not unit.lost)
    return sorted(found, key=lambda unit: (natural(unit.name), unit.id))


def is_under_way(world: World, flight: Marker) -> bool:
    """Whether its mission has yet to conclude."""
    return any(unit.task not in ("done", "escort") and not unit.aborted for unit in stack(world, flight))


def sighted(world: World, units: Iterable[Unit]) -> list[Unit]:
    """Those that their enemy knows of, so that a rule check may rest on them."""
    return [unit for unit in units if not unit.is_hidden(world)]


def hearers(world: World, units: Iterable[Unit]) -> tuple[str, ...]:
    """Who may be told what these units of one side do."""
    hidden = [unit for unit in units if not unit.is_public(world) and (world.blind or not unit.detected)]
    return (hidden[0].side,) if hidden else world.everyone


def names(units: Iterable[Unit]) -> str:
    return listed(unit.name for unit in units)
