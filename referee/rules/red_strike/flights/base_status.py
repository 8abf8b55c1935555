"""Bases that are laid out, interdicted, overrun or repaired [11.1.3, 16.1, 16.8, 19.2]."""

from collections.abc import Sequence

from referee.engine import hexes
from referee.engine.forms.fields import Fields, Values, hex_field, text
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike.battlefield import adn, air_bases, control, land, supplies
from referee.rules.red_strike.battlefield.hits import witnesses
from referee.rules.red_strike.counters.units import Unit, in_play, own
from referee.rules.red_strike.flights import landing
from referee.rules.strike.counters import markers

REPAIR_COST = {"base": 2, "aircraft": 1}


def _has_a_runway(world: World, hex: str) -> bool:
    """A road or an airport. Until the roads are painted, that is the player's word."""
    if not terrain.knows(world, "roads") or any(unit.role == "airport" and unit.hex == hex for unit in in_play(world)):
        return True
    hexsides = (terrain.between(world, hex, beside) for beside in hexes.neighbours(hex, world.grid(hex)))
    return any("road" in each for each in (terrain.features(world, hex) or (), *hexsides))


def _is_over_the_border(world: World, side: str, hex: str) -> bool:
    """Control at the start follows the Inner-German Border, except in West Berlin [1.4.1.1]."""
    if land.is_in_west_berlin(world, hex):
        return side == "nato"
    return control.is_known(world) and control.Front(world, side).at_start(hex) == world.enemy(side)


@action(
    "deploy-eab",
    "Deploy an emergency air base",
    group="Air",
    rules=["16.1.1"],
    form=lambda view, chosen: [
        hex_field(help="A road or airport hex on your side of the border."),
        text("name", "Name", optional=True),
    ],
    when=lambda view: any(unit.is_air for unit in own(view)),
    undo="free",
    verb="Deploy",
    help="It holds one air unit, which has one sortie and needs no mode. It cannot be moved again.",
)
def deploy_eab(t: Table, hex: str, name: str) -> None:
    strip = t.add(Unit(side=t.side, name=name or f"EAB {hex}", type="base", role="eab", hex=hex, capacity=1))
    placement.check(t, hex, [strip], rule="16.1.1")
    t.require(not _is_over_the_border(t, t.side, hex), f"{hex} is on the enemy's side of the border.", "16.1.1")
    t.require(_has_a_runway(t, hex), f"{hex} has no road, and no airport that the app knows of.", "16.1.1")
    news = f"{t.side_name(t.side)} deploys {strip.name} in {hex}."
    chores.give(
        t, t.everyone, f"{t.side_name(t.side)} deploys {strip.name}: put an EAB counter in {hex}.", "16.1.1", news=news
    )


@step("interdicted-base", rules=["11.1.3"])
def interdicted_base(t: Table, hex: str) -> None:
    for base in (unit for unit in in_play(t) if unit.type == "base" and unit.hex == hex):
        for aircraft in air_bases.based_at(t, base):
            air_bases.lose_sorties(t, aircraft)
        t.announce(f"Every aircraft of {base.name} loses a sortie.", "11.1.3")


def evacuate(t: Table, base: Unit, *, is_watched: bool = False, eligible_only: bool = False) -> None:
    """Aircraft on a base that is captured flee with no sortie left, each to a base of its owner's choice [16.1].

    If the enemy would see the pause, it is made even at an empty base.
    """
    fleeing = [unit for unit in air_bases.based_at(t, base) if not unit.marker]
    fields = []
    for unit in fleeing:
        havens = [each for each in landing.in_reach(t, unit, base.hex) if each.id != base.id]
        if eligible_only:
            havens = [each for each in havens if landing.is_eligible(t, unit, each, havens)]  # [26.3, 30.26]
        if nearest := landing.refuge(t, unit, base.hex):
            fields.append(pick(unit.id, f"{unit.name} flees to", havens, default=nearest.id))
    homes = {}
    if fields or is_watched:
        help = "" if fields else "None has anywhere to go, or none is there. The enemy is not told that."
        homes = t.ask(base.side, f"Where do the aircraft of {base.name} go?", *fields, rule="16.1", help=help)
    for unit in fleeing:
        home = t.find(Unit, homes.get(unit.id))
        if home and home.is_field and air_bases.based_at(t, home):
            home = landing.refuge(t, unit, base.hex)  # It holds one air unit [10.2].
        if home:
            landing.rebase(t, t.change(unit, sorties=0, worn=True), home)


