"""The dice and hits of the fire at a stack in one hex [15.7.3, 30.5, 30.9, 30.17]."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NotRequired, TypedDict

from referee.engine.dice import D10
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import UMPIRE, Id
from referee.engine.words import count, listed
from referee.rules.red_strike.air import batteries
from referee.rules.red_strike.air.batteries import Battery
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits, tiers
from referee.rules.red_strike.counters.air_stacks import air_stack
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import ewda, landing
from referee.rules.strike import results, track
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import detect, scouting, sensors

FRIENDLY_FIRE = {"nato": 2, "wp": 3}
"""The highest roll on which a side's guns hit its own aircraft [30.5]."""


class Barrage(TypedDict):
    """The fire at a stack in one hex, as far as it has got."""

    firing: list[dict[str, Any]]
    """The batteries that have yet to fire."""
    fired: NotRequired[list[str]]
    """The names of those that have."""
    before: dict[Id, int]
    """Each aircraft's hits as it began."""
    lead: Id
    scored: int
    drm: int
    secret: bool


def fire(
    t: Table,
    guns: Sequence[Unit],
    firing: Sequence[Battery],
    raid: Marker,
    drm: int = 0,
    *,
    secret: bool = False,
    at_once: bool = False,
) -> None:
    """Each battery fires in turn, at the ECM that earlier hits have left [15.7.3], unless all is `at_once` [15.7.1]."""
    if false_contacts.finds_nothing(t, raid, listed(each.name for each in firing)):
        return
    side = t.enemy(raid.side)
    aircraft = air_stack(t, raid)
    place = f" in {raid.hex}" if raid.hex else ""
    markers.tell_of(t, combatants(t), raid, lambda name: f"{t.side_name(side)} fires at {name}{place}.", "15.7")
    markers.reveal(t, guns, "13.2")
    for unit in aircraft:
        earlier = unit.shot_by if unit.shot_in == raid.hex else ()
        t.change(unit, shot_in=raid.hex, shot_by=(*earlier, *(gun.id for gun in guns)))
        if any(battery.is_printed for battery in firing):
            t.change(unit, hex_fired_in=raid.hex)
    # An installation's rating would give its damage away [30.24].
    secret |= any(gun.damage_hidden(t) for gun in guns)
    if t.blind and t.option("jamming"):
        told = (side,) if secret else combatants(t)
        t.tell(told, "With jamming in play, the dice are shown in the debrief.", "30.17", "working")
    with t.among(_watching(t, side, secret)):
        take_dice(t, batteries.shots(t, firing, raid, drm), side)
    barrage: Barrage = {
        "firing": [asdict(each) for each in firing],
        "before": {unit.id: unit.hits for unit in aircraft},
        "lead": aircraft[0].id,
        "scored": 0,
        "drm": drm,
        "secret": secret,
    }
    _fire_until_a_hit(t, raid, barrage, at_once=at_once)
    if jammer := ewda.jammer_near(t, raid.side, raid.hex):
        t.then_as(side, seek_jammer, marker=jammer.marker)


def take_dice(t: Table, attacks: Sequence[track.Shot], side: str) -> None:
    """Real dice for attacks that are resolved one by one still go in on one screen for each side."""
    if len(attacks) > 1 and any(map(t.rolls_real_dice, t.sides)):
        with t.rehearsal():
            track.volley(t, attacks, side)


def _watching(world: World, side: str, secret: bool) -> tuple[str, ...]:
    if world.blind and world.option("jamming"):
        # Either side's hidden jammer would show in the working, and so would its absence [30.17].
        return (UMPIRE,)
    return (side,) if secret else combatants(world)


def _fire_until_a_hit(t: Table, raid: Marker, barrage: Barrage, *, at_once: bool = False) -> None:
    side = t.enemy(raid.side)
    waiting = list(barrage["firing"])
    fired = list(barrage.get("fired", ()))
    scored = 0
    with t.among(_watching(t, side, barrage["secret"])):
        while waiting and (at_once or not scored):
            fired.append(waiting[0]["name"])
            (shot,) = batteries.shots(t, [Battery(**waiting.pop(0))], raid, barrage["drm"], barrage["lead"])
            scored += track.fire(t, shot, side)[1]
    hits = scored
    after: Barrage = {**barrage, "firing": waiting, "fired": fired, "scored": barrage["scored"] + scored}
    with t.among(combatants(t)):
        if scored and all(unit.single for unit in air_stack(t, raid)):
            hits = halved(barrage["scored"] + scored) - halved(barrage["scored"])
            t.say(f"Halved against a single sortie: {count(hits, 'hit')}.", "30.9", "working")
        if not after["scored"]:
            t.say(f"{raid.name} is unhurt.", "15.7.3", "result")
        _show(t, raid, after, goes_on=bool(barrage["scored"]))
        if not after["scored"]:
            return
        if hits and (hits := hits - _hit_friends(t, side, raid.hex, hits)):
            t.then(hit_aircraft, before=barrage["before"], hits=hits)
    t.then(fire_on, marker=raid.id, barrage=after)


