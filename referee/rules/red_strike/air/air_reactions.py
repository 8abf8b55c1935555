"""The defender's say before a mission flies on, attacks or lands, so that a quick attacker skips nothing [15.7, 16.4].

At a table it is a question. Whether it is put rests on what both sides can see, so that the pause says nothing.
In a blind game standing orders have met the mission in each hex already.
"""

from collections.abc import Sequence

from referee.engine.forms.fields import Field, Values, choice, flag
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike.air import air_combat, air_defense, anti_air, batteries, interception
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play, stack
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.flights import cap, fuel, landing, missions
from referee.rules.strike import events as strike_events
from referee.rules.strike import ledger
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.orders import checkpoints

USUAL_INTERCEPTORS = 2
ASK_AGAIN = {"news": "When something new can reach it", "home": "Also as it turns for home", "hex": "In every hex"}


def _is_asked(world: World, raid: Marker) -> bool:
    """A solo player needs no reminder, and nobody is asked twice while a mission stays in one hex."""
    if world.blind or world.settings.solo or not raid.seen:
        return False
    return all(unit.let_pass_in != raid.hex for unit in stack(world, raid))


def _cap_reaches(world: World, raid: Marker, hex: str) -> bool:
    if not hex or raid.mission in interception.IMMUNE:
        return False
    on_station = (unit for patrol in cap.patrols(world, world.enemy(raid.side)) for unit in stack(world, patrol))
    return any(not cap.bar(world, unit, hex, stack(world, raid)) for unit in on_station)


def _guns(world: World, raid: Marker) -> list[Unit]:
    side = world.enemy(raid.side)
    return [] if batteries.is_barred(world, side, raid.hex) else batteries.in_range(world, side, raid)


def _hex_may_fire(world: World, raid: Marker) -> bool:
    return bool(batteries.printed(world, raid)) and not batteries.is_barred(world, world.enemy(raid.side), raid.hex)


def is_under_guns(world: World, raid: Marker) -> bool:
    return _hex_may_fire(world, raid) or any(not gun.is_hidden(world) for gun in _guns(world, raid))


def _is_undecided(world: World, raid: Marker) -> bool:
    """Alert is decided once, as a mission comes in [16.4.3.3]."""
    return not any(unit.alerted_in == raid.hex != "" for unit in stack(world, raid))


def may_alert(world: World, raid: Marker) -> bool:
    return raid.detected_in != raid.hex and _is_undecided(world, raid) and bool(air_defense.bases_under(world, raid))


def _may_have_fighters(world: World, side: str) -> bool:
    """An undetected naval marker may hold a carrier."""
    has_base = bool(in_play(world, side).having(lambda unit: unit.is_base and unit.is_detected))
    return has_base or any(marker.domain == "naval" and marker.covered for marker in world.all(Marker, side))


def _is_nearing_a_base(world: World, raid: Marker) -> bool:
    """A base that a strike has surprised must wait for the bombs [16.4.3.5]."""
    for base in in_play(world, world.enemy(raid.side)).having(lambda unit: unit.is_base and unit.is_detected):
        away = flight_cost(world, where(world, base), raid.hex)
        if away is None or away > air_defense.SCRAMBLE_MP or interception.is_surprised(world, base, raid):
            continue
        next_away = flight_cost(world, where(world, base), raid.course[0]) if raid.course else None
        if not away or (next_away is not None and next_away < away):
            return True
    return False


def _openings(world: World, raid: Marker) -> list[str]:
    """The defender's chances to intercept a routed mission. Each is offered once, and again after an interception."""
    units = stack(world, raid)
    is_homeward = all(unit.homeward for unit in units)
    found = {"home": is_homeward and any(unit.ask_again == "home" for unit in units)}
    side = world.enemy(raid.side)
    if not cap.must_wait(world, side, units):
        # Without a head start [26.5] fighters catch those that have turned back only from a base on their way.
        has_turned_back = all(unit.aborted for unit in units) and not advanced(world)
        is_getting_away = is_homeward and (has_turned_back or any(unit.intercepted for unit in units))
        found["fighters"] = not is_getting_away and _may_have_fighters(world, side)
        found["near"] = _is_nearing_a_base(world, raid)
        for patrol in cap.patrols(world, side):
            found[patrol.name] = any(not cap.bar(world, unit, raid.hex, units) for unit in stack(world, patrol))
    return [name for name, is_open in found.items() if is_open]


def _has_a_new_opening(world: World, raid: Marker) -> bool:
    units = stack(world, raid)
    if any(unit.ask_again == "hex" and unit.let_pass_in != raid.hex for unit in units):
        return True
    return any(all(name not in unit.openings for unit in units) for name in _openings(world, raid))


