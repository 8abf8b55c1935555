"""What a nuclear or a chemical attack does, however it is delivered [18]. The acting side is the attacker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.forms.fields import choice
from referee.engine.map import terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, phase
from referee.engine.state.world import View, World
from referee.engine.steps import Step
from referee.engine.things import Card, Id, Public
from referee.engine.words import listed, slug
from referee.rules import chores
from referee.rules.red_strike.battlefield import air_bases, command
from referee.rules.red_strike.battlefield.battles import aims_at_cardboard, hit_cardboard
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits
from referee.rules.red_strike.battlefield.railways import lose_capacity
from referee.rules.red_strike.counters import berths
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.counters.units import stack as under
from referee.rules.red_strike.politics.victory import award
from referee.rules.red_strike.politics.world_opinion import Tension, move_defcon, shift_opinion
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.units import Marker, where

MAGNITUDES = {"small": (4, 1), "medium": (7, 2), "massive": (10, 3)}
"""Hits, and steps of World Opinion."""
FIRST_NUCLEAR, FIRST_CHEMICAL, CHEMICAL_OPINION = 15, 5, 3


@dataclass(frozen=True, kw_only=True)
class Cloud(Public):
    """A Nuclear Attack marker, and from its first End Stage a Nuclear Contamination marker."""

    kind = "cloud"

    hex: str = ""
    age: int = 0
    """End Stages since the attack."""
    settled: bool = False
    """Under 30.4, one that has spread already."""

    def card(self, view: View) -> Card:
        return Card("Nuclear Contamination" if self.age else "Nuclear Attack", self.hex, "Markers on the board")


@dataclass(frozen=True, kw_only=True)
class Ruin(Public):
    """A destroyed city, port or sonobuoy field; its side is the one that lost it."""

    kind = "ruin"

    hex: str = ""

    def card(self, view: View) -> Card:
        return Card("Destroyed", self.hex, "Markers on the board")


def released(world: World, side: str) -> bool:
    return side in world.one(Tension).released


def _is_rogue(world: World, side: str, launcher: Unit | None) -> bool:
    """A rogue officer strikes in the first Action Stage, and NATO's does so with a B-52 [30.21]."""
    if side not in (*world.one(Tension).rogues, *world.one(Tension).unleashed):
        return False
    if world.option("track_sequence") and not phase(world).id.endswith("-1"):
        return False
    if side == "wp" or not launcher:
        return True
    return launcher.is_air and (not launcher.model or "b52" in slug(launcher.model).replace("-", ""))


def may_go_nuclear(world: World, side: str, launcher: Unit | None = None) -> bool:
    return released(world, side) or _is_rogue(world, side, launcher)


def require_release(t: Table, launcher: Unit | None = None) -> None:
    """For the first step of an action that fires a nuclear warhead."""
    reason = f"{t.side_name(t.side)} has no release for nuclear weapons."
    t.require(may_go_nuclear(t, t.side, launcher), reason, "18.2", public=True)


def require_no_friends_in(t: Table, hex: str, rule: str) -> None:
    """A warhead that is aimed at its own side's troops is most likely a mistyped hex."""
    friends = command.troops_in(t, hex, t.side) if hex else []
    ashore = listed(unit.name for unit in friends if not unit.aboard)
    t.require(not ashore, f"{hex} holds your own {ashore}.", rule)


def note_rogue_strike(t: Table, launcher: Unit | None = None) -> None:
    """A nuclear warhead is on its way. Only a strike of the kind that is owed settles the debt [30.21]."""
    now = t.one(Tension)
    if t.side in now.rogues and _is_rogue(t, t.side, launcher):
        t.change(now, rogues=[side for side in now.rogues if side != t.side], unleashed=(*now.unleashed, t.side))


def is_soviet(unit: Unit) -> bool:
    """A WP unit with no nation entered counts as Soviet."""
    return unit.side == "wp" and unit.nation.casefold() in ("", "ussr", "su", "sov", "soviet", "soviet union", "russia")


def chemical_bar(world: World, unit: Unit) -> str:
    """Why this unit may not use chemicals, if it may not [18.3, 30.2]."""
    if is_soviet(unit):
        return ""
    if unit.side == "wp" or unit.nation.casefold().replace(".", "") not in ("", "us", "usa", "united states"):
        return "Only Soviet and US units use chemicals."
    if doctrine(world, unit.side, "nato"):
        return "NATO doctrine allows no chemicals."
    return "" if world.one(Tension).chemical_since else "The US uses chemicals only in retaliation."


def require_chemicals(t: Table, unit: Unit) -> None:
    """For the first step of an action that fires a chemical warhead."""
    t.require(not chemical_bar(t, unit), chemical_bar(t, unit), "18.3", public=unit.is_public(t))


