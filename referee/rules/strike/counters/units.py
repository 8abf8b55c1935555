"""Units, and the markers under which air and naval units move."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

from referee.engine.catalogue import face
from referee.engine.forms.fields import Field
from referee.engine.game import Game
from referee.engine.hexes import is_lettered
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import NONE, UMPIRE, Card, Contact, Id, Thing
from referee.engine.words import count, natural, titled
from referee.rules.arms import AIR_FORCE, GROUND_FORCES, NAVY

TYPES = {
    "air": "Aircraft",
    "helicopter": "Helicopter",
    "mpa": "Maritime patrol",
    "ewda": "EWDA",
    "surface": "Surface ship",
    "submarine": "Submarine",
    "ground": "Ground unit",
}
"""To which each title adds its installations."""
AIR_TYPES = ("air", "helicopter", "mpa")
NAVAL_TYPES = ("surface", "submarine")
RATINGS = {"aa": "aa", "as": "as_", "b": "b", "ss": "ss", "ecm": "ecm"}
"""Each rating as printed, and its field."""
Column = tuple[Field, tuple[str, ...]]
"""A value printed on counters, and the types of unit that have it."""
_DERIVED = {"fixed": True}
"""Kept in step by the rules, so the umpire changes it by revealing, hiding or moving, and not by hand."""
GROUPS = {
    "air": "Aircraft",
    "helicopter": "Aircraft",
    "mpa": "Aircraft",
    "ewda": "Aircraft",
    "surface": "Ships",
    "submarine": "Submarines",
    "ground": "Ground units",
}
ARMS = {
    **dict.fromkeys((*AIR_TYPES, "ewda", "base", "adn"), AIR_FORCE),
    **dict.fromkeys((*NAVAL_TYPES, "port"), NAVY),
}


def _spotted(detected: bool, viewer: str, world: World) -> bool:
    # In a blind game even the table must not learn of a contact: its owner can see that screen.
    return detected and not (world.blind and viewer not in world.sides)


@dataclass(frozen=True, kw_only=True)
class Marker(Thing):
    """One undetected marker on the board and the stack under it. Its name is a neutral label, such as "Air C"."""

    kind = "marker"

    domain: str = "air"
    hex: str = ""
    covered: bool = field(default=True, metadata=_DERIVED)
    """Something under it is still undetected."""
    seen: bool = field(default=False, metadata=_DERIVED)
    """Something under it is detected."""
    mission: str = ""
    target: str = ""
    base: Id = NONE
    detected_in: str = ""
    stamp: int = field(default=0, metadata=_DERIVED)
    """The highest is the one that moved last."""
    course: tuple[str, ...] = ()
    """In a blind game, the hexes of its path that it has yet to enter."""
    spent: int = 0
    """MP spent along paths in this game turn."""
    ordered: bool = field(default=False, metadata=_DERIVED)
    """Standing orders sent it up, and so bound its chase."""
    alias: str = ""
    """What the enemy calls it since losing track of it, so that a contact found again is a new one."""
    is_false: bool = field(default=False, metadata=_DERIVED)

    @property
    def contact_name(self) -> str:
        return self.alias or self.name

    trail: tuple[str, ...] = field(default=(), metadata=_DERIVED)
    """At one board, the hexes that its owner has given for its move, in which the enemy may still react."""
    sighted_in: str = field(default="", metadata=_DERIVED)
    """The hex that the enemy last named for it, since its owner moved it."""

    @property
    def is_stationed(self) -> bool:
        return self.mission in ("cap", "jam")

    def owned_name(self, world: World) -> str:
        """Both sides may have an Air A."""
        return f"{world.side_name(self.side)}'s {self.name}"

    def told_as(self, world: World) -> str:
        """For its onlookers. In a blind game that is its owner alone, who knows it better by its units."""
        names = ", ".join(unit.name for unit in under(world, self)) if world.blind else ""
        return f"{self.name} ({names})" if names else self.name

    def known_as(self, world: World, viewer: str) -> str:
        """In a blind game the enemy knows it by those of its units that it has detected."""
        if not world.blind or viewer != world.enemy(self.side):
            return self.told_as(world)
        names = ", ".join(unit.name for unit in under(world, self) if unit.detected)
        return f"{self.contact_name} ({names})" if names else self.contact_name

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if viewer == self.side:
            unknown = {"covered": True, "seen": False, "detected_in": "", "alias": ""}
            return None if self.is_false else self.changed(unknown) if world.blind else self
        if world.blind:
            shown = self.showing("domain", "hex", "seen", "mission").changed(
                {"name": self.contact_name, "covered": False}
            )
            return shown if _spotted(self.seen, viewer, world) else None
        # A CAP marker shows the base it came from; other missions show their type once detected.
        extras = ("mission", "base") if self.mission == "cap" else ("mission",) if self.seen else ()
        on_the_board = ("hex", "trail", "sighted_in", "detected_in")
        return self.showing("name", "domain", "covered", "seen", "stamp", *on_the_board, *extras)

    def held_with(self, world: World) -> Iterable[Id]:
        return [unit.id for unit in under(world, self)]

    def answers_to(self, world: World) -> Iterable[str]:
        return next((unit.answers_to(world) for unit in under(world, self)), ())

    def card(self, view: View) -> Card:
        known = ", ".join(unit.name for unit in under(view, self))
        unknown = "undetected" if self.covered and not view.owns(self) else ""
        mission = {"cap": "", "cas": "CAS"}.get(self.mission, titled(self.mission))
        detail = " · ".join(filter(None, (self.hex, mission, known, unknown)))
        states = {"false contact": self.is_false, "detected": self.seen}
        return Card(self.name, detail, "Markers on the board", tuple(badge for badge in states if states[badge]))

    def contact(self, view: View) -> Contact | None:
        is_mystery = self.covered and not view.owns(self)
        return Contact(None, self.hex or None, None, False, label=self.name) if is_mystery else None


@dataclass(frozen=True, kw_only=True)
class LastKnown(Thing):
    """Where a side last held an enemy unit that it has lost. It has that unit's name, and the side that lost it."""

    kind = "last-known"

    domain: str = "naval"
    hex: str = ""
    turn: int = 0

    def age(self, world: World) -> int:
        """Game turns since the track was lost."""
        return world.one(Turn).number - self.turn

    def card(self, view: View) -> Card:
        when = f"{count(self.age(view), 'turn')} ago" if self.age(view) else "this turn"
        return Card(self.name, f"Last known at {self.hex or 'an unknown hex'}, {when}", "Lost tracks")


