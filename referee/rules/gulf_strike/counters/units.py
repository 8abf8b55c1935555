"""A unit and a marker: their state, and what each seat is shown of it [Summary of Playing Pieces]."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.engine.catalogue import face
from referee.engine.hexes import is_lettered, neighbours
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import natural, titled
from referee.rules.gulf_strike.counters.pieces import BATTALIONS, CONTACT, FORMATIONS, IRAN, SUPPORT, US, USSR
from referee.rules.strike.counters import units as strike

_DECKS = {"cv": 9, "cvn": 9, "cvh": 3, "lha": 3}
_FIRES = {"bb": (US, 10), "cgn": (USSR, 10), "cv": (US, 5), "cvn": (US, 5), "cvh": (USSR, 5)}
_STOCKS = {"diego garcia": (US, 10), "@S22": (US, 10), "djibouti": ("France", 2), "socotra": (USSR, 4)}
_PUBLIC = (
    *("size", "quality", "reduced", "flipped", "formation", "reserve_capacity", "lift", "mines", "away", "aboard"),
    *("line", "depots", "source", "line_set_in", "moved_in", "fired", "parent", "broke_down_in"),
)

_NEAR = 4
"""In hexes. It only sorts lists, and is no rule."""


@dataclass(frozen=True, kw_only=True)
class Marker(strike.Marker):
    moved_in: int = 0
    out_of_turn: bool = field(default=False, metadata={"fixed": True})
    """That move was in the enemy's segment."""
    fired_on_in: str = ""
    """The last hex in which ground units or interceptors attacked it, with "?" after it or in its place if in doubt."""
    flak_in: str = ""
    """The hexes from which air defense has fired at it, with spaces between; "?" for one that is not known."""
    over_ussr: bool = False
    grid_hex: str = ""
    """The Strategic Hex that it was last in, for mines."""
    offered: str = field(default="", metadata={"fixed": True})
    """At one board, the enemy's answer when it was last asked to react to it."""
    intercepted: bool = field(default=False, metadata={"fixed": True})
    """The enemy has intercepted it on its present trail."""
    turned_back: tuple[Id, ...] = field(default=(), metadata={"fixed": True})
    """Its units that aborted in an earlier hex. They land with it, and until then are not with it."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        # The mission marker lies beneath the stack even once that is detected [Air Unit Missions].
        shown = super().disclose(viewer, world)
        return shown.changed({"mission": ""}) if shown and viewer != self.side else shown


@dataclass(frozen=True, kw_only=True)
class Activations(Thing):
    """A side's naval moves in this Action Stage. It is public at one board only in its die roll."""

    kind = "activations"

    left: int = 0
    moving: tuple[Id, ...] = ()
    """The ships that may go on spending Movement Points, until another does."""


