"""Breaking a special forces battalion into detachments, deploying them and re-forming it [Special Forces]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.play.declare import Panel, action, always, display, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.questions import Question
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, natural
from referee.rules import chores
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.pieces import CONTACT, ON_OPERATIONS
from referee.rules.gulf_strike.counters.selection import ground_in, hearers, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ambush, cargo
from referee.rules.gulf_strike.ground.ambush import RULE, Detachment, Slip
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import alliances, zones

DETACHMENTS = 9


def free(view: World, side: str) -> list[Detachment]:
    return sorted(
        (each for each in view.all(Detachment, side) if each.is_free(view)), key=lambda each: natural(each.name)
    )


def _require_base(t: Table, unit: Unit) -> None:
    """The battalion draws its own nation's supply, whoever's airbase it is."""
    has_base = any(each.type == "base" for each in ground_in(t, unit.hex, unit.side))
    is_safe = has_base and supply_points.is_supplied(t, lines.expected(t, unit))
    is_safe = is_safe and not zones.enemies_beside(t, unit.side, unit.hex)
    reason = "It must be at a friendly airbase, in supply, with no enemy adjacent."
    t.require(not unit.hex or is_safe, reason, RULE, public=True)


@action(
    "detach",
    "Send special forces on operations",
    group="Special forces",
    rules=[RULE],
    form=lambda view, chosen: [pick("unit", "Battalion", [u for u in own(view) if u.role == "special-forces"])],
    now=always,
    undo="free",
    verb="Break down",
)
def detach(t: Table, unit: Id) -> None:
    battalion = t.get(Unit, unit)
    _require_base(t, battalion)
    t.change(battalion, away=ON_OPERATIONS, hex="", mode="frontline", rests=())
    for n, rest in enumerate(battalion.rests or [0] * DETACHMENTS, 1):
        t.add(Detachment(side=t.side, name=f"{battalion.name} #{n}", unit=unit, rests_until=rest))
    news = f"{battalion.name} breaks down into {DETACHMENTS} detachments."
    chores.give(
        t,
        hearers(t, [battalion]),
        f"{battalion.name} breaks down into {DETACHMENTS} detachments: take it off the map.",
        RULE,
        news=news,
    )


def _deploy_form(view: View, chosen: Values) -> Fields:
    mission = choice(
        "mission", "Mission", {"ambush": "Ambush", "lrrp": "LRRP: +3 to bombardment"}, default="ambush", refresh=True
    )
    fields = [mission, hex_field()]
    if current(mission, chosen) == "ambush":
        fields.append(choice("order", "Spring it", ambush.ORDERS, default="any"))
    return fields


@action(
    "deploy-detachment",
    "Deploy a detachment",
    group="Special forces",
    rules=[RULE],
    form=_deploy_form,
    when=lambda view: bool(free(view, view.viewer)),
    now=during("assignment"),
    undo="free",
    verb="Deploy",
    help="Only you will know of it. It cannot move, and rests for 3 Game-Turns once it is used or recalled.",
)
def deploy(t: Table, mission: str, hex: str, order: str = "any") -> None:
    if geography.is_strategic(hex):
        raise Refusal("Special operations take place on the Operational Map.", RULE)
    if any(each.hex == hex for each in t.all(Detachment, t.side)):
        raise Refusal(f"You have a detachment in {hex} already.", RULE)
    sent = t.change(free(t, t.side)[0], mission=mission, hex=hex, order=order, written=ambush.now(t))
    placement.check(t, hex, [sent], rule=RULE)
    alliances.require_entry(t, [t.get(Unit, sent.unit)], hex, is_secret=True)
    t.say(f"{sent.name}: {sent.state(t)}. {count(len(free(t, t.side)), 'detachment')} ready.", RULE, "result")


def _is_unasked(view: View) -> bool:
    """A detachment that the enemy has walked into springs or holds before any is recalled."""
    return not any(question.rule == RULE for question in view.mine(Question))


@action(
    "recall-detachment",
    "Recall detachments",
    group="Special forces",
    rules=[RULE],
    form=lambda view, chosen: [pick_many("units", "Detachments", [d for d in view.mine(Detachment) if d.mission])],
    when=_is_unasked,
    undo="free",
    verb="Recall",
)
def recall(t: Table, units: Sequence[Id]) -> None:
    for detachment in t.each(Detachment, units):
        ambush.withdraw(t, detachment)
        t.say(f"{detachment.name} is recalled. {t.fresh(detachment).state(t)}.", RULE)


@step("recall-patrols", rules=[RULE])
def recall_patrols(t: Table) -> None:
    for detachment in t.all(Detachment):
        if detachment.shown:
            ambush.withdraw(t, detachment)
            t.tell(detachment.side, f"{detachment.name} is withdrawn from {detachment.hex}.", RULE)


def _reform_form(view: View, chosen: Values) -> Fields:
    return [
        pick("unit", "Battalion", [unit for unit in view.mine(Unit) if unit.away == ON_OPERATIONS and not unit.lost]),
        pick("base", "At", [unit for unit in own(view) if unit.type == "base"]),
    ]


@action(
    "reform-special-forces",
    "Re-form special forces",
    group="Special forces",
    rules=[RULE],
    form=_reform_form,
    undo="free",
    verb="Re-form",
)
def reform(t: Table, unit: Id, base: Id) -> None:
    battalion = t.get(Unit, unit)
    home = t.get(Unit, base)
    placed = {"away": "", "hex": home.hex, "formation": CONTACT, "line": home.line, "depots": home.depots}
    _require_base(t, battalion.changed(placed))
    cargo.check_arrival(t, [battalion.changed(placed)], home.hex)
    back = [each for each in t.all(Detachment, t.side) if not (each.dead or each.mission)]
    if len(back) < DETACHMENTS:
        raise Refusal(f"That takes {DETACHMENTS} detachments, of either battalion, and {len(back)} are back.", RULE)
    members = sorted(back, key=lambda each: (each.unit != unit, -each.rests_until))[:DETACHMENTS]
    for each in members:
        t.remove(each)
    t.change(battalion, **placed, is_traced=home.is_traced, rests=tuple(sorted(each.rests_until for each in members)))
    t.tell(hearers(t, [battalion]), f"{battalion.name} re-forms at {home.name}.", RULE, "board")


@display("special-operations", "Special operations", when=lambda view: bool(view.all(Detachment) or view.all(Slip)))
def special_operations(view: View) -> list[Panel]:
    ours = [
        (each.name, each.state(view), each.written or "–")
        for each in sorted(view.all(Detachment), key=lambda d: natural(d.name))
    ]
    slips = [(f"{'LRRP' if s.name == 'lrrp' else 'Ambush'} in {s.place}", s.written, s.shown) for s in view.all(Slip)]
    note = "The app stamps a slip when it is written, and nothing can change it. The debrief shows the entry itself."
    panels = []
    if ours:
        panels.append(Panel("Detachments", ("Detachment", "State", "Deployed"), ours))
    panels.append(Panel("Slips turned face up", ("Mission", "Written", "Shown"), slips, note))
    return panels
