"""Ground that is worth victory points [1.4.1.1, 20.1, 20.4.1-20.4.3, 20.4.8]. Its points last while it is held."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, hex_field, text
from referee.engine.forms.unit_fields import pick
from referee.engine.hexes import is_lettered
from referee.engine.map import terrain
from referee.engine.map.painting import MapWord
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, during
from referee.engine.state.world import View, World
from referee.engine.things import Card, Id, Public
from referee.engine.words import titled
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import air_bases, command, control
from referee.rules.red_strike.battlefield.railways import lose_capacity
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.politics import claims
from referee.rules.red_strike.politics.escalation import Ruin
from referee.rules.red_strike.politics.victory import award, end_game

POINTS = {"city": 1, "port": 10, "oil-terminal": 5, "oil-rig": 1, "nuclear-facility": 1}
WP_POINTS = {"ruhr": 3, "bridgehead": 6}
TITLES = {"ruhr": "Ruhr hex", "bridgehead": "Bridgehead across the Rhine", "channel": "Channel coast"}
RUHR_HEXES, WHOLE_RUHR = 8, 26
RUHR = MapWord("ruhr", "The Ruhr")


@dataclass(frozen=True, kw_only=True)
class Holding(Public):
    """An objective in enemy hands; its side is the captor."""

    kind = "holding"

    what: str = ""
    hex: str = ""

    @property
    def title(self) -> str:
        return " ".join(filter(None, (TITLES.get(self.what) or titled(self.what), self.name, self.hex)))

    def card(self, view: View) -> Card:
        return Card(self.title, group="Objectives held")


def is_captured(world: World, side: str, hex: str) -> bool:
    """Whether `side`'s enemy holds an objective there."""
    return bool(hex) and any(each.hex == hex for each in world.all(Holding, world.enemy(side)))


def is_lost(world: World, side: str, hex: str) -> bool:
    """Whether the app knows a place to be in enemy hands."""
    return bool(command.seen_in(world, hex, world.enemy(side))) or is_captured(world, side, hex)


def _sites(world: World, hex: str) -> list[Unit]:
    return list(world.select(Unit).having(lambda unit: unit.type in ("base", "adn")).by_hex().get(hex, ()))


def is_hostile(world: World, side: str, hex: str) -> bool:
    """Whether `side` knows that the enemy controls a hex, troops or no troops [1.4.1.1].

    Where the map does not tell, a base or an ADN site stands in a hex of its own side's [16.1, 16.8], until the other's
    troops enter it. A Strategic hex has room for both sides.
    """
    if control.is_known(world) and (holder := control.Front(world, side).holder(hex)):
        return is_captured(world, side, hex) or (holder != side and not command.troops_in(world, hex, side))
    if is_lettered(hex) or not any(site.side != side for site in _sites(world, hex)):
        return is_captured(world, side, hex)
    known = world.known_to(side) if isinstance(world, Table) else world
    sites = _sites(known, hex)
    own_bases = [site for site in sites if site.side == side and site.type == "base"]
    # A seized base is its captor's airport, but a raid takes no hex [30.26].
    theirs = [site for site in sites if site.side != side and not (site.lost or (own_bases and site.role == "airport"))]
    has_foothold = any(map(air_bases.is_open, own_bases)) or bool(command.troops_in(world, hex, side))
    return is_captured(world, side, hex) or (bool(theirs) and not has_foothold)


def is_ruined(world: World, hex: str) -> bool:
    """Whether a city or a port there has been destroyed [8.4]."""
    ports = (unit.hex for unit in world.all(Unit) if unit.role == "port" and unit.lost)
    return bool(hex) and hex in (*ports, *(ruin.hex for ruin in world.all(Ruin)))


def _worth(world: World, side: str) -> int:
    held = [each.what for each in world.all(Holding, side)]
    bonus = WHOLE_RUHR - RUHR_HEXES * WP_POINTS["ruhr"] if held.count("ruhr") == RUHR_HEXES else 0
    return sum((POINTS | WP_POINTS)[what] for what in held) + bonus


def _is_playing(view: View) -> bool:
    return not view.one(Turn).over


def _take_form(view: View, chosen: Values) -> Fields:
    kinds = {what: f"{titled(what)}\n{points} VP" for what, points in POINTS.items()}
    if view.viewer == "wp":
        kinds |= {
            "ruhr": f"{TITLES['ruhr']}\n3 VP, or {WHOLE_RUHR} for all {RUHR_HEXES}",
            "bridgehead": f"{TITLES['bridgehead']}\n6 VP for 12 RE on the west bank",
            "channel": f"{TITLES['channel']}\nWith a supply line overland, it wins the game",
        }
    return [
        choice("what", "Objective", kinds, default="city"),
        hex_field(optional=True),
        text("name", "Name", optional=True),
    ]