def is_open_to_fighters(world: World, raid: Marker) -> bool:
    """Whether the defender is still owed an interception of this mission, in this hex."""
    if not world.blind and missions.is_routed(world, raid):
        # Even a solo player cannot break in on a flight that the app makes.
        return raid.seen and raid.mission not in interception.IMMUNE and _has_a_new_opening(world, raid)
    if not _is_asked(world, raid) or raid.mission in interception.IMMUNE:
        return False
    has_been_met = any(unit.intercepted for unit in stack(world, raid))
    return _cap_reaches(world, raid, raid.hex) or (
        not has_been_met and _may_have_fighters(world, world.enemy(raid.side))
    )


def _ask(t: Table, raid: Marker, doing: str) -> None:
    t.then_as(t.enemy(raid.side), last_word, marker=raid.id, target=None, is_news=True, doing=doing)


@step("before-flying-on", rules=["13.2", "15.7.3", "16.4.3.6"])
def before_flying_on(t: Table, marker: Id, ahead: str) -> None:
    """What the defender could do in the hex that a mission was last reported in, and cannot in the next."""
    raid = air_defense.flying(t, marker)
    if not raid or t.blind or t.settings.solo or raid.hex in ("", ahead):
        return
    if raid.covered and any(unit.reported_in == raid.hex for unit in stack(t, raid)):
        t.then(search_in_reach, marker=marker, ahead=ahead)
        t.then(air_defense.adn_watches, marker=marker)
    t.then(offer_parting_shots, marker=marker, ahead=ahead)


@step("offer-parting-shots")
def offer_parting_shots(t: Table, marker: Id, ahead: str) -> None:
    if not (raid := air_defense.flying(t, marker)) or not _is_asked(t, raid):
        return
    escapes_cap = _cap_reaches(t, raid, raid.hex) and not _cap_reaches(t, raid, ahead)
    if escapes_cap or is_under_guns(t, raid) or may_alert(t, raid):
        _ask(t, raid, f"is leaving {raid.hex}")


def before_attack(t: Table, raid: Marker, doing: str, *, is_secret: bool = False, is_air_air: bool = False) -> None:
    """Queue the defence against a mission that acts other than by bombs on its hex. Queue the act itself after this.

    A checkpoint would disclose an act that `is_secret` in a blind game, so there is none before it.
    """
    if not is_air_air:
        missions.require_formed_up(t, raid)
    if t.blind:
        t.then(air_defense.parting_shots, marker=raid.id)
        t.then(look_again, marker=raid.id)
        if not is_secret:
            checkpoints.hold(t)
        return
    for stage in (air_defense.adn_watches, search_in_reach, air_defense.adn_watches):
        t.then(stage, marker=raid.id)
    t.then(offer_defence, marker=raid.id, doing=doing)


@step("look-again", rules=["13.2"])
def look_again(t: Table, marker: Id) -> None:
    """In a blind game. MP that a mission spends where it is, as on mines, earn the enemy another try."""
    if (raid := t.find(Marker, marker)) and not raid.seen:
        t.then(search_in_reach, marker=marker)
        t.then(meet_if_found, marker=marker)


@step("meet-if-found")
def meet_if_found(t: Table, marker: Id) -> None:
    if (raid := t.find(Marker, marker)) and raid.seen:
        t.trigger(strike_events.detected, marker=marker)
        t.then(air_defense.parting_shots, marker=marker)


@step("offer-defence")
def offer_defence(t: Table, marker: Id, doing: str) -> None:
    raid = air_defense.flying(t, marker)
    if raid and _is_asked(t, raid) and (is_open_to_fighters(t, raid) or is_under_guns(t, raid) or may_alert(t, raid)):
        _ask(t, raid, doing)


@step("before-flying-home", rules=["16.4.2", "16.4.3.5"])
def before_flying_home(t: Table, marker: Id) -> None:
    """A mission that the defender has let pass once is offered to no more fighters from a base."""
    if not (raid := air_defense.flying(t, marker)) or not _is_asked(t, raid):
        return
    is_new = all(unit.let_pass_in is None for unit in stack(t, raid))
    is_in_reach = _cap_reaches(t, raid, raid.hex) or is_under_guns(t, raid) or may_alert(t, raid)
    if is_in_reach or (is_new and is_open_to_fighters(t, raid)):
        _ask(t, raid, "is flying home")


