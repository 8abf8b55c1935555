"""What is particular to aircraft, air bases and air defense sites."""

import re
from dataclasses import dataclass

from referee.engine.forms.fields import flag, number, text
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import count, natural, slug
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.strike.counters.units import AIR_TYPES, Column, Marker, Unit, under
from referee.rules.strike.detection.sightings import is_vouched_for

ROLES = {
    "air": ("fighter", "multirole", "strike", "bomber", "patrol", "ew"),
    "helicopter": ("strike", "patrol", "transport"),
    "base": ("air-base", "eab", "airport", "holding-box"),
}
COLUMNS: tuple[Column, ...] = (
    (flag("slow", "Slow or low manoeuvring (MA in a grey box)", more=True), AIR_TYPES),
    (flag("fast", "Fast (MA in a red box)", more=True), ("air",)),
    (flag("vtol", "VTOL, or a deck for VTOL only", more=True), ("air", "surface")),
    (flag("precision", "Precision bombing", more=True), AIR_TYPES),
    (flag("ifr", "In-flight refueling", more=True), AIR_TYPES),
    (flag("weasel", "Wild Weasel", more=True), ("air",)),
    (number("aa_range", "AA range (RCS)", 0, 25, default=0, more=True), ("surface", "ground")),
    (text("sector", "Air defense sector", optional=True), ("adn", "base")),
)
INSTALLATIONS = ("base", "adn", "installation")
_FAST = re.compile(r"(f-?(14|15|16|18|111|117)|f/a-18|b-?2|tornado|mig-?(23|25|27|29|31)|su-?(15|24|27))(?!\d)")
_NATIONS = {
    "us": ("usa", "united-states", "american"),
    "uk": ("united-kingdom", "britain", "british", "gb"),
    "netherlands": ("dutch", "nl"),
    "france": ("french", "fr"),
    "west-germany": ("west-german", "germany", "german", "frg"),
    "belgium": ("belgian", "be"),
    "ussr": ("soviet", "soviet-union", "su", "finland", "finnish"),  # Finland has only bases [23.2].
    "sweden": ("swedish",),
}
_COUNTRY = {spelling: country for country, spellings in _NATIONS.items() for spelling in spellings}


def tracks_sorties(world: World) -> bool:
    return bool(world.option("track_sorties"))


def _is_placed(world: World, marker: Marker) -> bool:
    """At one board a marker's hex may be no more than where it took off."""
    return bool(marker.hex) and not marker.is_false and (world.blind or is_vouched_for(marker))


def beside(world: World, flight: Marker) -> list[Marker]:
    """Its side's other air markers in its hex."""
    if flight.domain != "air" or not _is_placed(world, flight):
        return []
    aloft = world.select(Marker, flight.side).having(lambda marker: marker.domain == "air")
    here = (each for each in aloft if each.id != flight.id and each.hex == flight.hex and _is_placed(world, each))
    return sorted(here, key=lambda marker: natural(marker.name))


@dataclass(frozen=True, kw_only=True)
class Sortie(Unit):
    """What an aircraft carries from take-off to landing."""

    kind = "unit"

    # The flight
    single: bool = False
    """A single sortie strike [30.9]."""
    special_cas: bool = False
    """It took off from its FOB without using a sortie [16.1.3]."""
    refuelled: bool = False
    homeward: bool = False
    form_up: str = ""
    edge: str = ""
    """The map-edge hex that leads to its holding box [26.1]."""
    bound: Id = NONE
    """The base that it is to land at, if not its own."""
    hits_at_jettison: int = 0
    """It may begin air combats until it has more than these [14.2, 16.2.2]."""

    # On a flight that the app makes
    routed: bool = False
    """The app flies it hex by hex, at a table too."""
    company: int = 0
    """The aircraft that were going on when its player last chose to."""
    knows_of_chase: bool = False
    openings: tuple[str, ...] = ()
    """The chances to intercept it that the defender has been offered."""
    ask_again: str = ""
    """When else the defender wants to be asked."""

    # As an interceptor
    aims_itself: bool = False
    """Its player leaves the choice of its target to the app."""
    off_station: bool = False
    """A CAP in the middle of an interception."""
    quarry: Id = NONE
    """The marker that it is chasing."""
    bvr_spent: bool = False
    bvr_at: int = 0
    """The range at which it is to fire on its quarry."""
    lag: int = 0
    """Hexes that its quarry has flown since it last moved itself."""

    wave: int = 0
    """Its place among the interceptors, as their player named them."""
    fought: tuple[Id, ...] = ()
    """The aircraft that it has attacked in their hex, on a sweep or as an escort."""

    # What the defender has done about it
    in_sector: str = ""
    sector_fired: bool = False
    shot_in: str = ""
    shot_by: tuple[Id, ...] = ()
    """The guns that have fired at it in the hex `shot_in`."""
    hex_fired_in: str = ""
    """The strategic hex whose printed anti-air has fired at it."""
    intercepted: bool = False
    """At a table, fighters have been sent against it."""
    let_pass_in: str | None = None
    """At a table, the hex in which the defender last had its say."""
    alerted_in: str = ""
    """At a table, the hex whose bases have decided on alert."""
    reported_in: str = ""
    """At a table, the hex that it was last moved to."""


