"""Air reconnaissance, and what any reconnaissance reveals [2.4, 16.4.3.16, 30.24]."""

from dataclasses import dataclass
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, choice, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play import timing
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Roll, Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.engine.things import UMPIRE, Card, Id, Thing
from referee.engine.words import count, listed
from referee.rules.red_strike.air import batteries
from referee.rules.red_strike.battlefield import adn, air_bases, allowances, hexmarks, weather
from referee.rules.red_strike.counters.rolling import at_most, throw
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit, enemies, in_play
from referee.rules.red_strike.flights.missions import is_busy
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import overrides
from referee.rules.strike.track import Modifiers, modified

RULE = "16.4.3.16"
ADN_DRM = {"full": 2, "limited": 1, "out": 0}
CASUALTY = 10
_CASUALTY_DIE = Roll(D10, "casualty", prompt=f"a mission is lost for good on {CASUALTY}")


@dataclass(frozen=True, kw_only=True)
class ReconReport(Thing):
    """The aircraft that its side saw at an enemy base, whose name it has."""

    kind = "recon-report"

    turn: int = 0
    aircraft: tuple[str, ...] = ()

    def card(self, view: View) -> Card:
        rows = tuple((str(n), text) for n, text in enumerate(self.aircraft, 1))
        seen = f"{count(len(rows), 'air unit')} on the ground in turn {self.turn}"
        return Card(f"Recon of {self.name}", seen, "Reconnaissance", rows=rows)


def _is_timely(view: View) -> bool:
    missions = allowances.allowance(view, view.viewer, "recon")
    return not is_busy(view) and (not missions or missions.left > 0)


def target_row(unit: Unit) -> str:
    """Its row of the chart of success numbers."""
    if unit.is_naval:
        return "ship"
    return unit.role if unit.role in ("hq", "missile") else unit.type


def _modifiers(network: str, aa: int) -> Modifiers:
    return [(ADN_DRM[network], f"{adn.STATES[network]} ADN"), (halved(aa), f"for AA {aa}")]


def _success_die(over: str, needed: int, modifiers: Modifiers) -> Roll:
    return Roll(D10, "reconnaissance", prompt=f"over {over}, {at_most(needed, sum(value for value, _ in modifiers))}")


def _succeeds(t: Table, over: str, needed: int, modifiers: Modifiers, side: str = "") -> bool:
    roll, working = modified(throw(t, _success_die(over, needed, modifiers), side), modifiers)
    t.say(f"Reconnaissance needs {needed} or less, {working}.", RULE, "working")
    return roll <= needed


def _costs_a_mission(t: Table) -> bool:
    roll = throw(t, _CASUALTY_DIE)
    t.say(
        f"Casualties, rolled {roll}: {'a mission is lost for good' if roll == CASUALTY else 'none'}.", RULE, "working"
    )
    return roll == CASUALTY


@procedure(
    "recon",
    "Air reconnaissance",
    [RULE],
    number("needed", "The target's success number", 0, 20),
    choice("adn", "ADN over the target", {"out": "None", "limited": "Limited", "full": "Full"}, default="out"),
    number("aa", "The target's AA", default=0),
)
def recon_roll(t: Table, needed: int, adn: str, aa: int) -> dict[str, Any]:
    return {"success": _succeeds(t, "the target", needed, _modifiers(adn, aa)), "casualty": _costs_a_mission(t)}


def _recon_form(view: View, chosen: Values) -> Fields:
    targets = enemies(view).having(lambda unit: not (unit.is_air or unit.type == "ewda" or unit.is_box))
    help = f"1 SP. {allowances.left_text(view, 'recon')}".strip()
    networks = {"auto": "As the app has it", "out": "None", "limited": "Limited", "full": "Full"}
    return [
        pick("target", "Target", targets, help=help),
        *allowances.first_use(view, "recon"),
        choice("network", "ADN over the target", networks, default="auto", more=True, amendable=True),
    ]


