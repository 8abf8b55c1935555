"""Task forces and their ships, and what the enemy knows of them at each level of detection [35.2, 35.7]."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from referee.engine.catalogue import face
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Card, Contact, Id, Thing
from referee.engine.words import count, listed
from referee.rules.arms import NAVY
from referee.rules.baltic.counters.sam_data import ALTITUDE_LETTERS, SamData
from referee.rules.baltic.counters.systems import System, read_systems

UNDETECTED, DETECTED, RADAR, VISUAL = range(4)
LEVELS = ("undetected", "detected", "radar identified", "visually identified")
SIZES = ("large", "medium", "small")
SHIP_TYPES = ("CG", "CL", "DDG", "DD", "FFG", "FF", "FFL", "PCM", "ML", "MS", "LST", "MV")
MAX_SHIPS = 5
MAX_CLAIM = 99
"""A dummy may claim any number of ships [35.72]."""
_SAM_FIELDS = ("sam_shots", "sam_loal", "sam_acquisition", "sam_attack", "sam_minimum", "sam_long")
_SAM_MODIFIERS = {altitude: f"sam_{altitude.replace('-', '_')}" for altitude in ALTITUDE_LETTERS}
CLASS_FIELDS = (
    *("nations", "limit", "size", "target_class", "ew", "ewr", "sam", *_SAM_FIELDS, *_SAM_MODIFIERS.values()),
    *("aaa", "helo", "ssm", "ssm_stock", "capabilities", "notes"),
)
"""Its line of the Naval Data Chart, which an enemy who knows its class can read too."""
FIXED = {"fixed": True}
"""Metadata of a field that others rest on, so that the umpire's desk leaves it alone."""
_MARKERS = {
    "radar_on": "Radar On",
    "shutdown": "Radar Shutdown",
    "aaa_active": "AAA active",
    "aaa_fired": "Radar AAA Fired",
    "jammed": "Spot Jamming",
    "in_port": "in port",
}


def status_of(dp: int, limit: int) -> str:
    """[35.82]"""
    if dp >= limit:
        return "sinking"
    if dp > limit // 2:
        return "crippled"
    if dp:
        return "damaged"
    return "undamaged"


@dataclass(frozen=True, kw_only=True)
class TaskForce(Thing):
    kind = "task-force"

    hex: str = ""
    count: int = field(default=0, metadata=FIXED)
    """Its ships, or the number that a dummy claims."""
    dummy: bool = field(default=False, metadata=FIXED)
    level: int = field(default=UNDETECTED, metadata={"label": "Detection level", "range": (UNDETECTED, VISUAL)})
    deployed: bool = field(default=False, metadata=FIXED)
    removed: bool = False
    in_port: bool = False
    radar_on: bool = False
    shutdown: bool = False
    aaa_active: bool = field(default=False, metadata={"label": "AAA active"})
    aaa_fired: bool = field(default=False, metadata={"label": "Radar AAA Fired"})
    jammed: bool = False
    radar_turn: int = field(default=0, metadata=FIXED)
    """When it was radar identified."""
    attacked: bool = False
    """It is a raid target, and needs BDA [24.4]."""
    photographed: bool = False
    assessed: bool = False

    @property
    def number(self) -> int:
        """On its owner's copy."""
        return int(self.name.removeprefix("TF "))

    @property
    def called(self) -> str:
        """Its name in public: a "?" counter shows no number."""
        return self.name if self.level or self.removed else self.located

    @property
    def with_side(self) -> str:
        """For a line that does not show whose it is, since each side may have a task force of this number."""
        return f"{self.side.upper()} {self.called}"

    @property
    def located(self) -> str:
        """With its hex, since each side may have a task force of this number."""
        return f"{self.name if self.level or self.removed else 'TF ?'} in {self.hex}"

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        if self.in_port:
            return "a Sea hex" if "sea" in terrain else ""  # [35.81]
        return "a Land hex" if "land" in terrain else ""  # [31.25]

    def answers_to(self, world: World) -> Iterable[str]:
        return self.id, NAVY

    def in_rough_sea(self, world: World) -> bool:
        """Rough Sea does not reach a port [22.7]."""
        return bool(world.option("rough_sea")) and not self.in_port

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if viewer == self.side:
            return self
        if not self.deployed or self.removed:
            return None
        seen = self.showing("hex", "level", "deployed", "radar_turn", "attacked", "photographed", "assessed", *_MARKERS)
        return seen.changed({"name": self.called, "count": self.count if self.level else 0})

    def card(self, view: View) -> Card:
        contents = contents_of(view, self)
        badges = (LEVELS[self.level], *(label for name, label in _MARKERS.items() if getattr(self, name)))
        ships = [(ship.name, " · ".join((ship.summary, *ship.badges))) for ship in ships_of(view, self)]
        rows = [("Hex", self.hex), *([] if ships and len(ships) == self.count else [("Contents", contents)]), *ships]
        if self.attacked:
            rows += [("BDA", "successful" if self.photographed else "none yet")]
        group = "Eliminated" if self.removed else "Task forces"
        return Card(self.name, f"{self.hex} · {contents}" if self.count else contents, group, badges, tuple(rows))

    def contact(self, view: View) -> Contact | None:
        """The counter stands for its ships until they are known."""
        if self.removed or len(ships_of(view, self)) == self.count > 0:
            return None
        name = self.name if self.level or view.owns(self) else None
        return Contact(name, self.hex, None, self.level > UNDETECTED, self.called, "dummy" if self.dummy else "force")