def _show(t: Table, raid: Marker, barrage: Barrage, *, goes_on: bool) -> None:
    """Where the working is kept back, all that is known is whether it hit, and not how many guns there were."""
    total = barrage["scored"]
    if _watching(t, t.enemy(raid.side), barrage["secret"]) == combatants(t):
        hits = halved(total) if all(unit.single for unit in air_stack(t, raid)) else total
        results.show_anti_air(t, barrage["fired"], raid, results.scored(hits), raid.hex, goes_on)
    elif not goes_on:
        results.show_anti_air(t, (), raid, "It hits" if total else results.scored(0), raid.hex)


@step("hit-aircraft", rules=["14.2", "15.7.3"])
def hit_aircraft(t: Table, before: Mapping[Id, int], hits: int) -> None:
    """None takes another hit until each has taken as many in this hex, whichever guns scored them."""
    aircraft = [unit for unit in t.remaining(Unit, before) if not unit.lost]
    first = next(filter(None, tiers(aircraft)), [])
    most = max((unit.hits - before[unit.id] for unit in first), default=0)
    spared = [unit for unit in first if unit.hits - before[unit.id] < most]
    taken = spread(t, [spared], min(hits, len(spared)), hits_left, "14.2")
    taken += spread(t, tiers(aircraft), hits - taken.total(), lambda unit: hits_left(unit) - taken[unit.id], "14.2")
    for id, number_taken in taken.items():
        take_hits(t, t.get(Unit, id), number_taken)


@step("next-gun-fires", rules=["15.7.3"])
def fire_on(t: Table, marker: Id, barrage: Barrage) -> None:
    """Those that are hit turn back once the last gun has fired."""
    if barrage["firing"] and (raid := t.find(Marker, marker)):
        _fire_until_a_hit(t, raid, barrage)
        return
    for flight in dict.fromkeys(unit.marker for unit in t.remaining(Unit, barrage["before"]) if unit.marker):
        t.then(landing.regroup, marker=flight)


def stray_hits(t: Table, side: str, hits: int, hex: str = "") -> int:
    prompt = f"your guns hit your own aircraft on {FRIENDLY_FIRE[side]} or less"
    roll = t.roll(D10, "friendly fire", side, subject=hex, prompt=prompt)
    if roll > FRIENDLY_FIRE[side]:
        stray = 0
    elif side == "nato":
        stray = 1
    else:
        stray = halved(hits)
    t.say(f"Friendly fire, rolled {roll}: {count(stray, 'hit')} on {t.side_name(side)}'s own aircraft.", "30.5")
    return stray


def _hit_friends(t: Table, side: str, hex: str, hits: int) -> int:
    """The hits that fall on the firing side's own aircraft, lowest ECM first [30.5]."""
    if not (friends := batteries.own_aircraft(t, side, hex)) or not t.option("friendly_fire"):
        return 0
    # In a blind game the roll alone would show that there are aircraft in the hex.
    with t.among((side,) if t.blind else t.audience):
        stray = stray_hits(t, side, hits, hex)
    by_ecm = [[u for u in friends if u.rating("ecm") == ecm] for ecm in sorted({u.rating("ecm") for u in friends})]
    for id, taken in spread(t, by_ecm, stray, hits_left, "30.5").items():
        take_hits(t, t.get(Unit, id), taken)
    for marker in dict.fromkeys(unit.marker for unit in friends):
        t.then(landing.regroup, marker=marker)
    return stray


@step("seek-jammer", rules=["30.17"])
def seek_jammer(t: Table, marker: Id) -> None:
    """Each use of a stand-off jammer gives the enemy's EWDA a try at it."""
    if not (orbit := t.find(Marker, marker)) or not orbit.covered:
        return
    for tries in t.referring(sensors.Attempts, orbit, "marker"):
        t.remove(tries)
    if t.blind:
        t.then(scouting.look_around, marker=marker)
    else:
        near = detect.in_reach(t, t.side, orbit)
        detect.search(t, t.side, orbit, {id: span for id, span in near.items() if t.get(Unit, id).type == "ewda"})
