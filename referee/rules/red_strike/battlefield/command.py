"""The chain of command: which HQs can reach a unit, and what they give it [2.2, 15.1.2, 15.1.3].

An answer of None means that the app cannot tell, since a hex, a size or a symbol has not been entered.
"""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from referee.engine.map import terrain, tracing
from referee.engine.map.painting import Painting
from referee.engine.selection import Selection
from referee.engine.state.world import World
from referee.engine.words import natural, slug
from referee.rules.red_strike.battlefield import control, land, weather
from referee.rules.red_strike.battlefield.schedule import Reinforcement
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit, in_play

RANKS = {
    "nato": {"army": (8, 6), "corps": (4, 3), "division": (2, 1)},
    "wp": {"front": (8, 6), "army": (4, 3), "corps": (2, 1)},
}
"""Command range, and Reserve capacity in RE."""
LONGEST_RANGE = 8
SILENCED_AT = 3
"""The hit after which an HQ gives no support."""


def troops(world: World, side: str | None = None) -> Selection[Unit]:
    return in_play(world, side).having(lambda unit: unit.type == "ground")


def troops_in(world: World, hex: str, side: str | None = None) -> list[Unit]:
    return sorted(troops(world, side).by_hex().get(hex, ()), key=lambda unit: natural(unit.name))


def seen_in(world: World, hex: str, side: str) -> list[Unit]:
    return [unit for unit in troops_in(world, hex, side) if not unit.is_hidden(world)]


def regiments(units: Iterable[Unit]) -> Fraction:
    return sum((unit.regiments for unit in units), Fraction())


def some(answers: Iterable[bool | None]) -> bool | None:
    """`any`, for answers that may be unknown."""
    found = set(answers)
    if True in found:
        return True
    return None if None in found else False


def every(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    if False in found:
        return False
    return None if None in found else True


def headquarters(world: World, side: str) -> list[Unit]:
    """Destroyed ones too, since the chain of command runs through them."""
    return list(world.select(Unit, side).having(lambda unit: unit.role == "hq"))


def hierarchy(world: World, side: str) -> list[Unit]:
    """With the HQs that have yet to arrive, which like destroyed ones are links that reach nobody [2.2]."""
    hqs = headquarters(world, side)
    for each in world.select(Reinforcement, side).having(lambda each: each.row.get("role") == "hq"):
        links = {name: each.row.get(name, "") for name in ("formation", "superior", "size")}
        hqs.append(Unit(id=each.id, side=side, lost=True, **links))
    return hqs


def chain(hqs: Sequence[Unit], unit: Unit) -> list[Unit]:
    """Those of `hqs` above a unit, lowest first. An independent unit or an installation may use any of them."""
    if not unit.formation:
        return list(hqs)
    found: list[Unit] = []
    name = slug(unit.formation)
    passed = {""}
    while name not in passed and (level := [hq for hq in hqs if slug(hq.formation) == name]):
        found += level
        passed.add(name)
        name = slug(level[0].superior)
    return found


def own_chain(hqs: Sequence[Unit], unit: Unit) -> list[Unit]:
    """For Reserve mode and deliberate formations: an independent unit borrows only support and supply [2.2].

    An HQ whose formation has not been entered may be anybody's.
    """
    return [hq for hq in chain(hqs, unit) if unit.formation or not hq.formation]


def command_range(world: World, hq: Unit, *, before_weather: bool = False) -> int | None:
    rank = RANKS[hq.side].get(hq.size)
    return rank and (halved(rank[0]) if weather.bad(world) and not before_weather else rank[0])


def _is_land(painted: Painting, here: str, there: str) -> bool:
    return not land.is_closed(painted, there)


def in_command(world: World, hq: Unit, reach: int) -> Collection[str]:
    """The hexes in a range that keeps out of those that the HQ's side knows the enemy to hold [15.1.3]."""
    around = tracing.around(terrain.painted(world), world.grid(hq.hex), _is_land)
    return tracing.spread([hq.hex], around, control.HeldBy(control.Front(world, hq.side), world.enemy(hq.side)), reach)


def reaches(world: World, hq: Unit, unit: Unit, *, before_weather: bool = False) -> bool | None:
    if hq.lost or hq.id == unit.id:
        return not hq.lost
    reach = command_range(world, hq, before_weather=before_weather)
    distance = world.distance(hq.hex, unit.hex)
    if distance is None:
        return None
    if reach:
        return distance <= reach and (not control.is_known(world) or unit.hex in in_command(world, hq, reach))
    # With no size entered, only the shortest and the longest range are certain.
    if distance <= 1:
        return True
    if distance > LONGEST_RANGE:
        return False
    return None


def _has(unit: Unit, symbol: str) -> bool | None:
    return symbol in unit.support if unit.support else None


def under_one_hq(world: World, units: Sequence[Unit]) -> bool | None:
    """Whether a stack may take a deliberate formation [15.3]."""
    hqs = hierarchy(world, units[0].side)
    if not all(chain(hqs, unit) for unit in units):
        return None if len({slug(unit.formation) for unit in units} - {""}) <= 1 else False
    chains = [own_chain(hqs, unit) for unit in units]
    shared = [hq for hq in chains[0] if all(hq in each for each in chains)]
    return some(every(reaches(world, hq, unit) for unit in units) for hq in shared)


def _is_working(hq: Unit) -> bool:
    return hq.supply != "out" and hq.hits < SILENCED_AT


def supporters(world: World, unit: Unit, symbol: str) -> list[Unit]:
    """The working HQs of its chain that are known to have a symbol, wherever they are."""
    return [hq for hq in chain(hierarchy(world, unit.side), unit) if _is_working(hq) and symbol in hq.support]


def supported(world: World, units: Sequence[Unit], symbol: str) -> bool | None:
    """Whether any of these has the support: from a unit in its hex, or from a working HQ of its chain in range."""
    side = units[0].side
    # An HQ among them is where they are, which on a move is not where it will end.
    given = {unit.id: unit for unit in units}
    hqs = [given.get(hq.id, hq) for hq in hierarchy(world, side)]
    present = [*units, *(each for hex in {unit.hex for unit in units} for each in troops_in(world, hex, side))]
    answers = [_has(unit, symbol) for unit in present if unit.role == "support"]
    for unit in units:
        above = chain(hqs, unit)
        working = filter(_is_working, above)
        answers += [every((reaches(world, hq, unit), _has(hq, symbol))) for hq in working] if above else [None]
    return some(answers)
