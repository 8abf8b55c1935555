"""Search and rescue of downed crews [26]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, text
from referee.engine.forms.unit_fields import pick
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE, Card, Id, Public
from referee.engine.words import listed
from referee.rules.baltic.counters import geography
from referee.rules.baltic.counters.airborne import Flight, own_flights
from referee.rules.baltic.counters.conditions import SIDES, planning
from referee.rules.baltic.counters.rolls import ROUGH, TYPED, About, at_least, roll
from referee.rules.baltic.counters.ships import RADAR, Ship, TaskForce, afloat, ships_of

NEEDED = {"nato": 7, "wp": 8}
TRIGGER = 6
AWAITING = "awaiting rescue"
_AT_SEA = "26.12, 26.21"
"""Both rules, since naming one would say whether a real ship is alongside."""
_FATES = {"rescued": "Rescued", "captured": "Captured", "KIA": "KIA"}
_MODIFIERS = {
    "enemy_ship": ("An enemy ship within 3", -2),
    "rough_sea": ("Rough Sea", -2),
    "friendly_side": ("On the friendly side of the border", 2),
    "helo": ("A friendly ship with a Helo within 3", 2),
    "patrol": ("A Maritime Patrol in good order within 8", 2),
    "coast": ("Friendly land within 1", 2),
}


@dataclass(frozen=True, kw_only=True)
class Crew(Public):
    kind = "crew"

    fate: str = AWAITING

    def card(self, view: View) -> Card:
        return Card(self.name, self.fate, "Downed crews")


def record(t: Table, name: str, fate: str, rule: str) -> Crew:
    t.announce(f"{name}: {fate}.", rule, "result")
    return t.add(Crew(side=t.side, name=name, fate=fate))


def _rescue_roll(t: Table, side: str, holds: Values, subject: str = "") -> str:
    modifiers = {label.lower(): value for name, (label, value) in _MODIFIERS.items() if holds[name]}
    needs = at_least(NEEDED[side], modifiers, dice=1)
    total, working = roll(t, "rescue", modifiers, About(subject), needs, dice=1, secret=bool(subject))
    t.say(f"A {t.side_name(side)} crew needs {NEEDED[side]}: {working}.", "26.21", "working")
    return "rescued" if total >= NEEDED[side] else "KIA"


@procedure(
    "csar-simple",
    "Simple CSAR at sea",
    ["26.12", "26.21"],
    choice("side", "Crew", SIDES),
    flag("alongside", "In or next to the hex of a ship of the side whose waters these are"),
    *(flag(name, label) for name, (label, _) in _MODIFIERS.items()),
)
def csar_simple(t: Table, /, side: str, alongside: bool, **holds: Any) -> Values:
    if alongside:
        t.say("The ship picks the crew up, with no roll.", "26.12")
        return {"crew": "rescued" if holds["friendly_side"] else "captured"}
    return {"crew": _rescue_roll(t, side, holds)}


def _triggers(t: Table, at_sea: bool, friendly_side: bool, night: bool, rough_sea: bool, about: About = TYPED) -> bool:
    """Whether a downed crew gets a CSAR mission [26.3]."""
    modifiers = {}
    if night:
        modifiers["night"] = 3
    if at_sea:
        if friendly_side:
            modifiers["friendly side"] = 1
        else:
            modifiers["enemy side"] = -1
        if rough_sea:
            modifiers["Rough Sea"] = -1
    total, working = roll(t, "CSAR mission", modifiers, about, at_least(TRIGGER, modifiers, dice=1), dice=1)
    t.say(f"A mission needs {TRIGGER}: {working}.", "26.3", "working")
    return total >= TRIGGER


@procedure(
    "csar-trigger",
    "Trigger a CSAR mission",
    ["26.3"],
    flag("at_sea", "In a Sea hex"),
    flag("friendly_side", _MODIFIERS["friendly_side"][0]),
    flag("night", "Night"),
    ROUGH,
)
def csar_trigger(t: Table, /, **holds: Any) -> Values:
    if holds["friendly_side"] and not holds["at_sea"]:
        raise Refusal("A crew on friendly land gets no mission: Red Storm's rules deal with it.", "26.3")
    triggered = _triggers(t, **holds)
    return {"triggered": triggered, "crew": AWAITING if triggered else "captured"}


def _is_within(world: World, a: str, b: str, most: int) -> bool:
    return (range := world.distance(a, b)) is not None and range <= most


def _ships_near(world: World, side: str, hex: str, most: int) -> list[Ship]:
    """Dummies have none, and sinking ships count [35.82]."""
    return [ship for f in afloat(world, side) if _is_within(world, f.hex, hex, most) for ship in ships_of(world, f)]


def _in_doubt(t: Table, hex: str, friendly_side: bool) -> list[TaskForce]:
    """The enemy counters that bear on a crew's fate at sea, and that it could show to be real or dummies."""
    if t.option("csar") == "simple":
        within = 3
    elif friendly_side:
        return []
    else:
        within = 1
    near = [force for force in afloat(t, t.enemy(t.side)) if _is_within(t, force.hex, hex, within)]
    return [force for force in near if not (force.level >= RADAR or force.radar_on or force.aaa_active)]


