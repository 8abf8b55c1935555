"""Raids by special forces on support and supply units [Special Forces]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choices, current, flag, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action, always, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, signed
from referee.rules.gulf_strike.air import anti_air
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.hits import apportion, hits_left, take_hits
from referee.rules.gulf_strike.counters.selection import alive, enemies, ground_in, in_play, names, sighted
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ambush
from referee.rules.gulf_strike.ground.ambush import RULE, Detachment
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.joint.special_forces import free
from referee.rules.gulf_strike.territory import alliances
from referee.rules.strike import track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

RAIDERS = 3
NIGHT = 1
"""What darkness takes from each Anti-Air Rating."""
RAID_MODIFIERS = {"depot": 5, "airbase": 3, "truck": 3, "hq": -2, "other": 0}


def _raid_kind(unit: Unit) -> str:
    return {"base": "airbase", "depot": "depot"}.get(unit.type) or (
        unit.role if unit.role in RAID_MODIFIERS else "other"
    )


def _raid(t: Table, defenses: Sequence[tuple[str, int]], targets: Sequence[str], defender: str = "") -> int | None:
    """The Hits it scores; None if air defense drives it off."""
    shots = [
        track.Shot(f"{name} at the raiders, by night: AA", aa - NIGHT, "air-naval", RULE, subject=name)
        for name, aa in defenses
        if aa > NIGHT
    ]
    if shots and any(track.volley(t, shots, defender)):
        t.say("The raid is driven off, and one detachment is destroyed.", RULE, "result")
        return None
    kind = min(targets, key=RAID_MODIFIERS.__getitem__)
    prompt = f"raiders at {kind}, {signed(RAID_MODIFIERS[kind])}: 1-7 is 1 Hit, 8-9 is 3, and more is 5"
    total, working = track.modified(t.roll(D10, "raid", prompt=prompt), [(RAID_MODIFIERS[kind], kind)])
    if total < 1:
        hits = 0
    elif total <= 7:
        hits = 1
    elif total <= 9:
        hits = 3
    else:
        hits = 5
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


def _is_on_the_ground(unit: Unit) -> bool:
    """Aircraft with no airbase are ground targets [Airbases]."""
    return unit.is_ground or unit.is_supply or unit.is_stranded


def _raidable(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if _is_on_the_ground(unit) and not unit.is_assault]


def _is_raided(world: World, target: Unit) -> bool:
    """Its hex, in this Game-Turn. One that the app lacks is known by the target, until that moves."""
    if target.hex:
        return geography.site(world, target.hex).raided_in == clock.turn(world)
    return clock.this_turn(world, target.raided_in) and max(target.moved_in, target.entered_in) <= target.raided_in


def _raid_form(view: View, chosen: Values) -> Fields:
    targets = _raidable(enemies(view))
    aim = pick("target", "The hex of", targets, refresh=True)
    target = view.find(Unit, current(aim, chosen))
    if target and not target.hex and (others := [unit for unit in targets if not unit.hex and unit.id != target.id]):
        return [aim, pick_many("stacked", "Stacked with it", others, optional=True, more=True)]
    return [aim]


@action(
    "raid",
    "Raid",
    group="Special forces",
    rules=[RULE],
    form=_raid_form,
    when=lambda view: len(free(view, view.viewer)) >= RAIDERS,
    now=always,
    help="It takes 3 detachments.",
)
def raid(t: Table, target: Id, stacked: Sequence[Id] = ()) -> None:
    aim = t.get(Unit, target)
    team = free(t, t.side)[:RAIDERS]
    if len(team) < RAIDERS:
        raise Refusal(f"A raid takes {RAIDERS} free detachments.", RULE)
    exposed = (unit for unit in in_play(t, aim.side) if _is_on_the_ground(unit) or unit.is_in_the_open(t))
    there = [unit for unit in exposed if where(t, unit) == aim.hex] if aim.hex else t.each(Unit, (target, *stacked))
    t.require(not geography.is_strategic(aim.hex), "Raids take place on the Operational Map.", RULE, public=True)
    t.require(
        not any(unit.is_assault for unit in sighted(t, there)), "An assault unit guards that hex.", RULE, public=True
    )
    is_ours_there = any(unit.is_assault for unit in ground_in(t, aim.hex, t.side))
    t.require(not is_ours_there, "An assault unit of yours is in that hex.", RULE)
    is_contested = any({target, *stacked} & {*c.defenders} or c.hex == aim.hex != "" for c in t.all(Combat))
    t.require(not is_contested, "A combat is declared there.", RULE, public=True)
    is_again = any(_is_raided(t, unit) for unit in t.each(Unit, (target, *stacked)))
    t.require(not is_again, "It has been raided in this Game-Turn.", RULE, public=True)
    alliances.require_entry(t, [t.get(Unit, team[0].unit)], aim.hex)
    for unit in there:
        nations.start_attack(t, t.get(Unit, team[0].unit), unit)
    geography.mark(t, aim.hex, raided_in=clock.turn(t))
    for unit in () if aim.hex else there:
        t.change(unit, raided_in=clock.moment(t))
    markers.reveal(t, there, RULE)
    if any(unit.is_assault for unit in there):
        t.announce("Special forces find an assault unit on guard, and call off their raid.", RULE, "result")
        for detachment in team:
            ambush.withdraw(t, detachment, dead=False)
        return
    t.announce(f"Special forces raid {names(there)}.", RULE)
    t.then(go_in, team=[each.id for each in team], units=[unit.id for unit in there])


def _guns(t: Table, there: Sequence[Unit], battalion: Unit) -> list[Unit]:
    """Those that fire at the raiders. The first Soviet shot is its player's to take [Scenarios]."""
    guns = [unit for unit in there if not unit.is_air and anti_air.rating(t, unit) > NIGHT]
    if wary := [gun for gun in guns if anti_air.holds_fire(t, gun)]:
        fires = flag("fires", "Fire, though it is the first Soviet shot", default=True)
        if not t.ask(wary[0].side, "Does air defense fire at the raiders?", fires, rule=RULE)["fires"]:
            guns = [gun for gun in guns if gun not in wary]
    for gun in guns:
        nations.open_fire(t, gun, battalion)
    return guns


@step("raiders-go-in", rules=[RULE])
def go_in(t: Table, team: Sequence[Id], units: Sequence[Id]) -> None:
    raiders = t.each(Detachment, team)
    there = alive(t, units)
    if not there or not all(each.is_free(t) for each in raiders):
        t.announce("The raid is called off.", RULE, "result")
        return
    defenses = [(unit.name, anti_air.rating(t, unit)) for unit in _guns(t, there, t.get(Unit, raiders[0].unit))]
    with t.among(t.everyone):
        hits = _raid(t, defenses, [_raid_kind(unit) for unit in there], there[0].side)
    for n, detachment in enumerate(raiders):
        ambush.withdraw(t, detachment, dead=hits is None and n == 0)
    t.then(wreck, units=[unit.id for unit in there], hits=hits or 0)


@step("share-raid-hits", rules=[RULE])
def wreck(t: Table, units: Sequence[Id], hits: int) -> None:
    targets = alive(t, units)
    rooms = [hits_left(unit) for unit in targets]
    for unit, taken in zip(targets, apportion(t, targets, rooms, min(hits, sum(rooms)), RULE, t.side), strict=True):
        take_hits(t, unit, taken)