def record_chemical_use(t: Table, by: str) -> None:
    before = t.one(Tension)
    victim = t.enemy(by)
    if by in before.chemical_users:
        return
    since = before.chemical_since or t.one(Turn).number
    t.change(before, chemical_since=since, chemical_users=(*before.chemical_users, by))
    if not before.chemical_since:
        award(t, victim, FIRST_CHEMICAL, "the first chemical attack", "20.4.9")
    shift_opinion(t, victim, CHEMICAL_OPINION, "chemical warfare", "18.3")


def has_nbc(t: Table, units: Sequence[Unit]) -> bool:
    """Their owner is asked if the app cannot tell. An HQ supports no ship [15.1.3]."""
    if units[0].is_naval:
        ashore = command.troops_in(t, where(t, units[0]), units[0].side)
        return any(unit.role == "support" and "nbc" in unit.support for unit in ashore)
    known = command.supported(t, units, "nbc")
    asked = f"nbc/{units[0].id}"
    # Support that arrives while the question is open has come too late to settle it.
    if known is not None and asked not in t.journal:
        return known
    t.journal[asked] = ""
    title = f"NBC support for {listed(u.name for u in units)}?"
    help = "From a unit there, or an HQ in range."
    return bool(
        t.ask(units[0].side, title, choice("nbc", "NBC", ("no", "yes")), rule="15.1.2.5", help=help)["nbc"] == "yes"
    )


@step("contaminate-base", rules=["18.2.2", "18.3"])
def contaminate_base(t: Table, base: Id, rule: str) -> None:
    """Its aircraft lose their sorties, or one each with NBC support. Only the owner learns which."""
    home = t.get(Unit, base)
    turn = t.one(Turn).number
    if home.lost or (rule == "18.3" and home.gassed_in == turn):
        return
    protected = has_nbc(t, [home])
    if rule == "18.3":
        t.change(home, gassed_in=turn)
    for aircraft in air_bases.based_at(t, home):
        air_bases.lose_sorties(t, aircraft, 1 if protected else max(1, aircraft.sorties))
    t.tell(home.side, f"Aircraft at {home.name} {'lose a sortie' if protected else 'fly no more this turn'}.", rule)


@step("chemical-strike", rules=["18.3"])
def chemical_strike(t: Table, target: Id | None = None, fob: bool = False) -> None:
    """A chemical warhead has been used. Give the `target` if it hit; hits from the Missile Table are the caller's."""
    record_chemical_use(t, t.side)
    if (base := t.find(Unit, target)) and base.type == "base":
        t.announce(f"{base.name} is under chemical attack.", "18.3", "result")
        t.then(contaminate_base, base=base.id, rule="18.3")
    elif base and fob:
        t.announce(f"Any FOB with {base.name} is under chemical attack.", "18.3", "result")
        ground_aircraft(t, [base], "18.3")  # [16.1.3.1]


def record_nuclear_use(t: Table, magnitude: str) -> None:
    before = t.one(Tension)
    victim = t.enemy(t.side)
    turn = t.one(Turn).number
    t.change(before, nuclear_in=turn, released=tuple(dict.fromkeys((*before.released, victim))))
    if not before.nuclear_in:
        award(t, victim, FIRST_NUCLEAR, "the first nuclear attack", "20.4.9")
    if victim not in before.released:
        t.announce(f"{t.side_name(victim)} may retaliate at will.", "18.2")
    shift_opinion(t, victim, MAGNITUDES[magnitude][1], f"a {magnitude} nuclear attack", "18.2")
    if before.nuclear_in != turn:
        move_defcon(t, t.side, -1)


def exposed(world: World, hex: str) -> list[Unit]:
    """What is on the ground or the sea in a hex. A holding box is out of reach [1.4.2.1].

    Troops that are aboard a transport have left their hex, and take its hits [17.10].
    """
    there = (unit for unit in in_play(world) if hex and where(world, unit) == hex)
    return [unit for unit in there if not (unit.is_air or unit.type == "ewda" or unit.is_box or unit.aboard)]


def ground_aircraft(t: Table, struck: Sequence[Unit], rule: str) -> None:
    """Queue the effect on air bases, of which a carrier [17.1.1.1] and a FOB [16.1.3.1] are two kinds.

    A question about a FOB must not betray it.
    """
    for unit in struck:
        if unit.is_base:
            t.then(contaminate_base, base=unit.id, rule=rule)
        elif unit.type == "ground" and air_bases.based_at(t, unit):
            t.privately(unit.side, contaminate_base, base=unit.id, rule=rule)


