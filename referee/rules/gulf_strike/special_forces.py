"""Breaking a special forces battalion into detachments, deploying them, and raids [Special Forces]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.declare import Panel, action, display, procedure, step
from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, choices, current, hex_field, number, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.gulf_strike import ambush, anti_air, clock, geography, nations, supply, zones
from referee.rules.gulf_strike.ambush import RULE, Detachment, Slip
from referee.rules.gulf_strike.combats import Combat
from referee.rules.gulf_strike.hits import apportion, room, wound
from referee.rules.gulf_strike.units import Unit, alive, enemies, ground_in, hearers, in_play, names, own, sighted
from referee.rules.strike import markers, track

DETACHMENTS, RAIDERS = 9, 3
OUT = "on special operations"
RAID_MODIFIERS = {"depot": 5, "airbase": 3, "truck": 3, "hq": -2, "other": 0}


def _free(view: World, side: str) -> list[Detachment]:
    return sorted((each for each in view.all(Detachment, side) if each.is_free(view)), key=lambda each: each.name)


def _require_base(t: Table, unit: Unit, hex: str) -> None:
    t.require(in_phase(t, "assignment"), "That belongs to the Unit Assignment Stage.", RULE, public=True)
    bases = [each for each in ground_in(t, hex, unit.side) if each.type == "base"]
    is_safe = bases and supply.can_draw(t, bases[0], 1) and not zones.enemies_beside(t, unit.side, hex)
    t.require(not hex or is_safe, "That needs a friendly airbase in supply, with no enemy adjacent.", RULE, public=True)


@action(
    "detach",
    "Send special forces on operations",
    group="Special forces",
    rules=[RULE],
    form=lambda view, chosen: [pick("unit", "Battalion", [u for u in own(view) if u.role == "special-forces"])],
    now=during("assignment"),
    undo="free",
    verb="Break down",
)
def detach(t: Table, unit: Id) -> None:
    battalion = t.get(Unit, unit)
    _require_base(t, battalion, battalion.hex)
    t.change(battalion, away=OUT, hex="", mode="frontline")
    for n in range(1, DETACHMENTS + 1):
        t.add(Detachment(side=t.side, name=f"{battalion.name} #{n}", unit=unit))
    t.tell(
        hearers(t, [battalion]),
        f"{battalion.name} breaks down into {DETACHMENTS} detachments: take it off the map.",
        RULE,
        "board",
    )


def _deploy_form(view: View, chosen: Values) -> Fields:
    mission = choice(
        "mission", "Mission", {"ambush": "Ambush", "lrrp": "LRRP: +3 to bombardment"}, default="ambush", refresh=True
    )
    order = choice("order", "Spring it", ambush.ORDERS, default="any")
    return [mission, hex_field(), *[order] * (current(mission, chosen) == "ambush")]


@action(
    "deploy-detachment",
    "Deploy a detachment",
    group="Special forces",
    rules=[RULE],
    form=_deploy_form,
    when=lambda view: bool(_free(view, view.viewer)),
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
    sent = t.change(_free(t, t.side)[0], mission=mission, hex=hex, order=order, written=ambush.now(t))
    t.say(f"{sent.name}: {sent.state(t)}. {count(len(_free(t, t.side)), 'detachment')} ready.", RULE, "result")


@action(
    "recall-detachment",
    "Recall detachments",
    group="Special forces",
    rules=[RULE],
    form=lambda view, chosen: [pick_many("units", "Detachments", [d for d in view.mine(Detachment) if d.mission])],
    undo="free",
    verb="Recall",
)
def recall(t: Table, units: Sequence[Id]) -> None:
    for detachment in t.each(Detachment, units):
        ambush.withdraw(t, detachment)
        t.say(f"{detachment.name} is recalled. {t.fresh(detachment).state(t)}.", RULE)


@step("recall-patrols", rules=[RULE], on="leave:end")
def recall_patrols(t: Table) -> None:
    for detachment in t.all(Detachment):
        if detachment.shown:
            ambush.withdraw(t, detachment)
            t.tell(detachment.side, f"{detachment.name} is withdrawn from {detachment.hex}.", RULE)


def _reform_form(view: View, chosen: Values) -> Fields:
    return [
        pick("unit", "Battalion", [unit for unit in view.mine(Unit) if unit.away == OUT and not unit.lost]),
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
    battalion, home = t.each(Unit, (unit, base))
    _require_base(t, battalion, home.hex)
    back = [each for each in t.all(Detachment, t.side) if not (each.dead or each.mission)]
    if len(back) < DETACHMENTS:
        raise Refusal(f"That takes {DETACHMENTS} detachments, of either battalion, and {len(back)} are back.", RULE)
    for each in sorted(back, key=lambda each: (each.unit != unit, -each.rests_until))[:DETACHMENTS]:
        t.remove(each)
    t.change(battalion, away="", hex=home.hex)
    t.tell(hearers(t, [battalion]), f"{battalion.name} re-forms at {home.name}.", RULE, "board")


def _raid_kind(unit: Unit) -> str:
    return {"base": "airbase", "depot": "depot"}.get(unit.type) or (
        unit.role if unit.role in RAID_MODIFIERS else "other"
    )


def _raid(t: Table, defenses: Sequence[tuple[str, int]], targets: Sequence[str], defender: str = "") -> int | None:
    """The Hits it scores; None if air defense drives it off."""
    shots = [
        track.Shot(f"{name} at the raiders, by night: AA", aa - 1, "air-naval", RULE) for name, aa in defenses if aa > 1
    ]
    if shots and any(track.volley(t, shots, defender)):
        t.say("The raid is driven off, and one detachment is destroyed.", RULE, "result")
        return None
    kind = min(targets, key=RAID_MODIFIERS.__getitem__)
    total, working = track.modified(t.roll(D10, "raid"), [(RAID_MODIFIERS[kind], kind)])
    hits = 0 if total < 1 else 1 if total <= 7 else 3 if total <= 9 else 5
    t.say(f"The raid {working}: {count(hits, 'Hit')}.", RULE, "result")
    return hits


@procedure(
    "raid",
    "Special forces raid",
    [RULE],
    choices("targets", "In the hex", RAID_MODIFIERS.keys(), default=("other",)),
    number("aa", "Printed Anti-Air Rating", default=0),
)
def raid_roll(t: Table, targets: Sequence[str], aa: int) -> dict[str, Any]:
    hits = _raid(t, [("Air defense", aa)], targets)
    return {"hits": hits or 0, "driven_off": hits is None}


def _raidable(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if (unit.is_ground or unit.is_supply) and not unit.is_assault]


@action(
    "raid",
    "Raid",
    group="Special forces",
    rules=[RULE],
    form=lambda view, chosen: [pick("target", "The hex of", _raidable(enemies(view)))],
    when=lambda view: len(_free(view, view.viewer)) >= RAIDERS,
    now=during("assault"),
    help="It takes 3 detachments.",
)
def raid(t: Table, target: Id) -> None:
    aim, team = t.get(Unit, target), _free(t, t.side)[:RAIDERS]
    if len(team) < RAIDERS:
        raise Refusal(f"A raid takes {RAIDERS} free detachments.", RULE)
    there = [u for u in in_play(t, aim.side) if u.hex == aim.hex and (u.is_ground or u.is_supply)] if aim.hex else [aim]
    t.require(in_phase(t, "assault"), "Raids belong to the Assault Segments.", RULE, public=True)
    t.require(not geography.is_strategic(aim.hex), "Raids take place on the Operational Map.", RULE, public=True)
    t.require(
        not any(unit.is_assault for unit in sighted(t, there)), "An assault unit guards that hex.", RULE, public=True
    )
    is_contested = any(target in c.defenders or c.hex == aim.hex != "" for c in t.all(Combat))
    t.require(not is_contested, "A combat is declared there.", RULE, public=True)
    t.require(
        geography.site(t, aim.hex).raided_in != clock.turn(t),
        "It has been raided in this Game-Turn.",
        RULE,
        public=True,
    )
    nations.start_attack(t, t.get(Unit, team[0].unit), aim)
    geography.mark(t, aim.hex, raided_in=clock.turn(t))
    markers.reveal(t, there, RULE)
    if any(unit.is_assault for unit in there):
        t.announce("Special forces find an assault unit on guard, and call off their raid.", RULE, "result")
        for detachment in team:
            ambush.withdraw(t, detachment, dead=False)
        return
    with t.among(t.everyone):
        t.say(f"Special forces raid {names(there)}.", RULE)
        hits = _raid(t, [(u.name, anti_air.rating(t, u)) for u in there], [_raid_kind(u) for u in there], aim.side)
    for n, detachment in enumerate(team):
        ambush.withdraw(t, detachment, dead=hits is None and n == 0)
    t.then(wreck, units=[unit.id for unit in there], hits=hits or 0)


@step("share-raid-hits", rules=[RULE])
def wreck(t: Table, units: Sequence[Id], hits: int) -> None:
    targets = alive(t, units)
    rooms = [room(unit) for unit in targets]
    for unit, taken in zip(targets, apportion(t, targets, rooms, min(hits, sum(rooms)), RULE, t.side), strict=True):
        wound(t, unit, taken)


@display("special-operations", "Special operations", when=lambda view: bool(view.all(Detachment) or view.all(Slip)))
def special_operations(view: View) -> list[Panel]:
    ours = [
        (each.name, each.state(view), each.written or "–")
        for each in sorted(view.all(Detachment), key=lambda d: d.name)
    ]
    slips = [(f"{'LRRP' if s.name == 'lrrp' else 'Ambush'} in {s.place}", s.written, s.shown) for s in view.all(Slip)]
    note = "The app stamps a slip when it is written, and nothing can change it. The debrief shows the entry itself."
    return [
        *[Panel("Detachments", ("Detachment", "State", "Deployed"), ours)] * bool(ours),
        Panel("Slips turned face up", ("Mission", "Written", "Shown"), slips, note),
    ]
