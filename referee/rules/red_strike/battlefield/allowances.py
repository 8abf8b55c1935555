"""What a scenario allows each side in a game turn: theatre transport, air and sea lift, special forces [11.4, 28]."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, number, read_all
from referee.engine.play.declare import Panel, action, display, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Thing
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.detection import overrides

KINDS = {
    "theatre": ("Theatre transport", "RE", "11.4.1"),
    "air": ("Air combat transport", "RE", "11.4.2"),
    "sea": ("Amphibious combat transport", "RE", "11.4.2"),
    "recon": ("Air reconnaissance", "missions", "16.4.3.16"),
    "sf": ("Special forces", "missions", "28"),
}
_ONCE = "From the scenario. It is asked once."
_SCOUTING = ("recon", "sf")
_REQUESTED = "scouting-requested"
TRUSTED = 10
"""The most scouting missions a turn that one side may give itself unasked. The figure is ours."""
_HEAVY = ("armor", "hq")


@dataclass(frozen=True, kw_only=True)
class Allowance(Thing):
    """Its name is one of `KINDS`. Only its owner sees it, since what a lift uses hints at its cargo."""

    kind = "allowance"

    each_turn: int = 0
    lost: int = 0
    """Lost in this turn. The limit falls from the next."""
    halves_used: int = 0
    seizure_tried: bool = False
    """The special forces have made their one raid under 30.26."""

    @property
    def left(self) -> Fraction:
        return max(Fraction(0), self.each_turn - Fraction(self.halves_used, 2))


def figure(value: Fraction) -> str:
    return f"{float(value):g}"


def allowance(world: World, side: str, kind: str) -> Allowance | None:
    return next((each for each in world.all(Allowance, side) if each.name == kind), None)


def lift_cost(units: Iterable[Unit]) -> Fraction:
    """Regimental equivalents, doubled for armor, mechanized units, HQs and artillery [11.4]."""
    cost = Fraction(0)
    for unit in units:
        is_artillery = unit.role == "support" and "artillery" in (unit.support or ("artillery",))
        if unit.role in _HEAVY or is_artillery:
            cost += 2 * unit.regiments
        else:
            cost += unit.regiments
    return cost


def limit_field(kind: str, name: str, default: int | None = None, optional: bool = False) -> Field:
    title, measure, _ = KINDS[kind]
    return number(name, f"{title}: {measure} each turn", default=default, optional=optional)


def first_use(view: View, kind: str) -> list[Field]:
    """For the form of an action that draws on it: the scenario's figure, if it has not been given yet."""
    return [] if allowance(view, view.viewer, kind) else [replace(limit_field(kind, "each_turn"), help=_ONCE)]


def left_text(view: View, kind: str) -> str:
    found = allowance(view, view.viewer, kind)
    return f"{figure(found.left)} {KINDS[kind][1]} left this turn." if found else ""


def draw(t: Table, side: str, kind: str, amount: Fraction | int, each_turn: int | None = None) -> None:
    title, measure, rule = KINDS[kind]
    found = allowance(t, side, kind) or Allowance(side=side, name=kind, each_turn=each_turn or 0)
    need = figure(Fraction(amount))
    t.require(amount <= found.left, f"{title}: this takes {need} {measure}, and {figure(found.left)} remain.", rule)
    found = t.change(found, halves_used=found.halves_used + int(amount * 2))
    t.tell(side, f"{title}: {need} used, {figure(found.left)} left this turn.", rule, "working")


def is_granted(t: Table, kind: str, limit: int | None) -> bool:
    """Missions that open the enemy's secrets are raised, or set unusually high, only by agreement."""
    found = allowance(t, t.side, kind)
    most = found.each_turn - found.lost if found else TRUSTED
    if kind not in _SCOUTING or limit is None or limit <= most:
        return True
    return overrides.is_agreed(t, f"have {limit} {KINDS[kind][0].lower()} missions a turn", "See the scenario.")


def may_scout(t: Table, kind: str, each_turn: int | None, *, is_legal: bool) -> bool:
    """Whether one mission may go out. If only "Do it anyway" lets it, that takes agreement. Call it before `draw`."""
    found = allowance(t, t.side, kind)
    has_one = (found.left if found else each_turn or 0) >= 1
    # Once put, the request stands, even if another mission has set the allowance meanwhile.
    if _REQUESTED in t.journal or (t.supplies.anyway and not (is_legal and has_one)):
        t.journal[_REQUESTED] = ""
        help = "It is out of turn, or beyond the missions or supply points that are left. It may reveal secrets."
        if not overrides.is_agreed(t, "reconnoitre against a rule", help):
            return False
    elif not is_legal:
        # The caller's own check is about to refuse it.
        return True
    return is_granted(t, kind, each_turn)


def lose(t: Table, side: str, kind: str, amount: int) -> None:
    if found := allowance(t, side, kind):
        found = t.change(found, lost=min(found.each_turn, found.lost + amount))
        title, measure, rule = KINDS[kind]
        t.tell(side, f"{title} falls to {found.each_turn - found.lost} {measure} a turn, for good.", rule)


@step("grant-allowances")
def grant_allowances(t: Table, extras: Values) -> None:
    """From a scenario's `[extras.allowances.nato]` and `[extras.allowances.wp]`."""
    tables = extras.get("allowances", {})
    if not isinstance(tables, dict) or not all(s in t.sides and isinstance(v, dict) for s, v in tables.items()):
        raise Refusal("The scenario's allowances must be one table for each side, such as [extras.allowances.nato].")
    for side, given in tables.items():
        for kind, value in read_all([limit_field(kind, kind, optional=True) for kind in KINDS], given).items():
            if value is not None:
                t.add(Allowance(side=side, name=kind, each_turn=value))


@step("reset-allowances", rules=["19"])
def reset_allowances(t: Table) -> None:
    for each in t.all(Allowance):
        t.change(each, each_turn=each.each_turn - each.lost, lost=0, halves_used=0)


def _kinds(world: World) -> list[str]:
    return [kind for kind in KINDS if kind != "sf" or advanced(world) or world.option("spetsnaz")]


def _set_form(view: View, chosen: Values) -> Fields:
    found = {kind: allowance(view, view.viewer, kind) for kind in _kinds(view)}
    return [limit_field(kind, kind, each.each_turn - each.lost if each else None, True) for kind, each in found.items()]


@action(
    "set-allowances",
    "Set transport, recon and special forces limits",
    group="Corrections",
    rules=["11.4", "28"],
    form=_set_form,
    undo="free",
    verb="Save",
    help="The scenario gives them. One left empty is asked for when it is first needed.",
)
def set_allowances(t: Table, /, **limits: int | None) -> None:
    for kind, limit in limits.items():
        found = allowance(t, t.side, kind) or Allowance(side=t.side, name=kind)
        is_new = limit is not None and (not found.id or limit != found.each_turn - found.lost)
        if is_new and is_granted(t, kind, limit):
            t.change(found, each_turn=limit, lost=0)
            t.announce(f"{t.side_name(t.side)} sets {KINDS[kind][0].lower()} to {limit} a turn.", style="notice")


@display("allowances", "Transport, recon and special forces", when=lambda view: bool(view.mine(Allowance)))
def allowances_display(view: View) -> list[Panel]:
    def rows(side: str) -> list[tuple[str, str, int]]:
        return [(KINDS[a.name][0], figure(a.left), a.each_turn - a.lost) for a in view.all(Allowance, side)]

    columns = ("", "Left now", "Next turn")
    return [Panel(view.side_name(side), columns, rows(side)) for side in view.sides if rows(side)]
