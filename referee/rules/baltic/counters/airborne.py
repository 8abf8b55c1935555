"""Flights and missile flights, as far as the naval rules need them. Their counters stay on the board."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count as counting

from referee.engine.catalogue import face
from referee.engine.forms.fields import number
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, TABLE, Card, Contact, Id, Thing
from referee.engine.words import natural, titled
from referee.rules.arms import AIR_FORCE
from referee.rules.baltic.counters.geography import OBSTACLES
from referee.rules.baltic.counters.ships import FIXED, TaskForce, ships_of

ALTITUDES = ("deck", "low", "medium", "high", "very-high")
TASKS = {"naval-strike": "Naval Strike", "maritime-patrol": "Maritime Patrol", "sead": "SEAD", "recon": "Recon"}
TASKS |= {"other": "Other"}
UNARMED = ("maritime-patrol", "recon")
LEGS = {"inbound": "Inbound", "released": "Past Release", "rejoined": "Rejoined"}
TURNS_TO_REJOIN = 5
EVASIONS = {"bvr-avoid": "BVR Avoid", "sam-avoid": "SAM Avoid", "maneuver": "Maneuver"}
ASMS = ("Kormoran", "Sea Eagle", "Harpoon", "RB-04E", "AS-4", "AS-6")
SSMS = ("Harpoon", "Exocet", "Penguin", "RB-08", "RBS-15", "P-15U", "P-15M", "3M44", "P-120", "3M80")
MAX_AIRCRAFT = 8
_AIRCRAFT = {"range": (0, MAX_AIRCRAFT)}
HORIZON = 8
"""How far a flight on the Deck and a ship see each other [10.25, 22.11, 35.72]."""
_ON_THE_COUNTER = ("label", "hex", "altitude", "over_land", "detected", "identified")


@dataclass(frozen=True, kw_only=True)
class Airborne(Thing):
    label: str = ""
    """Its neutral name, given when its counter comes onto the map."""
    model: str = ""
    number: int = field(default=0, metadata={"range": (1, MAX_AIRCRAFT)})
    hex: str = ""
    altitude: str = "low"
    speed: int = field(default=0, metadata={"range": (1, 15)})
    """A manned flight's is that of its last bomb run."""
    over_land: bool = False
    detected: bool = False
    identified: bool = False
    sighted: bool = field(default=False, metadata=FIXED)
    """Identified unknown to its owner, by a task force that for all the owner knows is a dummy or sinking."""
    gone: bool = False

    @property
    def place(self) -> str:
        """As in "in 3414 at Low"."""
        height = f"at {titled(self.altitude)}"
        return f"in {self.hex} {height}" if self.hex else height

    @property
    def attacking(self) -> Id:
        """The task force on which it is making a bomb run."""
        return NONE

    def held_with(self, world: World) -> Iterable[Id]:
        """A run holds its target. Until then, missiles' target is a secret that a hold would betray."""
        force = world.find(TaskForce, self.attacking)
        return [force.id, *(ship.id for ship in ships_of(world, force))] if force else ()

    @property
    def makeup(self) -> str:
        return f"{self.number} × {self.model or 'aircraft'}" if self.number else ""

    def board_marks(self, view: View) -> tuple[str, ...]:
        return tuple(filter(None, (self.makeup, *super().board_marks(view))))

    @property
    def sighting(self) -> str:
        if self.identified:
            return "identified"
        return "detected" if self.detected else "undetected"

    @property
    def badges(self) -> tuple[str, ...]:
        return ("identified in secret" if self.sighted and not self.identified else self.sighting,)

    def known_to(self, viewer: str, *also: str) -> Thing | None:
        """All of it for its owner, and for others what the board shows and their ships have seen."""
        if viewer == self.side:
            return self.changed({"sighted": False}) if self.sighted else self
        if not self.label or self.gone:
            return None
        seen: tuple[str, ...] = ()
        if self.identified:
            seen = ("model", "number")
        elif self.sighted and viewer != TABLE:
            seen = ("model", "number", "sighted")
        return self.showing(*_ON_THE_COUNTER, *also, *seen).changed({"name": self.label})


