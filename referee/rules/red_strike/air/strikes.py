"""A strike, from its approach to the defenders' last shot [15.7, 16.4.3.10 to 16.4.3.15]."""

from collections.abc import Sequence
from functools import cache, partial

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.hexes import is_lettered
from referee.engine.map import terrain as ground
from referee.engine.play import holds
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.red_strike.air import air_defense, air_reactions, anti_air, batteries, bombing
from referee.rules.red_strike.air.bombing import PURPOSES, TERRAIN_DRM, Plan
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.battles import aims_at_cardboard
from referee.rules.red_strike.battlefield.moving_ships import use_interception
from referee.rules.red_strike.counters.units import Unit, enemies, stack, strikers
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.flights import cap, close_support, missions
from referee.rules.strike import paths, track
from referee.rules.strike.blind import walk
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import overrides
from referee.rules.strike.orders import checkpoints

OTHER_MODIFIER = number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True)


def _targets(view: View, raid: Marker, purpose: str) -> Selection[Unit]:
    found = enemies(view).having(lambda unit: not (unit.is_air or unit.type == "ewda" or unit.is_box))
    return found.where(lambda unit: (purpose == "attack" or unit.type == "ground") and bombing.armed(view, raid, unit))


def why_too_far(view: View, raid: Marker, hex: str) -> str:
    """To fly there and land again. Only a blind game counts a flight's MP."""
    is_counted = view.blind and raid.mission != "cap" and hex not in ("", raid.hex)
    return "Out of range" if is_counted and paths.plot(view, raid, hex).problem else ""


def _target_field(view: View, raid: Marker, purpose: str) -> Field:
    targets = _targets(view, raid, purpose)
    fought = close_support.opponents(view, view.viewer) if purpose == "cas" else []
    aimed = [u for u in targets if u in fought] or [
        u for u in targets if where(view, u) == (raid.target or raid.hex) != ""
    ]
    help = "Leave it empty for a ground unit on cardboard." if aims_at_cardboard(view, view.viewer) else ""
    too_far = cache(partial(why_too_far, view, raid))
    return pick(
        "target",
        "Target",
        targets.by(lambda unit: unit not in aimed),
        aside=lambda unit: too_far(where(view, unit)),
        default=aimed[0].id if aimed else None,
        refresh=True,
        optional=bool(help),
        help=help,
    )


def _strike_form(view: View, chosen: Values) -> Fields:
    raids = [m for m in missions.in_flight(view, view.viewer) if strikers(view, m)]
    raids += [m for m in cap.patrols(view, view.viewer) if _targets(view, m, "attack")]
    which = pick("mission", "Mission", raids, default=lambda: markers.last_moved(raids), refresh=True)
    if not (raid := view.find(Marker, current(which, chosen))):
        return [which]
    likely = "cas" if "combat" in phase(view).tags else "attack"
    if is_lettered(raid.target) and not any(where(view, unit) == raid.target for unit in enemies(view)):
        likely = "interdiction"
    bombs = bombing.armed(view, raid, None)
    why = choice(
        "purpose",
        "Purpose",
        PURPOSES if bombs else ["attack"],
        default=likely if bombs else "attack",
        refresh=True,
        hidden=not bombs,
    )
    fields = [which, why]
    target = None
    purpose = current(why, chosen)
    if purpose == "interdiction":
        place = hex_field(default=raid.target or raid.hex or None, refresh=True)
        fields.append(place)
        hex = current(place, chosen) or ""
    else:
        fields.append(aim := _target_field(view, raid, purpose))
        target = view.find(Unit, current(aim, chosen))
        hex = where(view, target) if target else raid.target
    has_a_choice = bool(target and bombing.has_a_choice(raid, strikers(view, raid), target))
    fields += modifier_fields(view, target, hex, purpose, has_a_choice=has_a_choice)
    if raid.seen:
        late = bool(hex and raid.detected_in == hex)
        fields.append(flag("late", "Detected only in the target hex", default=late, amendable=True, more=True))
    return [*fields, OTHER_MODIFIER]


def modifier_fields(view: View, target: Unit | None, hex: str, purpose: str, *, has_a_choice: bool) -> list[Field]:
    fields = []
    if not (target and target.is_naval):
        found = ground.features(view, hex) or ()
        painted = max(("clear", *(name for name in TERRAIN_DRM if name in found)), key=TERRAIN_DRM.__getitem__)
        fields.append(choice("terrain", "Terrain", TERRAIN_DRM.keys(), default=painted, amendable=True))
    if purpose != "interdiction" and not (target and target.is_naval):
        seen = bool(target and hexmarks.reconnoitred(view, target))
        fields.append(
            flag("recon", "The target has a Recon marker", default=seen, amendable=True, more=not seen and bool(target))
        )
    if has_a_choice:
        fields.append(flag("bombs", "Attack with B ratings, not AS", more=True))
    if purpose == "attack" and target and target.type == "ground":
        fields.append(flag("fob", "Aim at the aircraft on its FOB", help="It takes precision bombing.", more=True))
    return fields


