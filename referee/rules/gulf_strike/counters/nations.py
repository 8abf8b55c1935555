"""The nations of each side, and their entry into the war [Political Events; Scenarios]."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from referee.engine.forms.fields import Field, Fields, Values, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.play.declare import Panel, action, display, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import Card, Id, Public, Thing
from referee.engine.words import listed, slug
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR
from referee.rules.gulf_strike.counters.printed import CAPITAL_OF, COUNCIL, PAKISTAN, Entry, playing, printed
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike import ledger
from referee.rules.strike.counters.nationality import NationField
from referee.rules.strike.counters.units import where
from referee.rules.strike.orders import standing_orders

RULE = "Political Events"
SOVIET_SOURCES = ("A", "B", "C", "D")
BY_EVENT = ("Israel", "Britain", "France")
US_DELAY = 6
_SPELLINGS = {
    US: ("usa", "u.s.", "united-states", "american"),
    USSR: ("soviet", "soviets", "soviet-union", "russia", "russian"),
    IRAN: ("iranian",),
    "Iraq": ("iraqi",),
    "Saudi Arabia": ("saudi", "saudi-arabian", "ksa"),
    "UAE": ("united-arab-emirates", "emirates", "emirati"),
    "Britain": ("uk", "british", "united-kingdom", "great-britain"),
    "France": ("french",),
    "Israel": ("israeli",),
    "Kuwait": ("kuwaiti",),
    "Qatar": ("qatari",),
    "Bahrain": ("bahraini",),
    "Oman": ("omani",),
    "Pakistan": ("pakistani",),
    "Afghanistan": ("afghan",),
    "Djibouti": (),
    "Egypt": ("egyptian",),
    "Ethiopia": ("ethiopian",),
    "India": ("indian",),
    "Jordan": ("jordanian",),
    "Kenya": ("kenyan",),
    "Somalia": ("somali",),
    "Syria": ("syrian",),
    "Turkey": ("turkish",),
    "Yemen": ("yemeni",),
    "North Yemen": ("yar",),
    "South Yemen": ("pdry",),
}
NATIONS = tuple(_SPELLINGS)
NATION = NationField.of(_SPELLINGS)
_NAMES = {spelling: name for name, others in _SPELLINGS.items() for spelling in (slug(name), *others)}

START = Option(
    number("start_supply", "Supply Points of a nation that the scenario does not list", 0, 9999, default=40),
    "At the start",
    fixed=True,
)
HANDICAP_A, HANDICAP_B = (
    Option(
        number(f"handicap_{side}", f"Cut Player {side.upper()}'s supply by, in %", 0, 30, default=0),
        "Optional rules",
        fixed=True,
    )
    for side in "ab"
)


@dataclass(frozen=True, kw_only=True)
class Nation(Public):
    kind = "nation"

    active: bool = True
    due: int = 0
    """The Game-Turn in which it became or will become active, once that is known."""
    income: int = 0
    source: str = "functioning"
    is_traced: bool = field(default=False, metadata={"fixed": True})
    """It was the app that found its source surrounded, and so each unit's line says whether it still is."""
    is_secret: bool = field(default=False, metadata={"fixed": True})
    """Only hidden units have brought it into the game."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side or not self.is_secret else None

    def card(self, view: View) -> Card:
        return Card(self.name or view.side_name(self.side), self.status)

    @property
    def status(self) -> str:
        if self.active:
            return "Active"
        return f"Active from GT {self.due}" if self.due else "Not yet at war"


@dataclass(frozen=True, kw_only=True)
class Provocation(Thing):
    """A side has cause, which may be its secret, to bring the nation that is its name into the war."""

    kind = "provocation"


def spelled(name: str) -> str:
    return _NAMES.get(slug(name), name)


def nation(world: World, name: str, side: str | None = None) -> Nation | None:
    return next((each for each in world.all(Nation, side) if each.name == name), None)


def of_counter(world: World, side: str, written: str) -> str:
    """The nation in an order of battle's row. In a scenario, an empty one is the side's first."""
    ours = (name for name, entry in printed(world).nations.items() if world.sides[entry.side] == side)
    return spelled(written) or next(ours, "")


def field_for(world: World, side: str, type: str) -> Field:
    """The side's own nations first, and none of the enemy's. It may be left empty only where that leaves no doubt."""
    entries = printed(world).nations
    ours = [name for name, entry in entries.items() if world.sides[entry.side] == side]
    enlisted = ours or [each.name for each in world.all(Nation, side)]
    names = dict.fromkeys(filter(None, (*enlisted, *(name for name in _SPELLINGS if name not in entries))))
    offered = replace(NATION, choices=tuple((name, name) for name in names))
    if type == "supply-head" and US in names:
        return replace(offered, default=US, optional=False)
    if len(ours) == 1:
        return replace(offered, default=ours[0], optional=False)
    if not enlisted or "" in enlisted or (type in ("port", "installation") and not ours):
        return offered
    unsaid = f" A row with none counts as {ours[0]}." if ours else ""
    return replace(offered, optional=False, help=f"Its side has {listed(enlisted)}.{unsaid}")


def is_active(world: World, unit: Unit) -> bool:
    found = nation(world, unit.nation, unit.side)
    return found.active if found else not (unit.nation in (*BY_EVENT, "Pakistan") and printed(world).turns)


def is_neutral(world: World, unit: Unit) -> bool:
    return unit.nation in printed(world).neutrals


def handicapped(world: World, side: str, points: int) -> int:
    """[Balancing a Scenario]"""
    percent = int(world.option("handicap_a" if side == world.sides[0] else "handicap_b"))
    return points * (100 - percent) // 100


def income_pool(world: World, name: str) -> str:
    """Soviet points wait in a pool of their own to be apportioned, but in Scenario 1 all go to Source D."""
    return f"{USSR} D" if name == USSR and playing(world, 1) else name


def enlist(t: Table, name: str, entry: Entry, *, is_secret: bool = False) -> None:
    side = t.sides[entry.side]
    t.add(Nation(side=side, name=name, active=entry.due == 1, due=entry.due, income=entry.income, is_secret=is_secret))
    if not playing(t, 5) and (entry.start or name not in BY_EVENT):
        pool = income_pool(t, name)
        t.add(ledger.Pool(side=side, name=pool))
        ledger.record(t, side, handicapped(t, side, entry.start), f"{name} starting level".strip(), "Supply", pool)


def enlist_all(t: Table, units: list[Unit]) -> None:
    """The scenario's nations, then those of these units. One that has only hidden units is its side's secret."""
    for name, entry in printed(t).nations.items():
        if not nation(t, name):
            enlist(t, name, entry)
    ashore = [unit for unit in units if unit.is_ground or unit.is_supply]
    shown = {(unit.side, unit.nation) for unit in ashore if unit.is_public(t)}
    for side, name in sorted({(unit.side, unit.nation) for unit in ashore}):
        found = nation(t, name, side)
        if found and found.is_secret and (side, name) in shown:
            t.change(found, is_secret=False)
        if not found and name not in printed(t).neutrals:
            waits = name in (*BY_EVENT, "Pakistan") and printed(t).turns
            points = 0 if waits or name in BY_EVENT else t.option("start_supply")
            enlist(
                t, name, Entry(t.sides.index(side), points, due=0 if waits else 1), is_secret=(side, name) not in shown
            )


def _schedule(t: Table, name: str, due: int) -> None:
    found = nation(t, name)
    if found and not found.active and not 0 < found.due <= due:
        t.change(found, due=due)


def activate(t: Table, name: str) -> None:
    found = nation(t, name)
    now = clock.turn(t)
    if found is None:
        ally = nation(t, US)
        found = t.add(Nation(side=ally.side if ally else t.sides[1], name=name, active=False))
    if found.active and not found.is_secret:
        return
    t.change(found, active=True, due=now, is_secret=False)
    t.announce(f"{name} enters the war.", RULE, "result")
    if name == "Pakistan":
        t.change(found, income=PAKISTAN.income)
        ledger.record(t, found.side, handicapped(t, found.side, PAKISTAN.start), "Pakistan starting level", RULE, name)
        t.announce("Place the Pakistani armor corps in Pakistan, on Map C.", "Scenario 1", "board")
    if playing(t, 1) and name in COUNCIL:
        for member in COUNCIL:
            _schedule(t, member, now + 1)
        _schedule(t, US, now + US_DELAY)
    if playing(t, 1) and name == US:
        _schedule(t, USSR, now + 1)


def _waiting_hosts(world: World, side: str, hex: str) -> list[str]:
    """The side's Gulf Council nations that own this hex, and are not yet at war."""
    country = spelled(terrain.sector(world, hex) or CAPITAL_OF.get(hex, ""))
    names = ("Kuwait", "Saudi Arabia") if slug(country) == "neutral-territory" else (country,)
    return [name for name in names if name in COUNCIL and (found := nation(world, name, side)) and not found.active]