@action(
    "take-objective",
    "Capture an objective",
    group="Victory",
    rules=["1.4.1.1", "20.1", "20.4"],
    form=_take_form,
    when=_is_playing,
    now=during("end"),
    verb="Capture",
    help="A hex is taken by a ground unit that enters it and can trace supply.",
)
def take_objective(t: Table, what: str, hex: str, name: str) -> None:
    alike = [each for each in t.all(Holding) if each.what == what]
    if any((hex and each.hex == hex) or what == "bridgehead" for each in alike):
        raise Refusal("That is recorded as captured already. If it has been won back, use Retake an objective.")
    if what == "ruhr" and len(alike) == RUHR_HEXES:
        raise Refusal(f"The Ruhr has {RUHR_HEXES} hexes, and all are held.")
    claims.check(t, what, hex)
    if what == "channel":
        t.announce("WP claims a supplied hex on the Channel coast.", "20.4.3")
        t.then(confirm_channel)
    else:
        _capture(t, t.side, what, hex, name)


def _capture(t: Table, side: str, what: str, hex: str, name: str) -> None:
    before = _worth(t, side)
    holding = t.add(Holding(side=side, name=name, what=what, hex=hex))
    award(t, side, _worth(t, side) - before, holding.title, "20.4")
    is_ruhr_city = what == "ruhr" and "city" in (terrain.features(t, hex) or ())
    if what in ("city", "port") or is_ruhr_city:
        lose_capacity(t, t.enemy(side), hex)
    for unit in in_play(t, t.enemy(side)):
        # A port may be only painted on the map, with nothing but its ships in the app.
        is_part = (unit.type, unit.role) == ("installation", what) or unit.in_port
        if hex and unit.hex == hex and is_part:
            t.trigger(events.captured, unit=unit.id)


@step("confirm-channel", rules=["20.4.3"])
def confirm_channel(t: Table) -> None:
    """NATO checks the supply line, and may dispute the result."""
    end_game(t, "wp", "An automatic strategic victory for WP, which has reached the Channel.", "20.4.3", "wp")


@action(
    "retake-objective",
    "Retake an objective",
    group="Victory",
    rules=["20.4.8"],
    form=lambda view, chosen: [pick("objective", "No longer held by its captor", view.all(Holding))],
    when=_is_playing,
    umpire=True,
    verb="Retake",
)
def retake_objective(t: Table, objective: Id) -> None:
    holding = t.get(Holding, objective)
    before = _worth(t, holding.side)
    t.remove(holding)
    award(t, holding.side, _worth(t, holding.side) - before, f"{holding.title} is retaken", "20.4.8")


@step("port-destroyed", rules=["11.1.1.1"])
def port_destroyed(t: Table, unit: Id) -> None:
    if (port := t.get(Unit, unit)).role == "port":
        lose_capacity(t, port.side, port.hex)


def prizes(world: World, side: str, hex: str) -> list[str]:
    """What the app knows of in a hex that is worth points to a side that captures it."""
    painted = terrain.features(world, hex) or frozenset()
    sites = world.select(Unit, world.enemy(side)).having(lambda unit: unit.type == "installation").by_hex()
    found = {*painted, *(unit.role for unit in sites.get(hex, ()))}
    if side == "wp" and RUHR.word in found:
        found.discard("city")
    return [what for what in (*POINTS, *([RUHR.word] if side == "wp" else [])) if what in found]


def points_for(world: World, side: str, hex: str) -> int:
    return sum((POINTS | WP_POINTS)[what] for what in prizes(world, side, hex))


def change_hands(t: Table, side: str, hex: str) -> None:
    """Score a hex whose control has openly passed to this side [20.4.8]."""
    for lost in [each for each in t.all(Holding, t.enemy(side)) if each.hex == hex and each.what != "bridgehead"]:
        retake_objective.run(t, lost.id)
    if control.Front(t, side).at_start(hex) == t.enemy(side):
        held = {each.what for each in t.all(Holding, side) if each.hex == hex}
        for what in (each for each in prizes(t, side, hex) if each not in held):
            _capture(t, side, what, hex, terrain.painted(t).labels["name"].get(hex, ""))


@step("notice-objective", rules=["1.4.1.1"])
def notice_objective(t: Table, units: Sequence[Id], hex: str) -> None:
    """Where the app does not know whose a place was, or scoring would betray hidden troops, it only reminds."""
    troops = t.each(Unit, units)
    side = troops[0].side
    is_known = control.is_known(t)
    if is_known and all(unit.is_public(t) for unit in troops):
        return
    held = [each for each in t.all(Holding) if each.hex == hex]
    if any(each.side != side for each in held):
        t.tell(side, f"The enemy scores for {hex}: use Retake an objective.", "20.4.8", "notice")
    elif prizes(t, side, hex) and not held and not (is_known and control.Front(t, side).at_start(hex) == side):
        t.tell(
            side, f"If {hex} was the enemy's and you can trace supply, use Capture an objective.", "20.4.8", "notice"
        )