def _plan(world: World, values: Values) -> Plan:
    return plan_of(world, {**values, "hex": values.get("hex") or world.get(Marker, values["mission"]).target})


def plan_of(world: World, values: Values) -> Plan:
    target = world.find(Unit, values.get("target"))
    return {
        "purpose": "fob" if values.get("fob") else values["purpose"],
        "target": target.id if target else None,
        "hex": where(world, target) if target else values.get("hex", ""),
        "terrain": values.get("terrain", "clear"),
        "recon": values.get("recon", False),
        "drm": values["drm"],
        "bombs": values.get("bombs", False),
    }


def _strike_forecast(view: View, values: Values) -> Odds | None:
    plan = _plan(view, values)
    attackers = bombing.armed(view, view.get(Marker, values["mission"]), view.find(Unit, plan["target"]))
    return track.forecast(view, [bombing.shot(view, unit, plan) for unit in attackers])


def _check(t: Table, raid: Marker, plan: Plan) -> None:
    target = t.find(Unit, plan["target"])
    if not (attackers := bombing.armed(t, raid, target)):
        raise Refusal(f"No aircraft in {raid.name} can attack that.", "16.6")
    missions.require_formed_up(t, raid)
    if target and raid.mission == "cap":
        fleet = t.find(Marker, target.marker)
        cap.leave_station(t, attackers[0], plan["hex"], stack(t, fleet) if fleet else [target])
        use_interception(t, target, "air")
    check_aim(t, attackers, plan)


def check_aim(t: Table, attackers: Sequence[Unit], plan: Plan) -> None:
    if target := t.find(Unit, plan["target"]):
        t.require(not target.is_immune, f"{target.name} is immune until it leaves its set-up hex.", "15.1.3")
    if plan["purpose"] == "fob":
        t.require(plan["recon"] or any(u.precision for u in attackers), "A FOB takes precision bombing.", "16.1.3.1")


def _flight(world: World, values: Values) -> Marker | None:
    """That of a Strike, or of the aircraft that fires a missile."""
    unit = world.find(Unit, values.get("unit"))
    return world.find(Marker, unit.marker if unit else values.get("mission"))


def _is_no_interception(world: World, side: str, values: Values) -> str:
    if (unit := world.find(Unit, values.get("unit"))) and not unit.is_air:
        return ""
    raid = _flight(world, values)
    flights = [raid] if raid else world.select(Marker, side).having(lambda marker: marker.domain == "air")
    if not any(flight.mission in bombing.HUNTING for flight in flights):
        return "In the enemy's segment only aircraft that intercept a ship may strike."
    return _is_off_its_ship(world, raid, values) if raid else ""


def _is_off_its_ship(world: World, raid: Marker, values: Values) -> str:
    target = world.find(Unit, values.get("target"))
    if not target or not target.is_naval or target.in_port:
        return f"{raid.name} may attack only a ship that has moved."
    is_other = raid.target and where(world, target) not in ("", raid.target)
    return f"{raid.name} must attack the ship that it intercepts, in {raid.target}." if is_other else ""


def _is_no_offensive(world: World, side: str, values: Values) -> str:
    raid = _flight(world, values)
    if not raid or raid.mission not in bombing.HUNTING:
        return ""
    if raid.mission == "cap" and missions.from_large_carrier(world, stack(world, raid)[0]):
        return _is_off_its_ship(world, raid, values)  # [9.1.1.1]
    return f"{raid.name} is in Interception mode: it attacks ships as they move, in the enemy's segment."


INTERCEPTING_A_SHIP = Prerequisite(_is_no_interception, "16.4.3.7")
OFFENSIVE = Prerequisite(_is_no_offensive, "16.3.1")


def _is_free_to_strike(view: View) -> bool:
    """CAS waits while a question about its combat holds every target."""
    fought = close_support.opponents(view, view.viewer)
    held = holds.held(view, view.game.actions["strike"]) if fought else {}
    return not fought or any(unit.id not in held for unit in fought)


@action(
    "strike",
    "Strike",
    group="Air",
    rules=["16.4", "16.6", "16.7", "15.7", "16.4.3.12", "16.4.3.13"],
    form=_strike_form,
    forecast=_strike_forecast,
    now=_is_free_to_strike,
    help="Against land targets [16.6], or ships and submarines [16.7]. The odds are before any defensive fire.",
)
def strike(t: Table, /, late: bool | None = None, **values: object) -> None:
    plan = _plan(t, values)
    raid = t.get(Marker, str(values["mission"]))
    _check(t, raid, plan)
    go_in(t, raid, plan, late)