def intrude(t: Table, units: Sequence[Unit], hex: str) -> None:
    """An enemy unit of any kind activates the Gulf Council nation that it enters [Scenario 1].

    In a blind game that would betray a hidden unit to the nation, or its detection to its owner. So a nation
    that sees the intruder is told, and goes to war when its player says so.
    """
    host = t.enemy(units[0].side)
    for name in _waiting_hosts(t, host, hex):
        if not t.blind or any(unit.is_public(t) for unit in units):
            activate(t, name)
        elif any(unit.detected for unit in units) and name not in _provoked(t, host):
            t.add(Provocation(side=host, name=name))
            t.tell(host, f"The enemy has entered {name}: bring it into the war.", "Scenario 1", "notice")


def _provoked(world: World, side: str) -> list[str]:
    return [each.name for each in world.all(Provocation, side)]


def open_fire(t: Table, attacker: Unit, target: Unit) -> None:
    """The political results of an attack."""
    if target.is_false:
        return
    war = t.one(War)
    if attacker.nation == USSR and (target.nation == US or not playing(t, 5)) and not war.soviets_fired:
        t.change(war, soviets_fired=True)
    if target.nation == US and not war.us_attacked and (attacker.nation == USSR or not playing(t, 2, 3)):
        t.change(t.one(War), us_attacked=True)
    if target.type == "supply-head":
        t.change(t.one(War), head_attacked_in=clock.turn(t))
    if playing(t, 1) and target.nation in COUNCIL:
        activate(t, target.nation)
    for name in () if target.is_air else _waiting_hosts(t, target.side, where(t, target)):
        activate(t, name)  # Its hex is fired on [Scenario 1].
    if playing(t, 2, 3) and (attacker.nation, target.nation) == (USSR, US):
        activate(t, US)
    if playing(t, 1) and target.nation == US and not is_active(t, target):
        t.then_as(target.side, offer_war)


