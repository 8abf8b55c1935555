"""Special forces: reconnaissance, raids, and the Spetsnaz seizing an air base [28, 30.26]."""

from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play import timing
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Roll, Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.engine.words import count, natural
from referee.rules.red_strike.air.recon import target_row
from referee.rules.red_strike.battlefield import allowances, command, hexmarks
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits, witnesses
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.rolling import at_most, throw
from referee.rules.red_strike.counters.units import Unit, enemies
from referee.rules.red_strike.flights.base_status import evacuate
from referee.rules.red_strike.naval.missile_table import in_range
from referee.rules.red_strike.theatre import transport
from referee.rules.red_strike.theatre.missile_strikes import require_not_immune
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import covers_of, where
from referee.rules.strike.track import modified

SPETSNAZ = Option(
    flag("spetsnaz", "Spetsnaz capture an air base [30.26]", help="In game turn 1, three teams in one raid."),
    "Optional rules",
)
RAID_NUMBERS = {"lrmu": 2, "hq": 3, "adn": 5, "installation": 7}
RAID_RANGE = 10
RAID_CASUALTY = 4
RECON_CASUALTY = 7
SPETSNAZ_TEAMS = 3


def _kind(target: Unit) -> str:
    if target.type == "ground":
        if target.is_lrmu:
            return "lrmu"
        return "hq" if target.role == "hq" else ""
    return {"adn": "adn", "base": "installation", "installation": "installation"}.get(target.type, "")


def _attempt(t: Table, success: Roll, aim: str, needed: int, lost_on: int, guarded: bool = False) -> tuple[bool, bool]:
    """Whether a team succeeds, and whether it is lost."""
    drm = 1 if guarded else 0  # [28.2]
    guard = [(drm, "guarded HQ")]
    success = success._replace(prompt=f"special forces at {aim}, {at_most(needed, drm)}")
    casualty = Roll(D10, "casualty", prompt=f"the team at {aim} is lost on {lost_on - drm} or more")
    t.gather(t.side, success, casualty)
    roll, working = modified(throw(t, success), guard)
    succeeds = roll <= needed
    t.say(f"Success on {needed} or less, {working}: {'it succeeds' if succeeds else 'it fails'}.", "28", "working")
    roll, working = modified(throw(t, casualty), guard)
    fate = "the team is lost" if roll >= lost_on else "the team gets away"
    t.say(f"A casualty on {lost_on} or more, {working}: {fate}.", "28", "working")
    return succeeds, roll >= lost_on


def _raid(t: Table, kind: str, recon: bool, guarded: bool, aim: str = "the target") -> tuple[int, bool]:
    """The hits, and whether there is a casualty."""
    succeeds, is_lost = _attempt(t, Roll(D10, "raid"), aim, RAID_NUMBERS[kind], RAID_CASUALTY, guarded and kind == "hq")
    hits = 2 if recon else 1
    return hits if succeeds else 0, is_lost


@procedure(
    "sf-raid",
    "Special forces raid",
    ["28.2", "30.26"],
    choice("target", "Target", {"lrmu": "LRMU", "hq": "HQ", "adn": "ADN site", "installation": "Base or installation"}),
    flag("recon", "It has a Recon marker"),
    flag("guarded", "The HQ is stacked with an assault unit"),
)
def raid_roll(t: Table, target: str, recon: bool, guarded: bool) -> dict[str, Any]:
    hits, casualty = _raid(t, target, recon, guarded)
    return {"hits": hits, "casualty": casualty}


def _set_out(t: Table, teams: int, each_turn: int | None, text: str) -> None:
    allowances.draw(t, t.side, "sf", teams, each_turn)
    t.say(f"{t.side_name(t.side)} {text}.", "28")


def _require_in_range(t: Table, target: Unit) -> None:
    """With no assault unit in the app, the range is the player's word."""
    assault = [unit for unit in command.troops(t, t.side) if unit.is_assault]
    starts = (where(t, t.find(Unit, unit.aboard) or unit) for unit in assault if unit.supply != "out")
    is_near = not assault or any(in_range(t, start, target.hex, RAID_RANGE) is not False for start in starts)
    t.require(is_near, f"A raid reaches {RAID_RANGE} hexes from a supplied assault unit.", "28.2")


