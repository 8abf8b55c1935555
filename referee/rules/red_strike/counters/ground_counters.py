"""What is particular to ground units."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from referee.engine.catalogue import face
from referee.engine.forms.fields import choice, choices, flag, number, text
from referee.engine.hexes import is_lettered
from referee.engine.state.world import View, World
from referee.engine.things import Contact, Thing
from referee.engine.words import listed, slug, titled
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.strike.counters.units import Column, Unit

INSTALLATIONS = {"port": 8, "oil-terminal": 4, "nuclear-facility": 1, "oil-rig": 1, "pomcus": 4}
"""The hits that destroy each [14.4.1, 20.4.8.1]."""
REAR_ROLES = ("hq", "support", "missile")
ROLES = {"ground": ("armor", "infantry", *REAR_ROLES), "installation": tuple(INSTALLATIONS)}
SIZES = ("battalion", "regiment", "brigade", "division", "corps", "army", "front")
SUPPORT = {"artillery": "Artillery", "nbc": "NBC", "pontoon": "Pontoon", "anti-air": "Anti-air", "none": "None"}
COLUMNS: tuple[Column, ...] = tuple(
    (field, ("ground",))
    for field in (
        number("strength", "Combat Strength", optional=True),
        number("reduced", "Reduced strength", optional=True),
        text("formation", "Formation", optional=True, more=True, help="For an HQ, the formation it commands."),
        text("superior", "Higher formation", optional=True, more=True, help="For an HQ: the next one up its chain."),
        choice("size", "Size", SIZES, default="regiment", more=True),
        choices("support", "Support symbols", SUPPORT, optional=True, more=True, help="Of an HQ or a support unit."),
    )
)
ATGM: Column = (flag("atgm", "Airborne anti-tank teams", more=True), ("ground",))
FRANCE = ("france", "french", "fr", "fra")
SUPPLY_STATES = {"in": "In supply", "warned": "Out of supply in 1 GT", "out": "Out of supply"}


def tracks_ground(world: World) -> bool:
    return bool(world.option("track_ground"))


@dataclass(frozen=True, kw_only=True)
class GroundCounter(Unit):
    kind = "unit"
    grouped_by = (*Unit.grouped_by, "role", "formation", "superior")

    # Printed on the counter
    reduced: int | None = None
    """Combat Strength on the back of the counter."""
    size: str = "regiment"
    formation: str = ""
    superior: str = ""
    support: tuple[str, ...] = ()
    """Empty while nobody has entered them."""
    atgm: bool = False
    """It has airborne anti-tank teams [30.16]."""

    # Its condition
    flipped: bool = False
    hardened: bool = False
    supply: str = "in"

    # Movement
    moved_in: int = 0
    """The game turn in which it last moved; 0 while it is in its set-up hex, -1 if it has left it but may move."""
    underway: bool = False
    """It has begun its move of the game turn in this segment."""
    marched: float = 0
    """The MP of that move so far; half a point a hex where the app does not know the way."""
    railed_in: int = 0
    repulsed_in: int = 0
    breakthrough: bool = False

    # Attacks on it
    gassed_in: int = 0
    shelled: str = ""
    """The turn and phase in which it last took a hit from naval guns."""
    fell_in: int = 0
    """The game turn in which an HQ was destroyed."""
    never_arrived: bool = False
    """An HQ that was lost as a reinforcement, and so is still its owner's secret."""

    @property
    def is_assault(self) -> bool:
        return self.type == "ground" and self.role not in REAR_ROLES

    @property
    def is_immune(self) -> bool:
        """To raids, missiles and air strikes: a WP HQ, until it leaves its set-up hex [15.1.3]."""
        return self.side == "wp" and self.role == "hq" and not self.moved_in

    @property
    def face(self) -> int | None:
        """The Combat Strength showing. A counter with no back loses one by flipping."""
        if not self.flipped or self.strength is None:
            return self.strength
        return self.strength - 1 if self.reduced is None else self.reduced

    @property
    def art(self) -> str:
        return face(self.counter_art, is_flipped=self.flipped)

    @property
    def combat_strength(self) -> int:
        return max(0, (self.face or 0) - self.hits)

    @property
    def regiments(self) -> Fraction:
        """Regimental equivalents [10.1]."""
        is_light = self.size == "division" and self.role != "armor" and self.nation.casefold() in FRANCE
        if self.role == "hq" or is_light:
            return Fraction(1)
        return {"battalion": Fraction(1, 2), "division": Fraction(3)}.get(self.size, Fraction(1))

    @property
    def limit(self) -> int | None:
        """[14.1]"""
        if self.type == "installation":
            return INSTALLATIONS.get(self.role) or super().limit
        if self.type != "ground":
            return super().limit
        if self.is_assault:
            return self.face
        return 4 if self.role == "hq" else 1

    @property
    def damage(self) -> int:
        return super().damage + self.flipped

    def barred_map(self, hex: str) -> str:
        return "Strategic Map" if self.type == "ground" and is_lettered(hex) else ""  # [22.1, 25]

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        if "neutral" in terrain and (self.type == "ground" or self.is_naval):
            return "neutral"  # [1.4.1.2]
        return super().cannot_be_in(terrain)

    def contact(self, view: View) -> Contact | None:
        found = super().contact(view)
        if not (found and self.type == "ground" and view.owns(self)):
            return found
        return replace(found, supply="cut-off" if self.supply == "warned" else self.supply)

    def rating(self, name: str) -> int:
        """The hit that flips it counts like any other [14.1.1]. Out of supply, the anti-air rating is halved [8.2]."""
        rating = max(0, super().rating(name) - self.flipped)
        return halved(rating) if self.supply == "out" else rating

    def inspected(self) -> tuple[str, ...]:
        printed = ("reduced", "size", "formation", "superior", "support", "atgm")
        return (*super().inspected(), *printed, "flipped", "hardened", "supply", "breakthrough", "moved_in")

    def disclose(self, viewer: str, world: World) -> Thing | None:
        is_secret = self.never_arrived and self.lost and viewer != self.side
        return None if is_secret else super().disclose(viewer, world)

    def belongs_to(self, view: View) -> tuple[str, ...]:
        if self.type != "ground" or not self.formation:
            return super().belongs_to(view)
        return tuple(reversed(self.formations_above(view)))

    def formations_above(self, world: World) -> list[str]:
        """The chain of command [2.2], as far up as the known HQs tell it."""
        hqs = world.select(GroundCounter, self.side).having(lambda unit: unit.role == "hq" and unit.superior)
        superiors = hqs.summed(_superiors)
        chain: dict[str, str] = {}
        formation = self.formation if self.type == "ground" else ""
        while formation and (key := slug(formation)) not in chain:
            chain[key] = formation
            formation = superiors.get(key, "")
        return list(chain.values())

    def ratings_text(self) -> str:
        strength = f"CS\N{NO-BREAK SPACE}{self.combat_strength} " if self.strength is not None else ""
        return (strength + super().ratings_text()).strip()

    def badges(self, view: View) -> tuple[str, ...]:
        states = {
            "reduced": self.flipped,
            "battle-hardened": self.hardened,
            "breakthrough": self.breakthrough,
            "out of supply in 1 GT": self.supply == "warned",
            "out of supply": self.supply == "out",
        }
        return (*super().badges(view), *(badge for badge, holds in states.items() if holds and not self.lost))

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        rows = {
            "Size": titled(self.size) if self.type == "ground" else "",
            "Formation": ", under ".join(filter(None, (self.formation, self.superior))),
            "Support": listed(SUPPORT[each] for each in self.support),
        }
        return (*super().rows(view), *((label, value) for label, value in rows.items() if value))


def _superiors(hqs: Iterable[GroundCounter]) -> dict[str, str]:
    return {slug(hq.formation): hq.superior for hq in hqs}