@dataclass(frozen=True, kw_only=True)
class Ship(Thing):
    """A naval unit and its line of the log. A shore battery is one with a hex of its own [35.9]."""

    kind = "ship"

    type: str = ""
    model: str = ""
    force: Id = NONE
    slot: int = field(default=0, metadata=FIXED)
    """Its number in the task force, largest first."""
    assigned: int | None = field(default=None, metadata=FIXED)
    """The number of the task force that the scenario puts it in, for its owner to place."""
    spare: bool = field(default=False, metadata=FIXED)
    """The scenario leaves it to its owner whether it takes part."""
    hex: str = ""
    limit: int | None = field(default=None, metadata={"label": "DP limit", "range": (1, 99)})
    size: str = ""
    target_class: str = ""
    nations: str = ""
    ew: str = ""
    ewr: str = ""
    sam: str = ""
    sam_shots: int | None = field(default=None, metadata=FIXED)
    sam_loal: str = ""
    sam_acquisition: int | None = field(default=None, metadata=FIXED)
    sam_attack: int | None = field(default=None, metadata=FIXED)
    sam_minimum: int | None = field(default=None, metadata=FIXED)
    sam_long: str = ""
    sam_deck: str = ""
    sam_low: str = ""
    sam_medium: str = ""
    sam_high: str = ""
    sam_very_high: str = ""
    aaa: str = ""
    helo: bool = False
    ssm: str = ""
    ssm_stock: int | None = field(default=None, metadata={"label": "SSMs carried", "range": (0, 99)})
    capabilities: str = ""
    notes: str = ""
    dp: int = field(default=0, metadata={"label": "DP", "range": (0, 999)})
    starting_dp: int = field(default=0, metadata={"label": "DP at the start", "range": (0, 999)})
    """The part of `dp` that was not done in play, and so scores nothing."""
    ignored: int = field(default=0, metadata=FIXED)
    """DP dealt to it while sinking."""
    out: tuple[str, ...] = ()
    depleted: tuple[str, ...] = ()
    spent: dict[str, int] = field(default_factory=dict)
    """Missiles launched, by system."""
    fired: dict[str, int] = field(default_factory=dict)
    """Shots this turn, by system."""
    markers: dict[str, str] = field(default_factory=dict)
    """Each SAM's acquisition marker."""
    ssm_target: Id = NONE
    reported: str = ""
    """In the enemy's copy after BDA: its status, which could not be worked out without the limit."""
    reported_out: tuple[str, ...] = ()
    counter_art: str = field(default="", metadata=FIXED)
    """Its owner's alone: the picture may show more than a level of detection does."""

    @property
    def art(self) -> str:
        return face(self.counter_art)

    def answers_to(self, world: World) -> Iterable[str]:
        """A task force has one log, and so one commander."""
        return self.force or self.id, NAVY

    @property
    def sam_data(self) -> SamData:
        modifiers = {altitude: getattr(self, name) for altitude, name in _SAM_MODIFIERS.items()}
        return SamData(**{name.removeprefix("sam_"): getattr(self, name) for name in _SAM_FIELDS}, modifiers=modifiers)

    @property
    def systems(self) -> list[System]:
        return read_systems(self.ewr, self.sam, self.sam_data, self.aaa, self.ssm, self.ssm_stock)

    @property
    def status(self) -> str:
        return status_of(self.dp, self.limit) if self.limit else self.reported

    @property
    def was_hit(self) -> bool:
        return bool(self.out) or self.dp > self.starting_dp

    @property
    def sinking(self) -> bool:
        return self.status == "sinking"

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        return "a Sea hex" if self.type == "battery" and "sea" in terrain else ""

    def undamaged(self, *kinds: str) -> list[System]:
        usable = [] if self.sinking else self.systems
        return [each for each in usable if each.key not in self.out and (not kinds or each.kind in kinds)]

    def left(self, system: System) -> int | None:
        return None if system.stock is None else system.stock - self.spent.get(system.key, 0)

    def state_of(self, system: System) -> str:
        left = self.left(system)
        notes = {
            "damaged": system.key in self.out,
            "depleted": system.key in self.depleted,
            "out of action": self.sinking and system.key not in self.out,
            "fired": system.kind == "radar-aaa" and system.key in self.fired,
            f"{left} of {system.stock} left": left is not None,
            f"{self.spent.get(system.key)} launched": left is None and system.key in self.spent,
            f"marker {self.markers.get(system.key)}": system.key in self.markers,
        }
        return ", ".join(note for note, holds in notes.items() if holds) or "ready"

    @property
    def class_name(self) -> str:
        """Type and class, as in "Koln FF"."""
        if self.type.upper() in SHIP_TYPES:
            return f"{self.model} {self.type.upper()}".strip()
        return self.model or ("ship" if self.type == "surface" else self.type)

    @property
    def damage(self) -> str:
        return f"{self.dp}/{self.limit} DP" if self.limit else f"{self.dp} DP"

    @property
    def summary(self) -> str:
        return " · ".join(filter(None, (self.class_name, self.size, self.damage)))

    @property
    def badges(self) -> tuple[str, ...]:
        out = self.reported_out or tuple(each.title for each in self.systems if each.key in self.out)
        return (*({self.status} - {"", "undamaged"}), *(f"{title} out" for title in out))

    def label(self, world: World) -> str:
        """What the enemy calls it."""
        return f"{world.get(TaskForce, self.force).called} ship {self.slot}"

    def with_side(self, world: World) -> str:
        return f"{self.side.upper()} {self.label(world)}"

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if viewer == self.side:
            return self
        force = world.find(TaskForce, self.force)
        if not force or not force.deployed:
            return None
        is_identified = force.level >= RADAR  # [35.73]
        is_assessed = force.assessed and self.was_hit  # [35.82]
        if not (is_identified or is_assessed):
            return None
        seen = self.showing("force", "slot", "starting_dp").changed({"name": self.label(world), "dp": self.dp})
        if force.level >= RADAR:
            seen = seen.changed({"size": self.size})
        if force.level == VISUAL:
            seen = seen.changed({name: getattr(self, name) for name in ("type", "model", *CLASS_FIELDS)})
        if force.assessed:
            out = (each for each in self.systems if each.key in self.out)
            names = [each.title if force.level == VISUAL else each.sub_target.upper() for each in out]
            seen = seen.changed({"reported": self.status, "reported_out": names})
        return seen

    def card(self, view: View) -> Card:
        force = view.find(TaskForce, self.force)
        own = view.owns(self)
        known = {
            "Task force": f"{force.name}, ship {self.slot}" if force else "",
            "Hex": force.hex if force else self.hex,
            "Class": self.class_name,
            "Size": self.size,
            "Damage": self.damage,
            "DP at the start": str(self.starting_dp or ""),
        }
        rows = [*(row for row in known.items() if row[1]), *self.ratings(), *self.system_rows(own)]
        if data := str(self.sam_data):
            rows.append(("SAM data", data))
        if self.type == "battery":
            group = "Shore batteries"
        elif force:
            group = f"{force.name}'s ships"
        else:
            group = "Unassigned ships"
        return Card(self.name, self.summary, group, self.badges, tuple(rows))

    def ratings(self) -> list[tuple[str, str]]:
        known = {
            "Nation": self.nations,
            "Target Class": self.target_class,
            "EW": self.ew,
            "Helo": "yes" if self.helo else "",
            "Capabilities": self.capabilities,
            "Notes": self.notes,
        }
        return [(label, value) for label, value in known.items() if value]

    def system_rows(self, own: bool) -> list[tuple[str, str]]:
        """Each system and its state. The enemy has the class's list from the chart, but not their state."""
        if own:
            return [(each.title, self.state_of(each)) for each in self.systems]
        unknown = "not damaged" if self.reported else "state unknown"
        return [(each.title, "damaged" if each.title in self.reported_out else unknown) for each in self.systems]

    def kept_with(self, view: View) -> Thing | None:
        return view.find(TaskForce, self.force)

    def contact(self, view: View) -> Contact | None:
        force = view.find(TaskForce, self.force)
        return Contact(
            self.name if view.owns(self) else self.class_name or None,
            force.hex if force else self.hex or None,
            self.dp,
            bool(force and force.level),
            self.label(view) if force else None,
            self.type or None,
        )