@dataclass(frozen=True, kw_only=True)
class AirCounter(Sortie):
    kind = "unit"

    # Printed on the counter
    slow: bool = False
    fast: bool = False
    vtol: bool = False
    precision: bool = False
    ifr: bool = False
    weasel: bool = False

    # Sorties [16.1.2]
    sorties: int = 0
    """Those that it has left in this game turn."""
    flown: bool = False
    """In this Action Stage."""
    supported: bool = False
    """It has flown this Combat Phase's special CAS from its FOB."""
    worn: bool = False
    """It has used or lost a sortie this turn."""
    ferried: bool = False
    """In this game turn, so it flies no other mission [16.4.3.2]."""
    held_back: bool = False
    """It was given no mode this turn, though its base had room for all [16.4.3.2]."""

    # CAP [16.4.3.6]
    engaged: tuple[Id, ...] = ()
    """The units that it has met on CAP in this Action Stage."""
    last_cap: str = ""
    met: Id = NONE
    met_in: str = ""
    """The marker that it last attacked on CAP, and the hex, until that marker moves."""

    chased: Id = NONE
    """The mission that it last took off to intercept."""

    # Kept from turn to turn
    repaired_in: int = 0
    ace: bool = False
    mother: Id = NONE
    """The carrier that an E-2 moves with."""

    # Air defense and installations
    aa_range: int = 0
    sector: str = ""
    assessed: int = 0
    """An installation's hits as the enemy last saw them [30.24]."""

    @property
    def country(self) -> str:
        """Its nation, however that was spelled."""
        return _COUNTRY.get(slug(self.nation), slug(self.nation))

    def is_model(self, pattern: str | re.Pattern[str]) -> bool:
        return bool(re.match(pattern, (self.model or self.name).casefold()))

    @property
    def is_fighter(self) -> bool:
        return self.role == "fighter" or (not self.role and self.has("aa") and not self.has("b"))

    @property
    def is_vtol(self) -> bool:
        return self.type == "helicopter" or self.vtol

    @property
    def speed_class(self) -> int:
        """[26.5]"""
        if self.slow:
            return 1
        if self.fast or self.is_model(_FAST):
            return 3
        return 2

    @property
    def is_base(self) -> bool:
        return self.type == "base" or (self.type == "surface" and self.role == "carrier")

    @property
    def is_field(self) -> bool:
        """An EAB, an airport or a ground unit as FOB: one aircraft, one sortie and no mode [16.1.1 to 16.1.4]."""
        return self.type == "ground" or (self.type == "base" and self.role in ("eab", "airport"))

    @property
    def is_box(self) -> bool:
        return self.type == "base" and self.role == "holding-box"

    @property
    def air_capacity(self) -> int | None:
        """Each hit lowers a base's capacity by one [16.1]."""
        if self.type == "ground":
            return 1  # A FOB, whatever its hits [16.1.3].
        if self.type != "base":
            return None
        capacity = 1 if self.is_field else self.capacity
        return None if capacity is None else max(0, capacity - self.hits)

    @property
    def limit(self) -> int | None:
        """[16.1.1, 16.2.1, 16.8]. An air base closes, but is never eliminated by hits."""
        if self.type == "base":
            return 3 if self.role == "eab" else None
        return {"ewda": 1, "adn": 4}.get(self.type, super().limit)

    @property
    def group(self) -> str:
        return "Air bases" if self.type == "base" else super().group

    def rating(self, name: str) -> int:
        return halved(super().rating(name)) if self.single else super().rating(name)

    def is_stealth(self, world: World) -> bool:
        return bool(world.option("stealth")) and self.is_model(r"f-?117")  # [30.11]

    def found_with(self, world: World) -> list[Unit]:
        """All the aircraft in a hex are detected together [13], but for a stealth mission of its own [30.11]."""
        flight = world.find(Marker, self.marker)
        if not flight or not self.is_air:
            return super().found_with(world)
        others = (world.referring(AirCounter, each, "marker") for each in beside(world, flight))
        plain = (units for units in others if not all(unit.is_stealth(world) for unit in units))
        return [
            *under(world, flight),
            *(unit for units in plain for unit in sorted(units, key=lambda u: natural(u.name))),
        ]

    def damage_hidden(self, world: World) -> bool:
        return self.type in INSTALLATIONS and bool(world.option("hidden_damage"))

    def inspected(self) -> tuple[str, ...]:
        printed = (field.name for field, _ in COLUMNS)
        return (*super().inspected(), *printed, "single", "bvr_spent", "ace", "shot_in", "shot_by", "hex_fired_in")

    def disclose(self, viewer: str, world: World) -> Thing | None:
        shown = super().disclose(viewer, world)
        if not shown or viewer == self.side or not self.damage_hidden(world):
            return shown
        unseen_ruin = self.limit is not None and self.hits >= self.limit > self.assessed
        return shown.changed({"hits": self.assessed, "lost": self.lost and not unseen_ruin})

    def badges(self, view: View) -> tuple[str, ...]:
        states = {
            count(self.sorties, "sortie"): self.is_air and view.owns(self) and tracks_sorties(view),
            "closed": self.type == "base" and self.air_capacity == 0,
            "ace": self.ace,
            "BVR fired": self.bvr_spent,
            "single sortie": self.single,
        }
        return (*super().badges(view), *(badge for badge, holds in states.items() if holds and not self.lost))

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        rows = {
            "Capacity": str(self.air_capacity) if self.is_base and self.air_capacity is not None else "",
            "Sector": self.sector,
            "Damage": "As last reconnoitred" if self.damage_hidden(view) and not view.owns(self) else "",
        }
        return (*super().rows(view), *((label, value) for label, value in rows.items() if value))
