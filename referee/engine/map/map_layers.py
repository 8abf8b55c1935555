"""How things appear on a seat's map. Everything here is worked out from a view alone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import Literal

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Game
from referee.engine.map import terrain
from referee.engine.map.painting import Painting
from referee.engine.map.tracing import Ways
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.engine.words import natural, slug

Style = Literal["counter", "undetected", "ghost", "token", "note", "listed"]
"""A `ghost` is a last-known position, a `token` a small marker; what is only `listed` shows when its hex is tapped."""
MAX_TURNS = 60


@dataclass(frozen=True)
class Mark:
    thing: Thing
    hex: str
    """Empty for a unit that has yet to be set up."""
    side: str
    """Whose colour it has."""
    style: Style = "counter"
    symbol: str = "unknown"
    """One of those in templates/map/symbols.html."""
    top: str = ""
    value: str = ""
    hits: int = 0
    rank: int = 0
    """The lowest lies on top of its stack."""
    holder: Thing | None = None
    """What it moves with, whose actions are offered with its own."""
    course: Sequence[str] = ()
    """Hexes that it has yet to enter."""
    set_up_area: str = ""


@dataclass(frozen=True)
class Place:
    """One that the rulebook names. It is only drawn: the rules go by the painted map."""

    hex: str
    name: str
    ground: str = ""
    source_of: str = ""
    """The side whose supply source it is."""


@dataclass(frozen=True)
class Reach:
    label: str
    hex: str
    range: int
    side: str


@dataclass(frozen=True)
class Course:
    """A path before it is committed."""

    hexes: Sequence[str]
    text: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Moves:
    """Where some units could move now, by what their side knows."""

    ways: Ways = field(default_factory=Ways)
    """Its costs are in MP."""
    left: float | None = None
    """The MP that they have, if that is known."""
    note: str = ""
    """Why they cannot move, or what the app lacks to tell how far."""
    action: str = ""
    fields: Callable[[str], Values] = lambda hex: {}
    """The values with which `action` moves them to a hex."""
    cut_off: Callable[[], Collection[str]] = tuple
    """The hexes in which they would be out of supply. It is costlier than the rest."""
    formation: str = ""
    """The name of one that has other stacks which could step with them."""
    together: Values = field(default_factory=dict)
    """What is added to the `fields` for that."""


@dataclass(frozen=True)
class Approach:
    """A way to attack a tapped enemy or search a hex. Those of one `heading` stand together, the likeliest first."""

    heading: str
    title: str
    action: str
    values: Values
    note: str = ""
    """Its odds and its cost."""
    is_complete: bool = False
    """One tap takes the action. Otherwise its form opens, with these values."""


@dataclass(frozen=True)
class SupplyLine:
    """A unit's supply by what its side knows: its line, or else the pocket in which every line ends."""

    text: str
    hexes: Sequence[str] = ()
    pocket: Collection[str] = ()


@dataclass(frozen=True)
class Layer:
    """What a title draws. A thing whose kind no layer claims is drawn as a token, if it has a `hex` and is listed."""

    id: str
    kinds: tuple[str, ...] = ()
    mark: Callable[[View, Thing], Mark | None] = lambda view, thing: None
    """For a thing of one of its `kinds`."""
    reaches: Callable[[View, Thing], Iterable[Reach]] = lambda view, thing: ()
    """Shown when the thing is tapped."""
    patrols: Callable[[View], Iterable[Reach]] = lambda view: ()
    """Always shown."""
    plot: Callable[[View, Thing, str], Course | None] = lambda view, thing, path: None
    moves: Callable[[View, Sequence[Thing]], Moves | None] = lambda view, things: None
    """For the viewer's own things in one hex; None if they are not of a kind that moves so."""
    move_actions: tuple[str, ...] = ()
    """Those that the map offers to undo."""
    unmoved: Callable[[View], Iterable[Thing]] = lambda view: ()
    """The viewer's own things that `moves` would let move now."""
    approaches: Callable[[View, Thing], Iterable[Approach]] = lambda view, enemy: ()
    """Only what could be done now."""
    searches: Callable[[View, str], Iterable[Approach]] = lambda view, hex: ()
    """The same for looking at a hex in which no counter is known."""
    supply_line: Callable[[View, Thing], SupplyLine | None] = lambda view, thing: None
    control: Callable[[View], Mapping[str, str]] = lambda view: {}
    """The side that holds each hex, as far as the viewer knows."""
    places: Callable[[View], Iterable[Place]] = lambda view: ()
    sheets: Mapping[str, str] = field(default_factory=dict)
    """The title's name for each of its maps."""