def suffer_mines(t: Table, ships: Sequence[Unit]) -> None:
    """That too is an attack on the US, though perhaps only its player knows of it [Scenario 1]."""
    if playing(t, 1) and any(ship.nation == US and not is_active(t, ship) for ship in ships):
        if US not in _provoked(t, ships[0].side):
            t.add(Provocation(side=ships[0].side, name=US))
        t.then_as(ships[0].side, offer_war)


@step("offer-us-activation", rules=["Scenario 1"])
def offer_war(t: Table) -> None:
    """The choice comes at once, since until it is at war the US does not fire back."""
    found = nation(t, US)
    if found and not found.active:
        joins = flag("joins", "Enter the war now", default=True)
        if t.ask(t.side, "A US unit is attacked. Does the US go to war?", joins, rule="Scenario 1")["joins"]:
            activate(t, US)


def objection(world: World, attacker: Unit, target: Unit) -> str:
    """Why politics forbid this attack, if they do."""
    if not is_active(world, attacker):
        return f"{attacker.nation} is not yet at war."
    if is_neutral(world, attacker) and target.is_naval:
        return f"{attacker.nation} is neutral, and attacks only aircraft."
    if playing(world, 5) and target.nation == USSR:
        if target.role == "air-defense" and target.hex in ("C16", "D17"):
            return "The air defense regiments in C16 and D17 may not be attacked."
        if not world.one(War).soviets_fired:
            return "The US may not attack Soviet units or bases until a Soviet unit attacks a US unit."
    return ""