def go_in(t: Table, raid: Marker, plan: Plan, late: bool | None = None) -> None:
    """Queue a strike, from its last leg to its pulling away."""
    hex = plan["hex"]
    was_seen = raid.seen
    is_there = hex in ("", raid.hex)
    if raid.mission == "cap":
        missions.enter(t, raid, hex)
    elif t.blind and not is_there:
        way = paths.checked(t, raid, " ".join(paths.flight(t, raid.hex, hex)) or hex).hexes
        overrides.keep_from_detecting(t, stack(t, raid))
        walk.travel(t, t.change(raid, target=hex), way)
    elif not is_there:
        missions.set_out_for(t, raid, hex)
        t.then(fly_to_target, mission=raid.id, plan=plan)
    if t.blind:
        t.then_as(t.enemy(t.side), air_defense.sound_alert, marker=raid.id, target=plan["target"])
    checkpoints.hold(t)
    t.then(approach, mission=raid.id, plan=plan)
    t.then(attack, mission=raid.id, plan=plan, late=late, was_seen=was_seen)
    t.then_as(t.enemy(t.side), air_defense.stand_down)
    t.then(pull_away, mission=raid.id)


@step("strike-last-leg")
def fly_to_target(t: Table, mission: Id, plan: Plan) -> None:
    if (raid := t.find(Marker, mission)) and bombing.armed(t, raid, t.find(Unit, plan["target"])):
        missions.enter(t, raid, plan["hex"])


@step("strike-approach", rules=["16.4.3.11", "24.6"])
def approach(t: Table, mission: Id, plan: Plan) -> None:
    """The mission shows its hand over the target, and the defender has a last try at detection."""
    raid = t.find(Marker, mission)
    target = t.find(Unit, plan["target"])
    if not raid or _is_gone(t, plan) or not _is_over_target(t, raid, plan):
        return
    if false_contacts.finds_nothing(t, target, raid.name):
        missions.expend(t, bombing.armed(t, raid, target))
        return
    if plan["purpose"] == "interdiction" and is_lettered(raid.hex) and t.side == "nato":
        t.chart(batteries.HEXES, raid.hex, "aa")
        air_defense.give_away(t, raid, "is over a Line of Communication", "24.6")
    if plan["purpose"] == "cas":
        close_support.note_attack(t, raid.side, target, plan["hex"])
    aim = target.name if target else plan["hex"] or "a ground target"
    verb = {"cas": "flies CAS against", "interdiction": "tries to interdict"}.get(plan["purpose"], "strikes")
    whose = t.side_name(raid.side)
    markers.tell_of(t, combatants(t), raid, lambda name: f"{whose}'s {name} {verb} {aim}.", "16.4.3.11")
    t.then(air_defense.adn_watches, marker=mission)
    t.then(
        search_in_reach,
        marker=mission,
        also=[u.id for u in t.each(Unit, bombing.struck(t, plan)) if not u.is_hidden(t)],
    )
    t.then(air_defense.adn_watches, marker=mission)


def _is_gone(world: World, plan: Plan) -> bool:
    """Its target was a false contact, and has been lifted."""
    return bool(plan["target"]) and not world.find(Unit, plan["target"])


def _is_over_target(world: World, raid: Marker, plan: Plan) -> bool:
    return plan["hex"] in ("", raid.hex) and bool(bombing.armed(world, raid, world.find(Unit, plan["target"])))


@step("strike-attack", rules=["15.7.1", "15.7.2", "16.4.3.7"])
def attack(t: Table, mission: Id, plan: Plan, late: bool | None, was_seen: bool) -> None:
    """Guns fire first at a mission seen coming, together with one seen only in the hex, and last at one unseen."""
    if not (raid := t.find(Marker, mission)) or _is_gone(t, plan):
        return
    enemy = t.enemy(t.side)
    struck = bombing.struck(t, plan)
    if not _is_over_target(t, raid, plan):
        t.say(f"{raid.name} does not get to strike.", "14.2", "result")
        return
    is_late = raid.detected_in == raid.hex != "" or (not was_seen and not raid.hex) if late is None else late
    together = raid.seen and (is_late or raid.mission in ("cap", "naval-interception"))
    is_news = (not was_seen and raid.mission != "cap") or air_reactions.is_open_to_fighters(t, raid)
    t.then_as(enemy, air_reactions.last_word, marker=mission, target=plan["target"], is_news=is_news, is_late=is_late)
    if raid.seen and not together:
        t.then(anti_air.defend_target, raid=mission, targets=struck)
    t.then(bombing.bomb, mission=mission, plan=plan, at_once=together)
    if not raid.seen:
        t.then(anti_air.defend_target, raid=mission, targets=struck)
        t.then(air_defense.adn_watches, marker=mission)
    if t.blind and (not raid.seen or (is_late and air_defense.bases_under(t, raid))):
        t.then(air_defense.meet_after_strike, marker=mission)  # [16.4.3.5]


@step("strike-pull-away")
def pull_away(t: Table, mission: Id) -> None:
    if not (raid := t.find(Marker, mission)):
        return
    if raid.mission == "cap":
        cap.resume_station(t, raid)
    elif not any(unit.routed for unit in stack(t, raid)) and not strikers(t, raid):
        home = f"Fly {raid.name} home, then land it."
        if t.blind:
            home = f"{raid.told_as(t)} flies home when the segment ends, unless you move it first."
        t.tell(
            t.side,
            f"{home} It can be met on the way.",
            "16.4",
            "board",
        )