@step("last-word", rules=["15.7.3", "16.4.3.3", "16.4.3.5"])
def last_word(t: Table, marker: Id, target: Id | None, is_news: bool, doing: str = "", is_late: bool = False) -> None:
    """Alert at the bases under it unless its detection `is_late`, and fighters against a mission that `is_news`.

    Guns are offered if it is `doing` anything but a strike, at which they fire by themselves.
    """
    raid = t.find(Marker, marker)
    if t.blind or not raid or not raid.seen:
        return
    is_due = may_alert(t, raid) if doing else not is_late and _is_undecided(t, raid)
    bases = _alerting(t, raid, t.find(Unit, target)) if is_due else {}
    if not (bases or is_news):
        return
    fields = []
    for name, base in bases.items():
        able = air_defense.can_alert(t, base)
        help = "Each uses a sortie and escapes the bombs. Fighters fight at half AA, and your guns must then hold fire."
        most = base.air_capacity or len(able) or 1
        label = f"Take off on alert from {base.name}" if len(bases) > 1 else "Take off on alert"
        fields.append(pick_many(name, label, able, high=most, optional=True, help=help))
    is_routed = missions.is_routed(t, raid)
    if is_news and is_routed:
        fields += _chase_fields(t, raid)
    elif is_news:
        offered = _fighters(t, raid)
        help = "One CAP goes first, and then each base's fighters. For BVR, use Intercept."
        fields.append(pick_many("units", "Intercept with", offered, high=missions.MAX_UNITS, optional=True, help=help))
    if doing and (guns := _guns(t, raid)):
        # A hidden ship gives itself away by firing, so it is never ticked for its owner.
        ticked = [gun for gun in guns if not gun.is_hidden(t)]
        fields.append(pick_many("guns", "Fire with", guns, optional=True, default=ticked or None))
    if doing and _hex_may_fire(t, raid):
        fields.append(flag("hex_fires", f"Fire the AA printed in {raid.hex}", default=True))
    title = f"{raid.name} {doing}" if doing else f"{raid.name} is over its target"
    waiting = f"{t.side_name(t.side)} may react."
    help = "Pick none to let it pass."
    allows = ("intercept", "anti-air") if is_news else ()
    answer = t.ask(t.side, title, *fields, rule="16.4", help=help, waiting=waiting, allows=allows)
    for unit in stack(t, raid) if is_news else ():
        t.change(unit, let_pass_in=raid.hex)
    if is_news and is_routed:
        _note_say(t, raid, answer)
    for unit in stack(t, raid) if bases else ():
        t.change(unit, alerted_in=raid.hex)
    alerts = [answer[name] for name in bases if answer.get(name)]
    _react(t, raid, t.each(Unit, answer.get("units", ())), alerts, answer)
    if answer.get("guns"):
        t.then(anti_air.fire_on_orders, marker=marker, units=answer["guns"])
    if answer.get("hex_fires"):
        t.then(anti_air.hex_fires, marker=marker)
    if doing and alerts:
        t.then(air_defense.stand_down)


def likely_interceptors(world: World, raid: Marker, offered: Sequence[Unit]) -> list[Unit]:
    """A CAP, which is paid for, or else a pair from the nearest base, against a mission that is still coming."""
    if not offered or offered[0].marker:
        return list(offered[:1])
    lead = offered[0]
    units = stack(world, raid)
    away = flight_cost(world, where(world, lead), raid.hex)
    is_leaving = away and all(unit.homeward for unit in units)
    if away is None or away > 2 * air_defense.SCRAMBLE_MP or is_leaving or any(unit.intercepted for unit in units):
        return []
    beside = (unit for unit in offered if unit.base == lead.base)
    able = [unit for unit in beside if away <= (fuel.allowance(world, unit, raid.hex) or away)][:USUAL_INTERCEPTORS]
    return able if ledger.can_pay(world, lead.side, sum(missions.price(world, unit, 1) for unit in able)) else []


def _chase_fields(world: World, raid: Marker) -> list[Field]:
    """All that the app needs to fly an interception of a routed mission without another question."""

    def note(unit: Unit) -> str:
        away = flight_cost(world, where(world, unit), raid.hex)
        return " · ".join(
            filter(None, (unit.place_text(world), f"{away} MP away" if away else "", unit.ratings_text()))
        )

    offered = _fighters(world, raid)
    likely = tuple(unit.id for unit in likely_interceptors(world, raid, offered))
    help = "The app flies them straight at it, two hexes for every two."
    fields = [
        pick_many(
            "units",
            "Intercept with",
            offered,
            high=missions.MAX_UNITS,
            note=note,
            optional=True,
            suggested=likely,
            help=help,
            hidden=not offered,
        )
    ]
    if offered and air_combat.bvr_reach(world, offered):
        fields.append(flag("bvr", "Open with BVR missiles", suggested=True, more=True))
    if offered:
        label = "Let the app pick their targets"
        fields.append(flag("aim", label, suggested=True, more=True, help="Escorts first, then the heaviest load."))
    usual = stack(world, raid)[0].ask_again or "news"
    return [*fields, choice("again", "Ask me again", ASK_AGAIN, default=usual, more=True)]


