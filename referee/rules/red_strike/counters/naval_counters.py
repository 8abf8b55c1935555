"""What is particular to ships and submarines, to units that fire missiles, and to troops that can be lifted."""

import re
from dataclasses import dataclass

from referee.engine.forms.fields import choice, flag, number, text
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import slug
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES, Column, Unit

ROLES = {"surface": ("sag", "carrier", "convoy", "amphibious", "minesweeper"), "submarine": ("ssn", "ssbn")}
MINE_GEAR = {"lay": "Minelaying", "sweep": "Minesweeping", "both": "Both"}
TROOPS = ("airborne", "airmobile", "mountain", "paratroop", "marine", "amphibious")
ANTI_RADIATION = ("agm-88", "harm", "as-17", "krypton")
CONVOY_CAPACITY = 3
COLUMNS: tuple[Column, ...] = (
    (number("deck", "Air capacity", optional=True, more=True), ("surface",)),
    (number("shots", "Missile shots", default=2, more=True), NAVAL_TYPES),
    (number("ss_range", "SS range", optional=True, more=True), NAVAL_TYPES),
    (
        text("missile", "Missiles", optional=True, more=True, help="As on the Missile Table, with + between two."),
        (*AIR_TYPES, *NAVAL_TYPES, "ground"),
    ),
    (choice("mines", "Mine symbol", MINE_GEAR, optional=True, more=True), (*AIR_TYPES, *NAVAL_TYPES)),
    (flag("capital", "Capital ship", more=True), ("surface",)),
    (text("cargo", "Cargo", optional=True, more=True), ("surface",)),
    (number("convoy", "Convoy number", 1, 9, optional=True, more=True), ("surface",)),
    (number("delivers", "Supply points carried", 0, 9999, optional=True, more=True), ("surface",)),
    (text("zone", "Sea zone", optional=True, more=True), (*NAVAL_TYPES, "installation")),
    (choice("lift", "Air or sea assault troops", TROOPS, optional=True, more=True), ("ground",)),
    (flag("patriot", "Patriot", more=True), ("ground", "base")),
    (flag("atgm", "Airborne anti-tank teams", more=True), ("ground",)),
)


@dataclass(frozen=True, kw_only=True)
class NavalCounter(Unit):
    kind = "unit"

    deck: int | None = None
    """A carrier's air capacity."""
    shots: int = 2
    fired: int = 0
    ss_range: int | None = None
    missile: str = ""
    mines: str = ""
    capital: bool = False
    cargo: str = ""
    convoy: int | None = None
    delivers: int | None = None
    docked_in: int = 0
    zone: str = ""
    mined: bool = False
    """A port closed by mines."""
    braved: str = ""
    """The sea zone whose mines have attacked it since it entered."""
    worked: tuple[str, ...] = ()
    """The sea zones it has mined or swept in this game turn."""
    attacked_in: int = 0
    """The game turn of its one attack."""
    sailed: str = ""
    """The segment of its one move in this game turn, or "spent" after an interception."""
    mp_spent: int = 0
    hid_in: int = 0
    """The game turn in which an SSBN last tried to hide."""
    escorting: Id = NONE
    """The ship whose activation it shares [30.25]."""
    sighted: tuple[Id, ...] = ()
    """The enemy ships that were detected when it began to move."""
    shelled: str = ""
    """The turn and phase in which a ground unit last took a hit from naval guns."""
    lift: str = ""
    aboard: Id = NONE
    """The combat transport that carries it."""
    embarked_at: str = ""
    unreported: int = 0
    """Hits on an undetected transport, which would betray it if they showed on its troops."""
    landing: str = ""
    """Off a defended beach: "opposed", or "escorted" by a SAG."""
    beach: str = ""
    alighted: bool = False
    """Put down by a combat transport in this segment, with half its MPs still to spend."""
    patriot: bool = False
    atgm: bool = False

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
    def is_lrmu(self) -> bool:
        return self.type == "ground" and self.role == "missile"

    @property
    def missiles(self) -> list[str]:
        """Its rows of the Missile Table. A missile unit with none entered goes by its model."""
        named = self.missile or (self.model if self.is_lrmu else "")
        return list(dict.fromkeys(name.strip() for name in re.split(r"[+;,]", named) if name.strip()))

    @property
    def anti_radiation(self) -> bool:
        return any(word in slug(self.missile) for word in ANTI_RADIATION)

    @property
    def lays_mines(self) -> bool:
        return self.mines in ("lay", "both")

    @property
    def sweeps_mines(self) -> bool:
        return self.mines in ("sweep", "both") or self.role == "minesweeper"

    @property
    def limit(self) -> int | None:
        return self.capacity or CONVOY_CAPACITY if self.is_convoy else super().limit

    def inspected(self) -> tuple[str, ...]:
        printed = ("deck", "shots", "ss_range", "missile", "mines", "capital", "convoy", "lift", "patriot", "atgm")
        placed = ("fired", "cargo", "delivers", "mined", "landing", "sailed", *["zone"] * self.is_port)
        return (*super().inspected(), *printed, *placed)

    def disclose(self, viewer: str, world: World) -> Thing | None:
        shown = super().disclose(viewer, world)
        # In a blind game a port that opened again would tell of a minesweeper.
        is_secret = self.mined and world.blind and viewer != self.side
        return shown.changed({"mined": False}) if shown and is_secret else shown

    def badges(self, view: View) -> tuple[str, ...]:
        states = {"moved": self.sailed, "mined": self.mined, "landing": self.landing}
        return (*super().badges(view), *(badge for badge, holds in states.items() if holds and not self.lost))

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        is_armed = self.is_naval and (self.has("as") or self.missile)
        rows = {
            "Missiles": self.missile,
            "Missile shots": f"{self.shots - self.fired} of {self.shots}" if is_armed else "",
            "Shots fired": str(self.fired) if self.is_lrmu else "",
            "Mines": MINE_GEAR.get(self.mines, ""),
            "MP spent": str(self.mp_spent or ""),
            "Sea zone": self.zone,
            "Cargo": ", ".join(filter(None, (self.cargo, f"{self.delivers} SP" if self.delivers else ""))),
        }
        return (*super().rows(view), *((label, value) for label, value in rows.items() if value))
