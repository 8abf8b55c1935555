"""What is particular to ships, submarines and ports."""

from dataclasses import dataclass

from referee.engine.forms.fields import choice, flag, number, text
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import natural
from referee.rules.red_strike.counters import missile_counters
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES, Column, Marker, Unit, under

ROLES = {"surface": ("sag", "carrier", "convoy", "amphibious", "minesweeper"), "submarine": ("ssn", "ssbn")}
MINE_GEAR = {"lay": "Minelaying", "sweep": "Minesweeping", "both": "Both"}
CONVOY_CAPACITY = 3
COLUMNS: tuple[Column, ...] = (
    (number("deck", "Air capacity", optional=True, more=True), ("surface",)),
    missile_counters.SHOTS,
    (number("ss_range", "SS range", optional=True, more=True), NAVAL_TYPES),
    missile_counters.MISSILES,
    (choice("mines", "Mine symbol", MINE_GEAR, optional=True, more=True), (*AIR_TYPES, *NAVAL_TYPES)),
    (flag("capital", "Capital ship", more=True), ("surface",)),
    (text("cargo", "Cargo", optional=True, more=True), ("surface",)),
    (number("convoy", "Convoy number", 1, 9, optional=True, more=True), ("surface",)),
    (number("delivers", "Supply points carried", 0, 9999, optional=True, more=True), ("surface",)),
    (text("zone", "Sea zone", optional=True, more=True), (*NAVAL_TYPES, "installation")),
)


def fleets_beside(world: World, fleet: Marker) -> list[Marker]:
    """Its side's other naval markers in its hex."""
    if fleet.domain != "naval" or not fleet.hex or fleet.is_false:
        return []
    fleets = world.select(Marker, fleet.side).having(lambda marker: marker.domain == "naval" and not marker.is_false)
    here = (each for each in fleets.by_hex().get(fleet.hex, ()) if each.id != fleet.id)
    return sorted(here, key=lambda marker: natural(marker.name))


def naval_stack(world: World, ship: Unit) -> list[Unit]:
    """The ships, or else the submarines, that share its hex and mode, however the markers divide them [13]."""
    if own := world.find(Marker, ship.marker):
        here = [unit for marker in (own, *fleets_beside(world, own)) for unit in under(world, marker)]
    else:
        docked = world.select(Unit, ship.side).having(lambda unit: unit.in_port and not unit.lost)
        here = [unit for unit in docked if ship.in_port and ship.hex and unit.hex == ship.hex]
    alike = {unit.id: unit for unit in (*here, ship) if unit.is_submerged == ship.is_submerged}
    return sorted(alike.values(), key=lambda unit: natural(unit.name))


@dataclass(frozen=True, kw_only=True)
class NavalCounter(Unit):
    kind = "unit"

    # Printed on the counter
    deck: int | None = None
    """A carrier's air capacity."""
    ss_range: int | None = None
    capital: bool = False

    # Convoys [17.8]
    cargo: str = ""
    convoy: int | None = None
    delivers: int | None = None
    docked_in: int = 0

    # Mines [17.7]
    mines: str = ""
    """Which of `MINE_GEAR` it has, if any."""
    zone: str = ""
    mined: bool = False
    """A port closed by mines."""
    braved: str = ""
    """The sea zone whose mines have attacked it since it entered."""
    worked: tuple[str, ...] = ()
    """The sea zones it has mined or swept in this game turn. An aircraft's are kept by flight."""

    # Its activation [11.3]
    attacked_in: int = 0
    """The game turn of its one attack."""
    sailed: str = ""
    """The segment of its one move in this game turn, or "spent" after an interception."""
    lay_still: bool = False
    """It has been activated, but has yet to enter a hex."""
    fired_unseen: bool = False
    """Its stack was undetected as it opened fire, and it has entered no hex since [17.4]."""
    intercepted_by: tuple[str, ...] = ()
    """The domains, air or naval, that have intercepted it since it last entered a hex [16.4.3.7, 17.4]."""
    mp_spent: int = 0
    began_in: str = ""
    """The hex from which its last move set out."""
    voyage: tuple[str, ...] = ()
    """The hexes that a transport has been moved to [17.10]."""
    hid_in: int = 0
    """The game turn in which an SSBN last tried to hide."""
    escorting: Id = NONE
    """The ship whose activation it shares [30.25]."""
    sighted: tuple[Id, ...] = ()
    """The enemy ships that were detected when it began to move."""

    @property
    def is_sag(self) -> bool:
        """Every surface combatant but a carrier is one [17.1.2]."""
        return self.type == "surface" and self.role in ("", "sag", "minesweeper")

    @property
    def is_convoy(self) -> bool:
        return self.type == "surface" and self.role == "convoy"

    @property
    def is_port(self) -> bool:
        return self.type == "installation" and self.role == "port"

    @property
    def lays_mines(self) -> bool:
        return self.mines in ("lay", "both")

    @property
    def sweeps_mines(self) -> bool:
        return self.mines in ("sweep", "both") or self.role == "minesweeper"

    @property
    def limit(self) -> int | None:
        if self.is_convoy:
            return self.capacity or CONVOY_CAPACITY
        return super().limit

    @property
    def is_watching(self) -> bool:
        """A ship keeps watch in port too [13.2, 17.1.3]."""
        return self.is_on_map if self.is_naval else super().is_watching

    def likeness(self) -> tuple[object, ...]:
        return *super().likeness(), self.in_port

    def found_with(self, world: World) -> list[Unit]:
        return naval_stack(world, self) if self.is_naval else super().found_with(world)

    def inspected(self) -> tuple[str, ...]:
        printed = ["deck", "ss_range", "mines", "capital", "convoy"]
        placed = ["cargo", "delivers", "mined", "sailed", "lay_still"]
        if self.is_port:
            placed.append("zone")
        return (*super().inspected(), *printed, *placed)

    def disclose(self, viewer: str, world: World) -> Thing | None:
        shown = super().disclose(viewer, world)
        if shown and (self.fired_unseen or self.intercepted_by) and world.blind and viewer == self.side:
            # It does not know whether it was detected, or who has set out after it.
            return shown.changed({"fired_unseen": False, "intercepted_by": ()})
        # In a blind game a port that opened again would tell of a minesweeper.
        is_secret = self.mined and world.blind and viewer != self.side
        return shown.changed({"mined": False}) if shown and is_secret else shown

    def badges(self, view: View) -> tuple[str, ...]:
        states = {"moved": self.sailed, "mined": self.mined}
        return (*super().badges(view), *(badge for badge, holds in states.items() if holds and not self.lost))

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        rows = {
            "Mines": MINE_GEAR.get(self.mines, ""),
            "MP spent": str(self.mp_spent or ""),
            "Sea zone": self.zone,
            "Cargo": ", ".join(filter(None, (self.cargo, f"{self.delivers} SP" if self.delivers else ""))),
        }
        return (*super().rows(view), *((label, value) for label, value in rows.items() if value))