def _guards(world: World, target: Unit) -> list[Unit]:
    return [unit for unit in command.troops_in(world, target.hex, target.side) if unit.is_assault]


def _raid_form(view: View, chosen: Values) -> Fields:
    help = allowances.left_text(view, "sf")
    targets = [unit for unit in enemies(view) if _kind(unit) and not unit.is_box]
    aim = pick("target", "Target", targets, refresh=True, help=help)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [aim]
    recon = flag("recon", "It has a Recon marker", default=hexmarks.reconnoitred(view, target), amendable=True)
    fields = [aim, recon]
    if target.role == "hq":
        is_guarded = bool(_guards(view, target))
        fields.append(flag("guarded", "It is stacked with an assault unit", default=is_guarded, amendable=True))
    return [*fields, *allowances.first_use(view, "sf")]


def _raid_forecast(view: View, values: Values) -> Odds:
    def outcome(t: Table) -> str:
        kind = _kind(view.get(Unit, values["target"]))
        hits, casualty = _raid(t, kind, values["recon"], values.get("guarded", False))
        return f"{count(hits, 'hit')}, team lost" if casualty else count(hits, "hit")

    return walk(view, outcome)


@action(
    "sf-raid",
    "Special forces raid",
    group="Special forces",
    rules=["28.2"],
    form=_raid_form,
    forecast=_raid_forecast,
    when=advanced,
    verb="Raid",
)
def sf_raid(t: Table, target: Id, recon: bool, guarded: bool = False, each_turn: int | None = None) -> None:
    aim = t.get(Unit, target)
    _require_in_range(t, aim)
    require_not_immune(t, aim)
    if not allowances.is_granted(t, "sf", each_turn):
        return
    guarded = guarded or any(unit.is_hidden(t) for unit in _guards(t, aim))
    with t.among(combatants(t)):
        _set_out(t, 1, each_turn, f"raids {aim.name} with special forces")
        hits, casualty = _raid(t, _kind(aim), recon, guarded, aim.name)
    if casualty:
        allowances.lose(t, t.side, "sf", 1)
    if hits:
        t.then(sabotage, target=target, hits=hits)


@step("sabotage", rules=["28.2"])
def sabotage(t: Table, target: Id, hits: int) -> None:
    """A raid can eliminate a missile unit, and nothing else."""
    aim = t.get(Unit, target)
    if t.option("hardened_bases") and aim.type == "base" and not aim.is_field:
        hits //= 2
        t.tell(witnesses(t, aim), "A hardened base takes one hit for every two.", "30.6", "working")
    taken = hits if aim.is_lrmu else max(0, min(hits, hits_left(aim) - 1))
    if taken < hits:
        t.tell(witnesses(t, aim), f"A raid cannot eliminate {aim.name}.", "28.2")
    take_hits(t, aim, taken)


def _scout(t: Table, needed: int, aim: str = "the target") -> tuple[bool, bool]:
    return _attempt(t, Roll(D10, "reconnaissance"), aim, needed, RECON_CASUALTY)


@procedure("sf-recon", "Special forces reconnaissance", ["28.1"], number("needed", "The success number", 0, 20))
def recon_roll(t: Table, needed: int) -> dict[str, Any]:
    return dict(zip(("success", "casualty"), _scout(t, needed), strict=True))


def _recon_form(view: View, chosen: Values) -> Fields:
    targets = [unit for unit in enemies(view) if (unit.type == "ground" or _kind(unit)) and not unit.is_box]
    hides = any(view.option(cover.option) for cover in covers_of(view.game))
    aim = pick("target", "Target", targets, optional=hides, help=allowances.left_text(view, "sf"))
    fields = [aim]
    if hides:
        fields.append(hex_field(label="Or a hex that may hold hidden units", optional=True))
    return [*fields, *allowances.first_use(view, "sf")]


