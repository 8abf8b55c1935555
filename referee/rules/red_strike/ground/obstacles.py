"""Optional rules that slow an advance: bridges, refugees and the Wallmeister [30.1, 30.8, 30.10]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, flag, hex_field
from referee.engine.hexes import is_lettered, neighbours
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, step
from referee.engine.play.table import Roll, Table
from referee.engine.play.turns import during
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import Card, Id, Public
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import control, hexmarks
from referee.rules.red_strike.battlefield.land import FallenBridges
from referee.rules.red_strike.counters.rolling import throw
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.politics.escalation import MAGNITUDES, irradiate, nuclear_strike
from referee.rules.strike.counters import markers

BRIDGES = Option(flag("bridges", "Bridges [30.1]", help="Interdiction brings a bridge down."), "Optional rules")
REFUGEES = Option(flag("refugees", "Refugees [30.8]", help="Refugees slow NATO's units."), "Optional rules")
WALLMEISTER = Option(
    flag("wallmeister", "Stay behind: Wallmeister [30.10]", help="NATO's markers interdict the WP."), "Optional rules"
)
MARKERS = 10
REMOVALS = 3


@step("drop-bridges", rules=["30.1"])
def drop_bridges(t: Table, hex: str) -> None:
    if t.option("bridges") and not is_lettered(hex):
        fallen = t.one(FallenBridges)
        t.change(fallen, hexes=sorted({*fallen.hexes, hex}))
        t.announce(f"Mark every bridge on a side of {hex} destroyed, for good.", "30.1", "board")


@step("stir-refugees", rules=["30.8"])
def stir_refugees(t: Table, units: Sequence[Id], hex: str) -> None:
    if t.option("refugees") and t.get(Unit, units[0]).side == "wp":
        cities = [near for near in neighbours(hex, t.option("grid")) if "city" in (terrain.features(t, near) or ())]
        if cities:
            t.tell("wp", f"You may put Refugees on the far side of {listed(cities)}.", "30.8", "notice")


@step("move-refugees", rules=["30.8"])
def move_refugees(t: Table) -> None:
    if t.option("refugees"):
        t.announce("Remove Refugees markers that have moved twice. WP moves the rest one hex west.", "30.8", "board")


@dataclass(frozen=True, kw_only=True)
class Wallmeister(Public):
    kind = "wallmeister"

    hex: str = ""
    mined: bool = True
    """Its nuclear mine has not been set off."""

    def card(self, view: View) -> Card:
        return Card(self.name, self.hex, "Markers on the board")


@dataclass(frozen=True, kw_only=True)
class Demolitions(Public):
    """NATO has had its markers."""

    kind = "demolitions"


def obstructed(world: World, side: str) -> set[str]:
    """The hexes of the Operational Map that are interdicted, for this side."""
    found = [*hexmarks.marks(world, hexmarks.INTERDICTION), *(world.all(Wallmeister) if side == "wp" else ())]
    return {each.hex for each in found if each.hex and not is_lettered(each.hex)}


def is_obstructed(world: World, side: str, hex: str) -> bool:
    return hex in obstructed(world, side)


def _mine_in(world: World, hex: str) -> Wallmeister | None:
    return next((each for each in world.all(Wallmeister) if each.hex == hex and each.mined), None)


def mined(world: World, side: str) -> set[str]:
    """The hexes in which this side's troops may meet a nuclear mine."""
    return {each.hex for each in world.all(Wallmeister) if each.mined and side == "wp"}


def _form(view: View, chosen: Values) -> Fields:
    return [hex_field(f"hex{n}", f"Marker {n}", optional=True) for n in range(1, MARKERS + 1)]


@action(
    "place-wallmeister",
    "Place the Wallmeister markers",
    group="Ground",
    rules=["30.10"],
    form=_form,
    when=lambda view: view.viewer == "nato" and view.option("wallmeister") and not view.all(Demolitions),
    now=during("assignment"),
    verb="Place",
    help="Once a game, in NATO countries. WP then rolls three dice and removes the markers with those numbers.",
)
def place_wallmeister(t: Table, /, **hexes: str) -> None:
    placed = {int(name.removeprefix("hex")): hex for name, hex in hexes.items() if hex}
    if not placed:
        raise Refusal("Give the hex of at least one marker.")
    for n, hex in placed.items():
        # A marker needs land, but enemy troops do not keep it out.
        placement.check(t, hex, [], rule="30.10")
        ground = Unit(side="nato").cannot_be_in(terrain.features(t, hex) or frozenset())
        t.require(not ground, f"Marker {n} cannot be in {hex}: it is {ground}.", "30.10")
        is_eastern = control.is_known(t) and control.Front(t, t.side).at_start(hex) == "wp"
        t.require(not is_eastern, f"{hex} is not in a NATO country.", "30.10")
    t.add(Demolitions())
    die = Roll(D10, "Wallmeister", prompt="the marker with this number is removed")
    t.gather("wp", *[die] * REMOVALS)
    with t.among(t.everyone):
        rolls = [throw(t, die, "wp") for _ in range(REMOVALS)]
        t.say(f"NATO places its Wallmeister markers. WP rolls {listed(map(str, rolls))}, and removes those.", "30.10")
    left = [
        t.add(Wallmeister(side="nato", name=f"Wallmeister {n}", hex=h)) for n, h in placed.items() if n not in rolls
    ]
    t.announce(f"These interdict WP for good: {listed(each.hex for each in left) or 'none'}.", "30.10", "board")


@step("enter-wallmeister-hex", rules=["30.10"])
def enter_wallmeister_hex(t: Table, units: Sequence[Id], hex: str) -> None:
    marker = _mine_in(t, hex)
    troops = [unit for unit in t.each(Unit, units) if unit.side == "wp" and not unit.lost]
    if marker and troops:
        # The question would give a hidden unit away, so the mine's crew finds it first.
        markers.reveal(t, troops, "30.10")
        t.then_as("nato", offer_mine, marker=marker.id, units=units)


@step("offer-nuclear-mine", rules=["30.10"])
def offer_mine(t: Table, marker: Id, units: Sequence[Id] = ()) -> None:
    mine = t.get(Wallmeister, marker)
    options = {"no": "Hold", "yes": "Set it off\nA small nuclear attack, with no release needed"}
    title = f"WP has entered {mine.hex}. Set off the nuclear mine?"
    if t.ask("nato", title, choice("fire", "Mine", options, default="no"), rule="30.10")["fire"] == "yes":
        t.change(mine, mined=False)
        t.then(nuclear_strike, magnitude="small", hex=mine.hex)
        if passing := [unit.id for unit in t.each(Unit, units) if unit.hex != mine.hex]:
            t.then(irradiate, units=passing, hits=MAGNITUDES["small"][0])