@action(
    "recon",
    "Fly reconnaissance",
    group="Air",
    rules=[RULE],
    form=_recon_form,
    now=_is_timely,
    reveals=True,
    verb="Fly",
)
def recon(t: Table, target: Id, network: str, each_turn: int | None = None) -> None:
    unit = t.get(Unit, target)
    if t.blind and network != "auto":
        help = "In place of the sector that the app has over its target."
        if not overrides.is_agreed(t, "set the air defense that a reconnaissance meets", help):
            return
    network = _network(t, adn.covering(t, unit)) if network == "auto" else network
    aa = batteries.rating(t, unit)
    if weather.bad(t) and batteries.can_fire(t, unit):
        aa += batteries.BAD_WEATHER_BONUS  # [30.14]
    if _fly(t, unit.name, target_row(unit), network, aa, each_turn):
        hexmarks.mark_recon(t, t.side, unit)


@action(
    "recon-hex",
    "Search a hex for hidden units",
    group="Air",
    rules=[RULE, "30.18"],
    form=lambda view, chosen: [hex_field(), *allowances.first_use(view, "recon")],
    when=lambda view: bool(view.option("hidden_hqs") or (view.blind and view.option("hidden_ground"))),
    verb="Fly",
    help="A reconnaissance mission, with the success number for an HQ.",
)
def recon_hex(t: Table, hex: str, each_turn: int | None = None) -> None:
    if _fly(t, hex, "hq", _network(t, adn.guarding(t, t.enemy(t.side), hex)), 0, each_turn):
        found = _uncover(t, t.enemy(t.side), hex)
        for unit in found:
            hexmarks.mark_recon(t, t.side, unit)
        if not found:
            t.say(f"Nothing is hidden in {hex}.", RULE)


def _network(t: Table, site: Unit | None) -> str:
    return adn.state(t, site) if site else "out"


def _uncover(t: Table, side: str, hex: str) -> list[Unit]:
    hidden = [u for u in in_play(t, side) if u.type == "ground" and u.hex == hex != "" and u.is_hidden(t)]
    markers.reveal(t, hidden, "30.18")
    return hidden


def _fly(t: Table, over: str, row: str, network: str, aa: int, each_turn: int | None) -> bool:
    """Spend a mission and roll for it. Whether it succeeds."""
    is_secret = t.option("hidden_damage")
    is_time = not timing.objection(t, t.side, "recon")
    if not allowances.may_scout(t, "recon", each_turn, is_legal=is_time and ledger.can_pay(t, t.side, 1)):
        return False
    allowances.draw(t, t.side, "recon", 1, each_turn)
    ledger.spend(t, t.side, 1, f"reconnaissance of {over}", RULE)
    with t.among((t.side,) if t.blind else t.everyone):
        t.say(f"{t.side_name(t.side)} flies reconnaissance over {over}.", RULE)
        needed = int(t.chart("recon", row, "air", private=t.side if t.blind else ""))
        modifiers = _modifiers(network, aa)
        t.gather(t.side, *(() if is_secret else [_success_die(over, needed, modifiers)]), _CASUALTY_DIE)
        # The modifiers would give away the damage to the target and to its sector [30.24].
        with t.among((UMPIRE,) if is_secret else t.audience):
            found = _succeeds(t, over, needed, modifiers, UMPIRE if is_secret else "")
        t.say(f"It {'succeeds' if found else 'fails'}.", RULE, "result")
        if _costs_a_mission(t):
            allowances.lose(t, t.side, "recon", 1)
    return found


@step("recon-report", rules=["2.4", "30.24"])
def report_findings(t: Table, unit: Id) -> None:
    """What the pictures show is a snapshot: it is not kept up to date."""
    target = t.get(Unit, unit)
    viewer = t.enemy(target.side)
    _uncover(t, target.side, target.hex)
    if target.damage_hidden(t):
        t.change(target, assessed=target.hits)
        state = "is destroyed" if target.lost else f"has {count(target.hits, 'hit')}"
        t.tell(viewer if t.blind else t.everyone, f"{target.name} {state}.", "30.24", "result")
    if target.is_base:
        parked = [each for each in air_bases.based_at(t, target) if not each.marker]
        seen = [
            " · ".join(filter(None, (u.name, u.model, u.ratings_text(), count(u.hits, "hit") if u.hits else "")))
            for u in parked
        ]
        earlier = next((each for each in t.all(ReconReport, viewer) if each.name in target.names), None)
        t.change(earlier or ReconReport(side=viewer), name=target.name, turn=t.one(Turn).number, aircraft=seen)
        t.tell(
            viewer, f"On the ground at {target.name}: {listed(u.name for u in parked) or 'nothing'}.", "2.4", "result"
        )