def _note_say(t: Table, raid: Marker, answer: Values) -> None:
    bases = {unit.base for unit in t.each(Unit, answer["units"]) if not unit.marker}
    t.require(len(bases) <= 1, "Interceptors come from one base, one interception at a time.", "16.4.3.5")
    for unit in stack(t, raid):
        t.change(unit, ask_again=answer["again"])
    offered = _openings(t, raid)
    for unit in stack(t, raid):
        t.change(unit, openings=tuple(dict.fromkeys((*unit.openings, *offered))))


def _alerting(world: World, raid: Marker, target: Unit | None) -> dict[str, Unit]:
    """The bases that may go on alert, by the name of each one's field. The target comes first, and needs no hex."""
    struck = [target] if target and target.is_base else []
    bases = [*struck, *(base for base in air_defense.bases_under(world, raid) if base not in struck)]
    return {f"alert_{n}" if n > 1 else "alert": base for n, base in enumerate(bases, 1)}


def _fighters(world: World, raid: Marker) -> list[Unit]:
    """CAP in reach, then the fighters that could take off, the nearest first."""
    if raid.mission in interception.IMMUNE:
        return []
    side = world.enemy(raid.side)
    ready = interception.at_readiness(world, side, raid)
    in_sector = (unit for unit in ready if not interception.outside_sector(world, unit, raid))
    from_bases = (unit for unit in in_sector if not interception.is_surprised(world, unit, raid))
    return [*air_defense.patrols_in_reach(world, side, raid), *from_bases]


def _react(t: Table, raid: Marker, sent: list[Unit], alerts: Sequence[Sequence[Id]], answer: Values) -> None:
    flights: dict[Id, list[Id]] = {}
    for unit in sorted(sent, key=lambda unit: not unit.marker):
        if not any(unit.id in alerted for alerted in alerts):
            flights.setdefault(unit.marker or unit.base, []).append(unit.id)
    # A new interception begins only once the last is given up [16.4.3.5].
    chasing = in_play(t, t.side).having(lambda unit: unit.quarry) if flights else ()
    for chasers in sorted({unit.marker for unit in chasing}):
        t.then(landing.head_home, marker=chasers)
    for flight in flights.values():
        t.then(send_fighters, marker=raid.id, units=flight, bvr=answer.get("bvr", False), aim=answer.get("aim", False))
    for alerted in alerts:
        t.then(air_defense.alert, marker=raid.id, units=alerted)


@step("send-picked-fighters", rules=["16.4.3.5", "16.4.3.6"])
def send_fighters(t: Table, marker: Id, units: Sequence[Id], bvr: bool = False, aim: bool = False) -> None:
    """Those sent before them may have destroyed the mission."""
    raid = t.find(Marker, marker)
    if raid and (fighters := [unit for unit in _fighters(t, raid) if unit.id in units]):
        terms = air_combat.terms_at(t, raid.hex)
        terms["range"] = interception.opening_range(t, fighters, raid) if bvr else 0
        interception.scramble(t, fighters, raid, terms, aim_themselves=aim)
    else:
        t.say(f"No interception is made by {listed(unit.name for unit in t.each(Unit, units))}.", style="notice")


@step("enter-hex-afresh", rules=["15.7.1", "15.7.3", "16.4.3.3"])
def enter_afresh(t: Table, marker: Id) -> None:
    """What befell a flight in a hex that it has left does not count if it comes back there."""
    if not (flight := t.find(Marker, marker)) or flight.domain != "air":
        return
    here = (None, "", flight.hex)
    if flight.detected_in not in here:
        t.change(flight, detected_in="")
    for unit in stack(t, flight):
        if unit.shot_in not in here:
            t.change(unit, shot_in="", shot_by=())
        if unit.hex_fired_in not in here:
            t.change(unit, hex_fired_in="")
        if unit.alerted_in not in here:
            t.change(unit, alerted_in="")
        if unit.let_pass_in not in here:
            t.change(unit, let_pass_in="")


@step("note-reported-hex")
def note_reported_hex(t: Table, marker: Id) -> None:
    if not t.blind and (raid := air_defense.flying(t, marker)):
        for unit in stack(t, raid):
            t.change(unit, reported_in=raid.hex)