@dataclass(frozen=True, kw_only=True)
class Flight(Airborne):
    kind = "flight"

    uncounted: bool = field(default=False, metadata=FIXED)
    """Its order of battle gave no number of aircraft, so `number` is only the least that it has."""
    task: str = ""
    asm: str = ""
    asms: int = field(default=0, metadata={"label": "ASMs", "range": (0, 32)})
    """ASMs still carried."""
    waypoints: tuple[str, ...] = ()
    leg: str = "inbound"
    emptied: int = 0
    """The turn in which its last air-to-surface ordnance went."""
    extra_fuel: int = 0
    disordered: bool = False
    aborted: bool = False
    evasion: str = ""
    damaged: int = field(default=0, metadata=_AIRCRAFT)
    crippled: int = field(default=0, metadata=_AIRCRAFT)
    lost: int = field(default=0, metadata=FIXED)
    """Aircraft shot down, whose crews will be landing."""
    asm_target: Id = NONE
    run_on: Id = NONE
    stand_off: int = field(default=0, metadata=FIXED)
    """How near its bomb run comes to the target, in hexes."""
    moved: int = field(default=0, metadata=FIXED)
    """The last turn in which it was updated or made a bomb run."""
    came_from: str = field(default="", metadata=FIXED)
    """Its hex before that update, which is all that the app knows of its heading."""
    counter_art: str = field(default="", metadata=FIXED)
    """Its owner's alone: the picture may show more than a level of detection does."""

    @property
    def art(self) -> str:
        return face(self.counter_art)

    def answers_to(self, world: World) -> Iterable[str]:
        return self.id, AIR_FORCE

    @property
    def attacking(self) -> Id:
        return self.run_on

    @property
    def can_attack(self) -> bool:
        return self.task not in UNARMED and not (self.aborted or self.emptied or self.gone)

    @property
    def rejoin_by(self) -> int:
        """The last turn in which it reaches its Rejoin Point with no penalty, if it is on its way there [8.345]."""
        if self.task != "naval-strike" or not self.emptied:
            return 0
        if self.leg == "rejoined" or self.gone:
            return 0
        return self.emptied + TURNS_TO_REJOIN

    @property
    def makeup(self) -> str:
        return self.model if self.uncounted else super().makeup

    @property
    def troubles(self) -> list[str]:
        """What breaks a data link or a relay [17.83, 35.94]."""
        states = {"Disordered": self.disordered, "Aborted": self.aborted, "out of play": self.gone}
        found = [name for name, holds in states.items() if holds]
        if self.evasion:
            found.append(EVASIONS[self.evasion])
        return found

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self.known_to(viewer, "disordered", "evasion", "run_on", "stand_off", "speed")

    def card(self, view: View) -> Card:
        ordnance = ""
        if self.emptied:
            ordnance = "ordnance gone"
        elif self.asm:
            ordnance = f"{self.asms} × {self.asm}"
        rows = {
            "Aircraft": self.makeup,
            "Damaged": self.damaged,
            "Crippled": self.crippled,
            "Hex": self.hex,
            "Altitude": titled(self.altitude),
            "Task": TASKS.get(self.task, ""),
            "Ingress, Release, Rejoin, Egress": ", ".join(self.waypoints),
            "Flight path": LEGS.get(self.leg) if self.task == "naval-strike" and not self.rejoin_by else "",
            "Load": ordnance,
            "Rejoin by": self.rejoin_by and f"turn {self.rejoin_by}",
            "Extra fuel points": self.extra_fuel,
        }
        hurt = (f"{n} {state}" for state, n in (("Damaged", self.damaged), ("Crippled", self.crippled)) if n)
        title = self.name if self.label in ("", self.name) else f"{self.name} ({self.label})"
        return Card(
            title,
            " · ".join(filter(None, (f"{self.makeup} {self.place}".strip(), TASKS.get(self.task), ordnance, *hurt))),
            "Flights that have left" if self.gone else "Flights",
            (*self.badges, *self.troubles),
            tuple((label, str(value)) for label, value in rows.items() if value),
        )

    def contact(self, view: View) -> Contact | None:
        if self.gone:
            return None
        own = view.owns(self)
        name, hits = (self.name, self.damaged + self.crippled) if own else (self.model or None, None)
        return Contact(name, self.hex or None, hits, self.detected, self.label or None, "air")