@cache
def layers(game: Game) -> list[Layer]:
    return game.hooks_of(Layer)


def marks(view: View) -> list[Mark]:
    """In the order of a stack, top first."""
    return view.once(marks, lambda: _marks(view))


def _token(view: View, thing: Thing) -> Mark | None:
    hex = getattr(thing, "hex", "")
    card = thing.card(view)
    is_in_play = hex and card.group not in ("", "Eliminated")
    return Mark(thing, hex, thing.side, "token", "marker", value=card.title[:1], rank=9) if is_in_play else None


@cache
def _drawers(game: Game) -> dict[str, Callable[[View, Thing], Mark | None]]:
    tokens = (kind for kind, cls in game.kinds.items() if cls.card is not Thing.card and hasattr(cls, "hex"))
    claimed = {kind: layer.mark for layer in layers(game) for kind in layer.kinds}
    return {**dict.fromkeys(tokens, _token), **claimed}


def mark_of(view: View, thing: Thing) -> Mark | None:
    draw = _drawers(view.game).get(thing.kind)
    return draw(view, thing) if draw else None


def _marks(view: View) -> list[Mark]:
    things = (thing for kind in _drawers(view.game) for thing in view.all(view.game.kinds[kind]))
    found = filter(None, (mark_of(view, thing) for thing in things))
    return sorted(found, key=lambda m: (m.rank, m.side != view.viewer, natural(m.thing.name), m.thing.id))


def reaches(view: View, things: Iterable[Thing]) -> list[Reach]:
    drawn = layers(view.game)
    found = (reach for thing in things for layer in drawn for reach in layer.reaches(view, thing))
    return list(dict.fromkeys(reach for reach in found if reach.hex))


def moves(view: View, things: Sequence[Thing]) -> Moves | None:
    is_own = bool(things) and all(map(view.owns, things))
    return next(filter(None, (layer.moves(view, things) for layer in layers(view.game) if is_own)), None)


def move_actions(game: Game) -> set[str]:
    return {id for layer in layers(game) for id in layer.move_actions}


def unmoved(view: View) -> set[str]:
    drawn = layers(view.game) if view.is_side else ()
    return view.once(unmoved, lambda: {thing.id for layer in drawn for thing in layer.unmoved(view)})


def approaches(view: View, enemy: Thing) -> list[Approach]:
    is_enemy = view.is_side and enemy.side == view.enemy(view.viewer)
    return [each for layer in layers(view.game) if is_enemy for each in layer.approaches(view, enemy)]


def searches(view: View, hex: str) -> list[Approach]:
    return [each for layer in layers(view.game) if view.is_side for each in layer.searches(view, hex)]


def supply_line(view: View, thing: Thing) -> SupplyLine | None:
    return next(filter(None, (layer.supply_line(view, thing) for layer in layers(view.game) if view.owns(thing))), None)


def control(view: View) -> Mapping[str, str]:
    return next(filter(None, (layer.control(view) for layer in layers(view.game))), {})


def with_places(view: View) -> Painting:
    """The map as it is drawn: what is painted, over the places that the rulebook names."""
    painted = terrain.painted(view)
    places = [
        each for layer in layers(view.game) for each in layer.places(view) if painted.holds(each.hex) is not False
    ]
    if not places:
        return painted
    grounds = {each.hex: frozenset(("land", each.ground)) for each in places if each.ground}
    printed = {
        "name": {each.hex: each.name for each in places},
        "supply": {each.hex: slug(each.source_of) for each in places if each.source_of},
    }
    labels = {kind: printed.get(kind, {}) | own for kind, own in painted.labels.items()}
    return replace(painted, features=grounds | painted.features, labels=labels, memo={})


def plot(view: View, thing: Thing, start: str, path: str) -> Course:
    """The title's preview of a path; failing that, straight lines between its turning points."""
    try:
        if len(path.split()) > MAX_TURNS:
            raise Refusal(f"A path may have up to {MAX_TURNS} turning points.")
        for layer in layers(view.game):
            if course := layer.plot(view, thing, path):
                return course
        points = [*filter(None, [start]), *map(hexes.parse_hex, path.split())]
        run = [hex for a, b in pairwise(points) for hex in hexes.line(a, b, view.grid(a))[1:]]
    except Refusal as refusal:
        return Course((), problem=str(refusal))
    outside = next((hex for hex in run if terrain.on_map(view, hex) is False), None)
    return Course(run, problem=f"{outside} is off the map." if outside else "")