@dataclass(frozen=True)
class Cover:
    """An option that hides units which the rules would always show, until they are found."""

    option: str
    hides: Callable[[World, "Unit"], bool]
    lapses: bool = False
    """A unit that was found hides again in the End Stage, unless an enemy is still next to it."""


@cache
def covers_of(game: Game) -> tuple[Cover, ...]:
    return tuple(game.hooks_of(Cover))


@dataclass(frozen=True, kw_only=True)
class Unit(Thing):
    """A counter. A rating of None is one that the counter does not have."""

    kind = "unit"
    grouped_by: ClassVar[tuple[str, ...]] = ("name", "type", "nation")
    INSPECTED: ClassVar[tuple[str, ...]] = (
        *("name", "type", "model", "nation", "role", "hex", "strength", "ma", "capacity", *RATINGS.values()),
        *("hits", "lost", "detected", "marker", "task", "aborted", "counter_art"),
    )
    """What the enemy may read once it is detected."""

    type: str = "ground"
    model: str = ""
    nation: str = ""
    role: str = ""
    hex: str = ""
    aa: int | None = None
    as_: int | None = None
    b: int | None = None
    ss: int | None = None
    ecm: int | None = None
    strength: int | None = None
    ma: int | None = None
    capacity: int | None = None
    hits: int = 0
    lost: bool = False
    mode: str = ""
    detected: bool = field(default=False, metadata=_DERIVED)
    marker: Id = NONE
    base: Id = NONE
    task: str = ""
    """Its part in the mission it is flying."""
    aborted: bool = False
    placed_in: str = ""
    """The hex in which it was put by hand, while it may not yet detect from there."""
    is_false: bool = field(default=False, metadata=_DERIVED)
    """The umpire has planted it."""
    overruled: bool = False
    """It set out by "Do it anyway", and waits like a unit that was put there, however far it moves."""
    former_names: tuple[str, ...] = ()
    """Latest first. The enemy's notes, and the rules that go by a printed name, still know it by them."""
    set_up_area: str = ""
    """Where its scenario lets it start: words, or a list of hexes."""
    counter_art: str = field(default="", metadata=_DERIVED)

    @property
    def art(self) -> str:
        return face(self.counter_art)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.former_names

    @property
    def is_air(self) -> bool:
        return self.type in AIR_TYPES

    @property
    def is_naval(self) -> bool:
        return self.type in NAVAL_TYPES

    @property
    def is_from_off_map(self) -> bool:
        """It flies in from a mapedge, so it is set up in no hex."""
        return False

    @property
    def in_port(self) -> bool:
        return self.is_naval and self.mode == "in-port"

    @property
    def is_submerged(self) -> bool:
        """A submarine in port counts as a surface unit."""
        return self.type == "submarine" and not self.in_port

    @property
    def always_detected(self) -> bool:
        return self.in_port or not (self.is_air or self.is_naval)

    @property
    def is_detected(self) -> bool:
        return self.detected or self.always_detected

    @property
    def is_on_map(self) -> bool:
        return not (self.lost or self.is_false)

    @property
    def is_watching(self) -> bool:
        """Aircraft on the ground and ships in port detect nothing."""
        return self.is_on_map and not (self.in_port or (self.is_air and not self.marker))

    @property
    def finds_neighbours(self) -> bool:
        """Whether it finds the hidden ground units that are next to it."""
        return self.type == "ground"

    @property
    def is_just_placed(self) -> bool:
        has_marched = self.type == "ground" and self.hex != self.placed_in
        return self.overruled or (bool(self.placed_in) and not has_marched)

    def likeness(self) -> tuple[object, ...]:
        """Units that are alike in this have the same detection ranges."""
        return self.side, self.type, self.role, self.model, self.nation, is_lettered(self.hex)

    def damage_hidden(self, world: World) -> bool:
        """Whether the enemy sees the unit but not its hits."""
        return False

    def found_with(self, world: World) -> list["Unit"]:
        """The units that are detected whenever it is."""
        return []

    def covers(self, world: World) -> list[Cover]:
        if self.type != "ground":
            return []
        return [cover for cover in covers_of(world.game) if world.option(cover.option) and cover.hides(world, self)]

    def is_hidden(self, world: World) -> bool:
        """Whether the enemy has yet to find it, options that hide ground units included."""
        return not self.detected and (not self.always_detected or bool(self.covers(world)))

    def is_public(self, world: World) -> bool:
        return self.always_detected and not self.covers(world)

    @property
    def limit(self) -> int | None:
        """The hits that eliminate it, if that is known."""
        return self.capacity

    @property
    def damage(self) -> int:
        """Its hits, less any beyond those that eliminated it."""
        return min(self.hits, self.limit or self.hits)

    def has(self, rating: str) -> bool:
        return getattr(self, RATINGS[rating]) is not None

    def rating(self, name: str) -> int:
        """A rating as it now stands: each hit lowers it by one."""
        return max(0, (getattr(self, RATINGS[name]) or 0) - self.hits)

    def inspected(self) -> tuple[str, ...]:
        """What the enemy may read. An aircraft's mode, base and sorties are not on its counter."""
        return self.INSPECTED if self.is_air else (*self.INSPECTED, "mode")

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if viewer == self.side and self.is_false:
            return None
        if viewer == self.side:
            return self.changed({"detected": False}) if world.blind and self.detected else self
        if _spotted(self.detected, viewer, world):
            return self.showing(*self.inspected())
        # A ship that enters port must not show on the table view that it had been detected.
        return (
            self.showing(*(name for name in self.inspected() if name != "detected")) if self.is_public(world) else None
        )

    def held_with(self, world: World) -> Iterable[Id]:
        return [self.marker]

    def answers_to(self, world: World) -> Iterator[str]:
        yield self.id
        if base := world.find(Unit, self.base):
            yield base.id
        yield from self.formations_above(world)
        # A carrier's aircraft go with the navy.
        yield ARMS.get(base.type if base and base.is_naval else self.type, GROUND_FORCES)
        if self.nation:
            yield self.nation

    def formations_above(self, world: World) -> Iterable[str]:
        """The lowest first."""
        return ()

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        if self.is_naval:
            return "land" if "land" in terrain and "coast" not in terrain else ""
        if self.is_air or self.type == "ewda" or self.role in ("oil-rig", "holding-box"):
            return ""
        return next((ground for ground in ("sea", "impassable") if ground in terrain), "")

    def kept_out_by(self, world: World, hex: str) -> Thing | None:
        if self.type != "ground":
            return None
        return world.once((_enemy_troops, self.side), lambda: _enemy_troops(world, self.side)).get(hex)

    def ratings_text(self) -> str:
        return " ".join(f"{name.upper()}\N{NO-BREAK SPACE}{self.rating(name)}" for name in RATINGS if self.has(name))

    def badges(self, view: View) -> tuple[str, ...]:
        if self.lost:
            return ("eliminated",)
        hidden = (
            not self.is_detected and (self.is_naval or bool(self.marker)) and (not view.blind or view.viewer == UMPIRE)
        )
        states = {
            "false contact": self.is_false,
            count(self.hits, "hit"): self.hits,
            "undetected": hidden,
            "detected": self.detected,
            "aborted": self.aborted,
            "not detecting yet": self.is_just_placed and self.is_watching,
            self.mode.replace("-", " "): self.mode not in ("", "at-sea", "frontline"),
        }
        return tuple(badge for badge, holds in states.items() if holds)

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        limit = f" of {self.limit}" if self.limit else ""
        rows = {
            "Type": " · ".join(filter(None, (self.model, self.role or self.type, self.nation))),
            "Where": self.place_text(view),
            "Sets up": self.set_up_area if view.one(Turn).number == 1 else "",
            "Ratings now": self.ratings_text(),
            "Hits": f"{self.hits}{limit}",
            "Movement": str(self.ma or ""),
        }
        return tuple((label, value) for label, value in rows.items() if value)

    @property
    def group(self) -> str:
        return GROUPS.get(self.type, "Installations")

    def place_text(self, view: World) -> str:
        holder = view.find(Marker, self.marker) or view.find(Unit, self.base)
        return " ".join(filter(None, (holder.name if holder else "", where(view, self))))

    def card(self, view: View) -> Card:
        model = "" if self.model in self.name else self.model
        detail = " · ".join(filter(None, (model, self.place_text(view), self.ratings_text())))
        group = "Eliminated" if self.lost else self.group
        return Card(self.name, detail, group, self.badges(view), self.rows(view))

    def headings(self, view: View) -> tuple[str, ...]:
        return ("Eliminated", self.group) if self.lost else (self.group, *self.belongs_to(view))

    def belongs_to(self, view: View) -> tuple[str, ...]:
        """Its marker or its base. Ships with neither go by their hex."""
        if holder := view.find(Marker, self.marker) or view.find(Unit, self.base):
            return (holder.name,)
        return (f"In {self.hex}",) if self.is_naval and self.hex else ()

    def kept_with(self, view: View) -> Thing | None:
        if marker := view.find(Marker, self.marker):
            return marker if self.is_hidden(view) else None
        return view.find(Unit, self.base)

    def contact(self, view: View) -> Contact | None:
        if self.lost:
            return None
        name = f"{self.name} (false)" if self.is_false else self.name
        return Contact(name, where(view, self) or None, self.hits, not self.is_hidden(view), type=self.type)


def _enemy_troops(world: World, side: str) -> dict[str, Unit]:
    """The first by name in each hex."""
    troops = world.select(Unit, but=side).having(lambda unit: unit.type == "ground" and unit.is_on_map)
    return {unit.hex: unit for unit in sorted(troops, key=lambda unit: natural(unit.name), reverse=True)}


def under(world: World, marker: Marker) -> list[Unit]:
    """By name, since the order in which they joined is their owner's secret."""
    return sorted(world.referring(Unit, marker, "marker"), key=lambda unit: (natural(unit.name), unit.id))


def where(world: World, unit: Unit) -> str:
    """The unit's hex, if the app has been told: its marker's, else its base's, else its own."""
    if marker := world.find(Marker, unit.marker):
        return marker.hex
    base = world.find(Unit, unit.base)
    return where(world, base) if base else unit.hex