def holds_fire(world: World, unit: Unit, reaction: standing_orders.Reaction) -> bool:
    """The first Soviet shot has consequences, so the app takes it only on an order that was given [Scenarios]."""
    is_first = unit.nation == USSR and playing(world, 1, 2, 3, 5) and not world.one(War).soviets_fired
    return is_first and not (world.blind and standing_orders.order_for(world, reaction, unit).id)


@step("explain-first-shot")
def explain_first_shot(t: Table, extras: Values) -> None:
    soviets = nation(t, USSR)
    if soviets and t.blind and playing(t, 1, 2, 3, 5):
        text = "Until one has fired, Soviet units intercept and fire only on a standing order that you have given."
        t.tell(soviets.side, text, "Scenarios", "notice")


def require_at_war(t: Table, attacker: Unit, target: Unit) -> None:
    reason = objection(t, attacker, target)
    t.require(not reason, reason, "Scenarios")


def start_attack(t: Table, attacker: Unit, target: Unit) -> None:
    require_at_war(t, attacker, target)
    open_fire(t, attacker, target)


def _aggrieved(view: View) -> list[Nation]:
    """The seat's nations that have cause to enter the war."""
    names = _provoked(view, view.viewer)
    if view.one(War).us_attacked:
        names.append(US)
    return [each for each in view.mine(Nation) if each.name in names and not each.active]


def _activate_form(view: View, chosen: Values) -> Fields:
    waiting = [each for each in view.all(Nation) if not each.active]
    return [pick("who", "Nation", waiting, default=next(iter(_aggrieved(view)), None))]


@action(
    "activate-nation",
    "Bring a nation into the war",
    group="Politics",
    rules=[RULE],
    form=_activate_form,
    now=lambda view: bool(_aggrieved(view)),
    umpire=True,
    verb="Activate",
    help="A Gulf Council nation is activated when an enemy unit enters it. The US may join once it is attacked.",
)
def activate_nation(t: Table, who: Id) -> None:
    name = t.get(Nation, who).name
    holds = name in (*COUNCIL, *BY_EVENT, *_provoked(t, t.side)) or (name == US and t.one(War).us_attacked)
    t.require(holds, f"Nothing has happened that brings {name} in early.", "Scenarios", public=True)
    activate(t, name)


def change_source(t: Table, found: Nation, state: str, *, is_traced: bool = False) -> None:
    if found.is_traced != (is_siege := is_traced and state == "surrounded"):
        t.change(found, is_traced=is_siege)
    if found.source == state:
        return
    t.change(found, source=state)
    news = f"The Supply Source of {found.name or t.side_name(found.side)} is {state}."
    t.tell((found.side,) if found.is_secret else t.everyone, news, "Supply Networks", "result")
    if state == "occupied":
        points = ledger.pool_of(t, found.side, found.name).points
        ledger.record(t, found.side, -points, "Supply Source occupied", "Supply Networks", found.name)


@display("nations", "Nations", when=lambda view: bool(view.all(Nation)))
def nations(view: View) -> list[Panel]:
    return [
        Panel(
            view.side_name(side),
            ("Nation", "State", "Income", "Source"),
            [(each.name or "–", each.status, each.income, each.source) for each in view.all(Nation, side)],
        )
        for side in view.sides
    ]