@dataclass(frozen=True, kw_only=True)
class Missiles(Airborne):
    """One to four ASMs or SSMs, with their line of the missile table as it was read at launch."""

    kind = "missiles"

    target: Id = NONE
    launcher: Id = NONE
    """The flight that tracks the target for ASMs."""
    relay: Id = NONE
    relay_range: int = 0
    launched: int = 0
    due: int = field(default=0, metadata=FIXED)
    """The turn in which they reach their target, flying straight."""
    plotted: int = field(default=0, metadata=FIXED)
    """The last turn in which their hex was given after launch."""
    flown: int = field(default=0, metadata=FIXED)
    """The hexes that they are known to have flown in that turn."""
    heading: int | None = None
    turns: int = 0
    poor_link: bool = False
    small: bool = False
    ew: str = ""
    damage: int = 0
    profile: str = ""
    run_altitude: str = ""
    """Where the table gives one with the profile."""
    on_run: bool = field(default=False, metadata=FIXED)
    aimed: tuple[Id, ...] = ()
    """Once the bomb run has begun, each missile's ship."""

    @property
    def attacking(self) -> Id:
        return self.target if self.on_run or self.aimed else NONE

    def reach_in(self, turn: int) -> int:
        """The hexes that they may still fly in this turn [17.82]."""
        if turn <= self.launched:
            return 0
        return max(0, self.speed - self.flown) if self.plotted == turn else self.speed

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        return "Urban, Rough or Mountain" if self.altitude == "deck" and terrain & OBSTACLES else ""

    def answers_to(self, world: World) -> Iterable[str]:
        launcher = world.lookup(self.launcher)
        return launcher.answers_to(world) if launcher else ()

    def disclose(self, viewer: str, world: World) -> Thing | None:
        run = ("model", "number", "target", "on_run", "aimed", "small") if self.attacking else ()
        return self.known_to(viewer, "heading", "poor_link", "relay", "speed", *run)

    def card(self, view: View) -> Card:
        target = view.find(TaskForce, self.target)
        relay = view.find(Flight, self.relay)
        rows = {
            "Missiles": self.makeup,
            "Hex": self.hex,
            "Altitude": titled(self.altitude),
            "Heading": "" if self.heading is None else f"{self.heading}°",
            "Speed": self.speed,
            "Target": target.located if target else "",
            "Earliest impact": self.due and f"turn {self.due}",
            "Turns made": self.turns,
            "Data relay": relay.label if relay else "",
        }
        bound = ""
        if target:
            bound = f" · bound for {target.name}"
            if self.due:
                bound += f", due in turn {self.due}"
        detail = f"{self.makeup} {self.place}{bound}".strip()
        badges = (*self.badges, *(["Poor Data Link"] if self.poor_link else []))
        return Card(self.name, detail, "Missiles", badges, tuple((k, str(v)) for k, v in rows.items() if v))

    def contact(self, view: View) -> Contact | None:
        return Contact(self.model or None, self.hex or None, None, self.detected, self.label, "missiles")


def flying(world: World, side: str) -> list[Flight]:
    return [flight for flight in world.all(Flight, side) if not flight.gone]


def own_flights(view: View, *tasks: str) -> list[Flight]:
    """Those with one of `tasks` first."""
    return sorted((each for each in view.mine(Flight) if not each.gone), key=lambda flight: flight.task not in tasks)


def incoming(world: World, side: str) -> list[Airborne]:
    """The enemy's counters in the air."""
    enemy = world.enemy(side)
    found = [*world.all(Missiles, enemy), *flying(world, enemy)]
    return sorted((each for each in found if each.label), key=lambda each: natural(each.label))


def range_to(world: World, force: TaskForce, counter: Airborne) -> int | None:
    """Hexes apart, if that is known. A bomb run shows where a counter is, even one that has no hex."""
    attacked = world.find(TaskForce, counter.attacking)
    stand_off = counter.stand_off if isinstance(counter, Flight) else 0
    if not attacked:
        return world.distance(force.hex, counter.hex)
    apart = 0 if attacked.id == force.id else world.distance(force.hex, attacked.hex)
    # From any other task force, a run that stands off is at least this far.
    return None if apart is None else abs(apart - stand_off)


def free_label(world: World, side: str, noun: str) -> str:
    taken = {each.label for each in (*world.all(Flight, side), *world.all(Missiles, side))}
    return next(label for n in counting(1) if (label := f"{world.side_name(side)} {noun} {n}") not in taken)


def put_on_map(t: Table, flight: Flight) -> Flight:
    """The flight, with its counter in the enemy's view from now on."""
    if flight.label:
        return t.fresh(flight)
    flight = t.change(flight, label=free_label(t, flight.side, "flight"))
    t.tell(flight.side, f"The enemy knows {flight.name} as {flight.label}.", style="working")
    return flight


def name_to_owner(t: Table, target: Airborne | None) -> None:
    """The enemy picks a flight by its label. Its owner is told which that is, and so has it held meanwhile."""
    if isinstance(target, Flight):
        t.tell(target.side, f"{target.label} is {target.name}.", style="working")


def ensure_counted(t: Table, flight: Flight) -> Flight:
    """The flight, once its owner has said how many aircraft it has."""
    if not (flight := t.fresh(flight)).uncounted:
        return flight
    aircraft = number("number", "Aircraft", flight.number, MAX_AIRCRAFT)
    answer = t.ask(flight.side, f"How many aircraft has {flight.name}?", aircraft)
    return t.change(flight, **answer, uncounted=False)