@dataclass(frozen=True, kw_only=True)
class Unit(strike.Unit):
    size: str = "brigade"
    quality: str = "line"
    reduced: int | None = None
    flipped: bool = False
    formation: str = CONTACT
    reserve_capacity: int | None = None
    lift: str = ""
    """The largest unit that it can carry."""
    mines: str = ""
    away: str = ""
    """Why it is off the map though not eliminated."""
    aboard: str = ""
    """The type of transport that carries it, which is then its `base`."""
    line: str = "source"
    """Its Supply Line reaches a "source", is "cut", or is not needed "inside" a surrounded source.

    With "depots" it reaches a source too, but the unit expends depots first.
    """
    depots: tuple[Id, ...] = ()
    """The depots it can trace to and may expend."""
    source: str = ""
    """The Soviet Supply Source that it draws on, if not the nearest."""
    is_traced: bool = field(default=False, metadata={"fixed": True})
    """The app gave it those three, which may rest on hidden units."""
    line_set_in: int = field(default=0, metadata={"fixed": True})
    """The `clock.half_turn` in which its player overruled the app."""
    built_from: str = ""
    """The pool that paid for a depot, if the app built it."""
    parent: Id = NONE
    broke_down_in: str = ""
    """For Soviet airmobile regiments, the one hex in which they can recombine."""
    sorties: int = 0
    """The stored name, which Red Strike uses for those left. Read it as `sorties_flown`."""
    """Flown in this Game-Turn."""
    fired: int = 0
    spent: float = 0
    """Movement Points spent in this Game-Turn by a ground unit, or by a ship or aircraft on anything but moving."""
    airfield: str = ""
    """In a hex with two, the hex and the one that it stood on when a Hit fell there."""
    kept_mode: str = field(default="", metadata={"fixed": True})
    """The mode that a stranded air unit was assigned for this Game-Turn."""
    refuelled: bool = False
    circling: bool = False
    """An interceptor that counts as still aloft while its airbase is bombed."""
    repaired: bool = False
    unseen_in_port: bool = False
    shadows: bool = False
    """It is the Soviet cruiser that trails CV-63."""
    mined: tuple[str, ...] = ()
    """Each Game-Turn and Strategic Hex in which it has laid or swept mines."""
    quarry: str = ""
    """The hex to which the defender that it last pursued had retreated."""
    fugitives: tuple[Id, ...] = ()
    """The units of that defender."""
    rests: tuple[int, ...] = ()
    """For special forces that have re-formed, the Game-Turn until which each detachment was resting."""
    # When it last did each of these: the first four hold a `clock.moment`, the others a Game-Turn.
    moved_in: int = 0
    entered_in: int = 0
    flew_in: int = 0
    raided_in: int = 0
    """It was the target of a raid, in a hex that the app lacks."""
    formed_in: int = 0
    pursued_in: int = 0
    air_landed_in: int = 0
    beached_in: int = 0
    halted_in: int = 0
    docked_in: int = 0
    reloaded_in: int = 0
    repaired_in: int = 0
    hit_in: int = 0

    def is_a(self, *models: str) -> bool:
        """Whether its model, or else its name, is one of these, with or without the hyphen."""
        patterns = "|".join(re.escape(model).replace(r"\-", "-?") for model in models)
        return bool(re.search(rf"\b({patterns})(?!\d)", self.model or self.name, re.IGNORECASE))

    @property
    def is_ground(self) -> bool:
        """A ground unit in the rulebook's sense, which takes in airbases and trucks."""
        return self.type in ("ground", "base")

    @property
    def is_support(self) -> bool:
        return self.type == "base" or (self.type == "ground" and self.role in SUPPORT)

    @property
    def is_truck(self) -> bool:
        return self.role == "truck"

    @property
    def marching_formation(self) -> str:
        """A truck is always in Travel formation."""
        return "travel" if self.is_truck else self.formation

    @property
    def is_assault(self) -> bool:
        return self.type == "ground" and not (self.is_support or self.is_truck)

    @property
    def is_armor(self) -> bool:
        return self.role == "armor"

    @property
    def is_supply(self) -> bool:
        return self.type in ("depot", "supply-head")

    @property
    def is_heavy_carrier(self) -> bool:
        return self.role in ("cv", "cvn")

    @property
    def is_us_carrier(self) -> bool:
        """Heavy or light. Only the US and the USSR have carriers."""
        return self.role in _DECKS and self.nation != USSR

    @property
    def is_base(self) -> bool:
        return self.type == "base" or self.role in _DECKS

    @property
    def is_airlifter(self) -> bool:
        return self.is_air and self.is_a("C-5", "Il-76")

    @property
    def is_from_off_map(self) -> bool:
        """It needs no airbase and no supply [Reinforcements]."""
        return self.is_airlifter or (self.is_air and self.is_a("B-52"))

    @property
    def has_unlisted_base(self) -> bool:
        """An air unit that was entered with no base is at an airbase that the app lacks, in its own hex."""
        return self.is_air and not (self.base or self.is_from_off_map or self.mode == "stranded")

    @property
    def finds_neighbours(self) -> bool:
        """An airbase is a ground unit, and must know whose zone it is in [Zones of Control]."""
        return self.is_ground or (self.has_unlisted_base and not self.marker)

    @property
    def deck(self) -> int:
        """The air units to which it can assign modes [Airbases; Aircraft Carriers]."""
        return _DECKS.get(self.role, 3)

    @property
    def stock(self) -> tuple[str, int]:
        """Whose ships a port replenishes, and its missile fires when full [Naval Unit Supply]."""
        if self.hex[:1].isdigit():
            return self.nation, 2
        labels = (f"{name.casefold()} @{self.hex}" for name in self.names)
        stocks = (stock for label in labels for place, stock in _STOCKS.items() if place in label)
        return next(stocks, (self.nation, 0 if self.hex else 2))

    @property
    def fires(self) -> int:
        """The missile fires of a full ship, or in a port's stock [Naval Unit Supply]."""
        if self.type == "port":
            return self.stock[1]
        navy, fires = _FIRES.get(self.role, ("", 2))
        return fires if self.nation in ("", navy) else 2

    @property
    def bulk(self) -> int:
        """In battalions. Whatever is not an assault unit is carried as a brigade [Transport]."""
        return BATTALIONS[self.size] if self.is_assault else 3

    @property
    def art(self) -> str:
        return face(self.counter_art, is_flipped=self.flipped)

    @property
    def combat_strength(self) -> int:
        """As printed on the side that is up."""
        full = self.strength or 1
        return (self.reduced or max(1, full // 2)) if self.flipped else full

    @property
    def steps(self) -> tuple[int | None, int]:
        """The Hits that invert an assault unit, and those that eliminate it [Hits]."""
        if self.size == "division":
            return (5, 6) if (self.nation, self.quality) == (IRAN, "militia") else (7, 9)
        return (None, 1) if self.size == "battalion" else (2, 3)

    @property
    def sorties_flown(self) -> int:
        """In this Game-Turn [Sortie Rate]."""
        return self.sorties

    @property
    def limit(self) -> int | None:
        if self.role == "airfield":
            return None  # Hits put it out of use until it is repaired [Hits].
        if self.is_air or self.is_naval or self.type in ("installation", "ewda"):
            return self.capacity
        if self.is_assault:
            return self.steps[1]
        return 10 if self.type == "port" else 3

    @property
    def always_detected(self) -> bool:
        # Cargo would give away the ship or aircraft that carries it.
        return self.aboard in ("", "ground") and not self.unseen_in_port and super().always_detected

    @property
    def is_watching(self) -> bool:
        """A ship In Port keeps watch too."""
        return self.is_on_map and not (self.is_air and not self.marker)

    @property
    def is_on_map(self) -> bool:
        return super().is_on_map and not (self.away or self.aboard)

    def likeness(self) -> tuple[object, ...]:
        # An air unit with an SS rating searches as a patrol aircraft does.
        return *super().likeness(), self.has("ss")

    def is_in_the_open(self, world: World) -> bool:
        """An air unit with no airbase stands on the map as a ground target [Airbases; Mobile Supply Points]."""
        if not self.is_air or self.marker or self.lost:
            return False
        base = world.find(Unit, self.base)
        return self.is_stranded or bool(base and base.type == "depot")

    def is_public(self, world: World) -> bool:
        if self.is_in_the_open(world):
            return True
        if self.is_air and not (self.marker or world.blind) and world.option("open_displays"):
            base = world.find(Unit, self.base)
            return bool(base and base.is_detected)
        return super().is_public(world)

    @property
    def is_stranded(self) -> bool:
        """It stands on the map with no airbase. It keeps that mode in flight, until it lands at one."""
        return self.is_air and self.mode == "stranded" and not self.marker

    @property
    def group(self) -> str:
        if self.away:
            return "Off the map"
        return "Supply" if self.is_supply else super().group

    def belongs_to(self, view: View) -> tuple[str, ...]:
        """The counters name no higher formation, so troops go by their nation and the nearest of its HQs."""
        if self.type != "ground" or self.base:
            return super().belongs_to(view)
        key = (_near_headquarters, self.side, self.nation)
        hq = view.once(key, lambda: _near_headquarters(view, self.side, self.nation)).get(self.hex)
        return tuple(filter(None, (self.nation, hq and f"Near {hq}")))

    def rating(self, name: str) -> int:
        if self.is_air or self.is_naval:
            return 1 if name == "ecm" and self.type == "submarine" and self.in_port else super().rating(name)
        # Hits do not impair a support unit [Hits].
        return getattr(self, strike.RATINGS[name]) or 0

    def held_with(self, world: World) -> Iterable[Id]:
        """Cargo goes with its transport and parked aircraft with their base. Ships move one at a time."""
        aboard = (unit.id for unit in world.referring(Unit, self, "base") if not (unit.marker or unit.lost))
        carrier = self.base if self.aboard else NONE
        moves = world.one(Activations, self.side).id if self.is_naval else NONE
        return [*super().held_with(world), *aboard, carrier, moves]

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        # Roads and engineers open impassable terrain, so that is left to the Terrain Effects Chart.
        return super().cannot_be_in(terrain - {"impassable"})

    def kept_out_by(self, world: World, hex: str) -> Thing | None:
        """Nothing hinders a ground unit on the Strategic Map [Ground Unit Movement]."""
        if not (self.is_ground or self.is_supply) or is_lettered(hex):
            return None
        holders = world.select(Unit, but=self.side).having(lambda unit: unit.is_ground and unit.is_on_map)
        return holders.where(lambda unit: unit.hex == hex).by(lambda unit: natural(unit.name)).first()

    def hides_stock(self, world: World) -> bool:
        """With Optional Detection a port's missile stock would show where an undetected ship has been."""
        return self.type == "port" and bool(world.option("lose_ships"))

    def disclose(self, viewer: str, world: World) -> Thing | None:
        shown = super().disclose(viewer, world)
        if shown and viewer != self.side and self.is_traced and world.blind:
            shown = shown.changed({"line": "source", "depots": (), "source": ""})
        if shown and viewer != self.side and self.is_in_the_open(world) and not self.is_stranded:
            return shown.changed({"mode": ""})
        return shown.changed({"fired": 0}) if shown and viewer != self.side and self.hides_stock(world) else shown

    def inspected(self) -> tuple[str, ...]:
        # In flight, an air unit's own hex is the airfield that it left.
        secret = ("task", "hex") if self.is_air and self.marker else ("task",)
        printed = (name for name in super().inspected() if name not in secret)
        shown = [*printed, *_PUBLIC]
        if self.is_air and not (self.marker or self.detected):
            shown += ["base", "mode"]
        if self.aboard:
            shown.append("base")
        return tuple(shown)

    def ratings_text(self) -> str:
        strength = f"Strength\N{NO-BREAK SPACE}{self.combat_strength} " if self.is_assault else ""
        return f"{strength}{super().ratings_text()}".strip()

    def badges(self, view: View) -> tuple[str, ...]:
        states = {
            self.away: self.away,
            "half strength": self.flipped,
            "cut off": self.line == "cut",
            "aboard": self.aboard,
            self.formation.replace("-", " "): self.formation != CONTACT and not self.is_truck,
        }
        return super().badges(view) + tuple(badge for badge, holds in states.items() if holds and not self.lost)

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        has_fires = self.type == "port" or (self.is_naval and self.has("as"))
        rows = {}
        if self.is_assault:
            rows["Troops"] = f"{titled(self.quality)} {self.size}"
        if self.type == "ground":
            rows["Formation"] = FORMATIONS[self.formation]
        rows["Carries"] = titled(self.lift)
        if self.is_air and view.owns(self):
            rows["Sorties flown"] = str(self.sorties_flown)
        if has_fires and (view.owns(self) or not self.hides_stock(view)):
            rows["Missile fires"] = f"{self.fires - self.fired} of {self.fires}"
        return super().rows(view) + tuple((label, value) for label, value in rows.items() if value)


def _near_headquarters(view: View, side: str, nation: str) -> dict[str, str]:
    """The name of the nearest HQ in this view, for each hex that is within `_NEAR` of one."""
    hqs = view.select(Unit, side).having(lambda unit: unit.role == "hq" and unit.hex and not unit.lost)
    nearest = {hq.hex: hq.name for hq in hqs if hq.nation == nation}
    edge = list(nearest)
    for _ in range(_NEAR):
        around = ((there, here) for here in edge for there in neighbours(here, view.grid(here)))
        reached = {there: nearest[here] for there, here in around if there not in nearest}
        nearest |= reached
        edge = list(reached)
    return nearest