def ships_of(world: World, force: TaskForce) -> list[Ship]:
    return sorted(world.referring(Ship, force, "force"), key=lambda ship: ship.slot)


def unassigned(world: World, side: str) -> list[Ship]:
    """Ships that are in no task force, and so not in play."""
    return [ship for ship in world.all(Ship, side) if not ship.force and ship.type != "battery"]


def afloat(world: World, side: str) -> list[TaskForce]:
    """A side's counters, dummies too, in an order that says nothing."""
    return sorted((force for force in world.all(TaskForce, side) if not force.removed), key=lambda force: force.hex)


def enemy_forces(view: View) -> list[TaskForce]:
    """The most identified first."""
    return sorted(afloat(view, view.enemy(view.viewer)), key=lambda force: -force.level)


def mounts(world: World, force: TaskForce, *kinds: str) -> list[tuple[Ship, System]]:
    """The undamaged systems of these kinds in a task force."""
    return [(ship, system) for ship in ships_of(world, force) for system in ship.undamaged(*kinds)]


def has_radar(world: World, force: TaskForce) -> bool:
    return any(system.radiates for _, system in mounts(world, force))


def may_have(world: World, force: TaskForce, test: Callable[[System], bool]) -> bool:
    """Whether it could have such a system working, for all that the enemy knows."""
    systems = (each for ship in ships_of(world, force) if not ship.sinking for each in ship.systems)
    return force.level < VISUAL or any(map(test, systems))


def who_knows_classes(world: World, force: TaskForce) -> tuple[str, ...]:
    """Who may see working that rests on the task force's classes."""
    return world.everyone if force.level == VISUAL else (force.side,)


def tally(names: list[str]) -> str:
    return listed(f"{n} {name}" for name, n in Counter(names).items())


def contents_of(world: World, force: TaskForce) -> str:
    """What a world knows to be in a task force."""
    ships = ships_of(world, force)
    if force.dummy:
        return f"dummy, claims {count(force.count, 'ship')}"
    names = [ship.class_name or ship.size for ship in ships]
    if len(names) == force.count > 0 and all(names) and set(names) != {"ship"}:
        return tally(names)
    return count(force.count, "ship") if force.count else "contents unknown"