def _overrun_form(view: View, chosen: Values) -> Fields:
    return [pick("unit", "Base or ADN site", [u for u in own(view) if u.type in ("base", "adn") and not u.is_box])]


@action(
    "overrun",
    "Give up an overrun base or site",
    group="Air",
    rules=["16.1", "16.1.4", "16.8"],
    form=_overrun_form,
    umpire=True,
    verb="Give up",
    help="For enemy troops whose move into its hex the app has not seen. Neither side can use it again.",
)
def overrun(t: Table, unit: Id) -> None:
    _give_up(t, t.get(Unit, unit))


@step("troops-overrun", rules=["16.1", "16.1.4", "16.8"])
def troops_overrun(t: Table, units: Sequence[Id], hex: str) -> None:
    """Enemy bases and ADN sites fall as soon as troops enter their hex."""
    troops = [unit for unit in t.remaining(Unit, units) if not unit.lost]
    # The fall of a site would give hidden troops away, so it waits until they are seen there.
    if all(unit.is_hidden(t) for unit in troops):
        return
    for site in in_play(t, t.enemy(troops[0].side)).having(lambda unit: unit.type in ("base", "adn")):
        if site.hex == hex:
            t.then_as(site.side, site_falls, unit=site.id)


@step("site-falls", rules=["16.1", "16.8"])
def site_falls(t: Table, unit: Id) -> None:
    if not (place := t.get(Unit, unit)).lost:
        _give_up(t, place, is_watched=True)


def _give_up(t: Table, place: Unit, *, is_watched: bool = False) -> None:
    if place.type == "base" and place.role != "airport":
        evacuate(t, place, is_watched=is_watched)
    hits = adn.SITE_HITS if place.type == "adn" else place.hits
    rule = "16.8" if place.type == "adn" else "16.1"
    t.announce(f"{place.name} is overrun, and lost for the rest of the game.", rule, "result")
    markers.eliminate(t, t.change(place, hits=hits, assessed=hits if place.type == "adn" else place.assessed))
    if place.type == "adn":
        t.then(adn.register_hits, unit=place.id, hits=hits)


def _repair_cost(unit: Unit) -> int:
    return REPAIR_COST["aircraft" if unit.is_air else "base"]


def _repair_form(view: View, chosen: Values) -> Fields:
    turn = view.one(Turn).number
    damaged = [u for u in own(view) if u.hits and (u.is_air or u.type == "base") and u.repaired_in != turn]
    notes = {}
    for unit in damaged:
        notes[unit.id] = f"{count(unit.hits, 'hit')} · {_repair_cost(unit)} SP"
        if unit.is_air:
            notes[unit.id] += " · sits out next turn"  # [19.2]
    return [pick_many("units", "Take one hit off", notes)]


@action(
    "repair",
    "Repair bases and aircraft",
    group="Air",
    rules=["19.2"],
    form=_repair_form,
    now=always,
    undo="free",
    verb="Repair",
)
def repair(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        t.require(not unit.marker, f"{unit.name} is in the air.", "19.2")
        supplies.spend_on(t, unit, _repair_cost(unit), f"repair of {unit.name}", "19.2")
        unit = t.change(unit, hits=unit.hits - 1, repaired_in=t.one(Turn).number)
        t.tell(witnesses(t, unit), f"{unit.name} is repaired, and has {count(unit.hits, 'hit')}.", "19.2", "board")