@action(
    "sf-recon",
    "Special forces reconnaissance",
    group="Special forces",
    rules=["28.1"],
    form=_recon_form,
    when=advanced,
    verb="Send them",
    help="At any range. A ground unit is reconnoitred with its stack.",
)
def sf_recon(t: Table, target: Id | None, hex: str = "", each_turn: int | None = None) -> None:
    aim = t.find(Unit, target)
    if not (aim or hex):
        raise Refusal("Pick a target, or give a hex.")
    if not allowances.may_scout(t, "sf", each_turn, is_legal=not timing.objection(t, t.side, "sf-recon")):
        return
    # A hex is searched with the number for an HQ, whatever is in it, so that the number tells nothing.
    row = target_row(aim) if aim else "hq"
    with t.among((t.side,) if t.blind else t.everyone):
        _set_out(t, 1, each_turn, f"reconnoitres {aim.name if aim else hex} with special forces")
        needed = int(t.chart("recon", row, "special forces", private=t.side if t.blind else ""))
        found, casualty = _scout(t, needed, aim.name if aim else hex)
    if casualty:
        allowances.lose(t, t.side, "sf", 1)
    if not found:
        return
    stack = command.troops_in(t, aim.hex if aim else hex, t.enemy(t.side))
    seen = [aim] if aim and not (aim.type == "ground" and stack) else sorted(stack, key=lambda unit: natural(unit.name))
    markers.reveal(t, seen, "28.1")
    for unit in seen:
        hexmarks.mark_recon(t, t.side, unit)
    if not seen:
        t.say(f"There is no enemy ground unit in {hex}.", "28.1", "result")


def _seize_form(view: View, chosen: Values) -> Fields:
    bases = [unit for unit in enemies(view) if unit.type == "base" and not unit.is_box and unit.role != "airport"]
    help = "In continental Europe, with no combat unit in its hex."
    return [pick("target", "Air base", bases, help=help), *allowances.first_use(view, "sf")]


def _may_seize(view: View) -> bool:
    teams = allowances.allowance(view, "wp", "sf")
    is_due = view.option("spetsnaz") and view.viewer == "wp" and view.one(Turn).number == 1
    return bool(is_due) and not (teams and teams.seizure_tried)


@action(
    "seize-base",
    "Seize an air base with Spetsnaz",
    group="Special forces",
    rules=["30.26"],
    form=_seize_form,
    when=_may_seize,
    verb="Raid",
    help=f"Once only. It takes {SPETSNAZ_TEAMS} special forces missions, and a casualty costs them all.",
)
def seize_base(t: Table, target: Id, each_turn: int | None = None) -> None:
    base = t.get(Unit, target)
    _require_in_range(t, base)
    t.require(not command.seen_in(t, base.hex, base.side), f"A combat unit guards {base.name}.", "30.26")
    if not allowances.is_granted(t, "sf", each_turn):
        return
    with t.among(t.everyone):
        _set_out(t, SPETSNAZ_TEAMS, each_turn, f"raids {base.name} with Spetsnaz")
        if teams := allowances.allowance(t, t.side, "sf"):
            t.change(teams, seizure_tried=True)
        if transport.meets_hidden_enemy(t, base.hex, "30.26"):
            return
        success, casualty = _raid(t, "installation", False, False, base.name)
    if casualty:
        allowances.lose(t, t.side, "sf", SPETSNAZ_TEAMS)
    if success:
        t.then(take_base, target=target)


@step("take-seized-base", rules=["30.26"])
def take_base(t: Table, target: Id) -> None:
    """For its captor it is an airport: troops can be flown in."""
    base = t.get(Unit, target)
    evacuate(t, base, is_watched=True, eligible_only=True)
    markers.eliminate(t, base)
    t.add(Unit(side=t.side, name=f"{base.name} (seized)", type="base", role="airport", hex=base.hex))
    t.announce(f"{base.name} is captured, and Soviet troops may be flown into it.", "30.26", "result")