@step("irradiate", rules=["18.2.2"])
def irradiate(t: Table, units: Sequence[Id], hits: int) -> None:
    """Evenly over one side's stack: assault units do not shield the others [14.1.2]."""
    stack = [unit for unit in t.remaining(Unit, units) if not unit.lost]
    for id, taken in spread(t, [stack], hits, hits_left, "18.2.2").items():
        take_hits(t, t.get(Unit, id), taken)


def expose(t: Table, effect: Step[...], stack: Sequence[Unit], **values: Any) -> None:
    """Queue a nuclear effect on one side's units. A question about hidden ones must pause nobody else."""
    units = [unit.id for unit in stack]
    if all(unit.is_hidden(t) for unit in stack):
        t.privately(stack[0].side, effect, units=units, **values)
    else:
        t.then(effect, units=units, **values)


def stacks_of(world: World, units: Sequence[Unit]) -> list[list[Unit]]:
    """Each side's troops, then its ships."""
    groups = ([u for u in units if u.side == s and u.type in types] for types in _STACKED for s in world.sides)
    return [group for group in groups if group]


_STACKED = (("ground",), ("surface", "submarine"))


def destroy_place(t: Table, side: str, hex: str, rule: str) -> None:
    """A city or a port of `side`'s, once."""
    if not any(ruin.hex == hex for ruin in t.all(Ruin)):
        t.add(Ruin(side=side, hex=hex))
        news = f"{hex} is destroyed: it is no longer a supply source."
        chores.give(
            t, t.everyone, f"Put a Destroyed marker on {hex}: it is no longer a supply source.", rule, news=news
        )
        lose_capacity(t, side, hex)


def destroy(t: Table, unit: Unit) -> None:
    """Outright. A convoy's hits are what tell its loss from a correction [17.8, 20.4.7]."""
    markers.eliminate(t, t.change(unit, hits=max(unit.hits, unit.limit or 0)) if unit.is_convoy else unit)


def _flatten(t: Table, hex: str, struck: Sequence[Unit], target: Id | None, city: bool) -> None:
    """Cities and ports go whatever the magnitude, with the ships in port; so does a base that was the target."""
    features = terrain.features(t, hex) or frozenset()
    is_place = city or {"city", "port"} & features or any(u.role == "port" or u.in_port for u in struck)
    if is_place and hex:
        destroy_place(t, t.enemy(t.side), hex, "18.2.2")
    if "sonobuoy" in features and not any(ruin.hex == hex for ruin in t.all(Ruin)):
        t.add(Ruin(side="nato", hex=hex))
        news = f"The sonobuoys in {hex} are destroyed."
        chores.give(t, t.everyone, f"Put a Destroyed marker on the sonobuoys in {hex}.", "18.2.2", news=news)
    for unit in struck:
        if unit.role == "port" or unit.in_port or (unit.type == "base" and unit.id == target):
            t.announce(f"{unit.name} is destroyed.", "18.2.2", "result")
            destroy(t, unit)


@step("nuclear-strike", rules=["18.2"])
def nuclear_strike(
    t: Table,
    magnitude: str,
    hex: str = "",
    target: Id | None = None,
    city: bool = False,
    hit: bool = True,
    missile: bool = False,
) -> None:
    """A nuclear warhead on a hex, or on a `target` and its hex. One that missed still escalates the war."""
    aim = t.find(Unit, target)
    hex = hex or (where(t, aim) if aim else "")
    place = f" on {hex}" if hex else ""
    t.announce(f"{t.side_name(t.side)} makes a {magnitude} nuclear attack{place}.", "18.2", "result")
    if hit and (hex or aim):
        struck = [unit for unit in exposed(t, hex) if not (missile and unit.is_immune)]  # [15.1.3]
        if aim and aim not in struck and not aim.aboard:
            # With no hex, those under its marker are still known to be with it.
            fleet = t.find(Marker, aim.marker) if aim.is_naval else None
            struck += [unit for unit in (under(t, fleet) if fleet else [aim]) if unit not in struck]
        for port in [unit for unit in struck if unit.is_port]:
            struck += [ship for ship in berths.ships_in(t, port) if ship not in struck]  # [8.4]
        t.add(Cloud(side=t.side, hex=hex))
        t.announce("Put a Nuclear Attack marker on the hex.", "18.2.2", "board")
        if not t.blind and aims_at_cardboard(t, t.side) and not any(unit.is_assault for unit in struck):
            hit_cardboard(t, t.enemy(t.side), hex, MAGNITUDES[magnitude][0], "18.2.2")
        _flatten(t, hex, struck, target, city)
        ground_aircraft(t, struck, "18.2.2")
        for stack in [*([u] for u in struck if u.type in ("adn", "installation")), *stacks_of(t, struck)]:
            expose(t, irradiate, stack, hits=MAGNITUDES[magnitude][0])
    record_nuclear_use(t, magnitude)