def _down_form(view: View, chosen: Values) -> Fields:
    where = hex_field(label="Lands in hex", refresh=True)
    hex = current(where, chosen) or ""
    patrols = [f for f in own_flights(view) if f.task == "maritime-patrol" and not (f.disordered or f.aborted)]
    known = {"friendly_side": True, "patrol": any(_is_within(view, f.hex, hex, 8) for f in patrols), "coast": False}
    return [
        where,
        flag("at_sea", "In a Sea hex", default=not geography.is_land(view, hex, False)),
        *(flag(name, _MODIFIERS[name][0], default=holds) for name, holds in known.items()),
        text("name", "Name", optional=True, more=True),
    ]


@action(
    "crew-down",
    "A crew is down",
    group="Flights",
    rules=["26.12", "26.21", "26.3"],
    form=_down_form,
    when=lambda view: not planning(view),
    now=lambda view: sum(f.lost for f in view.mine(Flight)) > len(view.mine(Crew)),
    verb="Resolve",
    help="The app counts the ships nearby, and shows only the outcome. A border hex is NATO's, or Sweden's.",
)
def crew_down(t: Table, /, hex: str, at_sea: bool, name: str, **holds: Any) -> None:
    name = name or f"{t.side_name(t.side)} crew in {hex}"
    if at_sea and (forces := _in_doubt(t, hex, holds["friendly_side"])):
        t.then(agree_landing, hex=hex, name=name, forces=[force.id for force in forces], holds=holds)
    else:
        _land(t, hex, at_sea, name, holds)


@step("agree-crew-landing")
def agree_landing(t: Table, hex: str, name: str, forces: Sequence[Id], holds: Values) -> None:
    """One side's word is not enough, or a made-up crew would be a way to find dummies."""
    waters = t.side_name(t.side if holds["friendly_side"] else t.enemy(t.side))
    title = f"{t.side_name(t.side)} has a crew down in {hex}, in {waters} waters"
    help = f"Its fate rests on what is in {listed(force.located for force in t.each(TaskForce, forces))}."
    if agreed(t, title, help, f"{name} is not resolved: its landing is disputed.", "Yes, resolve it", "Not so"):
        _land(t, hex, True, name, dict(holds))


def _land(t: Table, hex: str, at_sea: bool, name: str, holds: dict[str, Any]) -> None:
    enemy = t.enemy(t.side)
    friendly = holds["friendly_side"]
    if at_sea and _ships_near(t, t.side if friendly else enemy, hex, 1):
        record(t, name, "rescued" if friendly else "captured", _AT_SEA)
    elif not at_sea and (friendly or t.option("csar") == "simple"):
        t.announce("A crew on land is dealt with by Red Storm's rules.", "26.0")
        t.then(ask_fate, crew=record(t, name, AWAITING, "26.0").id)
    elif t.option("csar") == "simple":
        holds = holds | {
            "enemy_ship": bool(_ships_near(t, enemy, hex, 3)),
            "helo": any(ship.helo for ship in _ships_near(t, t.side, hex, 3)),
            "rough_sea": t.option("rough_sea"),
        }
        # The modifiers would show either side a dummy or a ship with a Helo.
        with t.among([UMPIRE]):
            fate = _rescue_roll(t, t.side, holds, f"crew {len(t.all(Crew))}")
        record(t, name, fate, _AT_SEA)
    else:
        with t.among(t.everyone):
            triggered = _triggers(t, at_sea, friendly, t.option("night"), t.option("rough_sea"), About(hex, name))
        record(t, name, AWAITING if triggered else "captured", "26.3")
        if triggered:
            table, away = ("E2", "north or west") if t.side == "nato" else ("K2", "south or east")
            told = f"Draw a mission from OOB Table {table}, or refuse it."
            if at_sea:
                told += f" It sets up three or more hexes {away} of the border; helicopters may land in the Sea hex."
            t.say(told, "26.4", "board")


def _settle(t: Table, crew: Id, fate: str) -> None:
    t.announce(f"{t.change(t.get(Crew, crew), fate=fate).name}: {fate}.", "26.0", "result")


@step("ask-crew-fate")
def ask_fate(t: Table, crew: Id) -> None:
    title = f"{t.get(Crew, crew).name}: what becomes of it, by Red Storm's rules?"
    _settle(t, crew, t.ask(t.side, title, choice("fate", "Fate", _FATES), rule="26.0")["fate"])


def _settle_form(view: View, chosen: Values) -> Fields:
    return [pick("crew", "Crew", [c for c in view.mine(Crew) if c.fate == AWAITING]), choice("fate", "Fate", _FATES)]


@action(
    "settle-crew",
    "Outcome of a CSAR mission",
    group="Flights",
    rules=["26.4", "26.412"],
    form=_settle_form,
    now=during("admin", "recovery"),
    undo="free",
    verb="Record",
    help="For a mission flown, or refused, by Red Storm's rules.",
)
def settle_crew(t: Table, crew: Id, fate: str) -> None:
    _settle(t, crew, fate)
