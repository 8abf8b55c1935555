"""Air and naval attacks for the table view. Units are named and placed only as far as every side knows them."""

from collections.abc import Sequence

from referee.engine.play.table import Table
from referee.engine.state.results import Party, Result
from referee.engine.state.world import World
from referee.engine.things import TABLE
from referee.engine.words import count, listed
from referee.rules.strike.counters.units import Marker, Unit


def _seen(world: World, unit: Unit) -> Unit | None:
    seen = (world.find(Unit, unit.id) or unit).disclose(TABLE, world)
    return seen if isinstance(seen, Unit) else None


def seen_at(world: World, unit: Unit) -> str:
    if not (seen := _seen(world, unit)):
        return ""
    if marker := world.find(Marker, seen.marker):
        shown = marker.disclose(TABLE, world)
        return shown.hex if isinstance(shown, Marker) else ""
    base = world.find(Unit, seen.base)
    return seen_at(world, base) if base else seen.hex


def scored(hits: int) -> str:
    return count(hits, "hit") if hits else "No hits"


def party(world: World, side: str, units: Sequence[Unit], loss: str = "") -> Party:
    names = (seen.name for unit in units if (seen := _seen(world, unit)) and seen.name)
    return Party(side, listed(dict.fromkeys(names)), loss=loss)


def show_attack(
    t: Table, title: str, firers: Sequence[Unit], targets: Sequence[Unit], outcome: str, hex: str = ""
) -> None:
    """`hex` is for an attack that has no unit as its target."""
    side = firers[0].side
    parties = party(t, side, firers), party(t, t.enemy(side), targets)
    t.show_result(Result(title, parties, outcome=outcome, hex=seen_at(t, targets[0]) if targets else hex))


def show_air_combat(t: Table, ours: Sequence[Unit], theirs: Sequence[Unit], taken: int, dealt: int) -> None:
    parties = party(t, ours[0].side, ours, count(taken, "hit")), party(t, theirs[0].side, theirs, count(dealt, "hit"))
    t.show_result(Result("Air combat", parties, hex=seen_at(t, theirs[0])))
