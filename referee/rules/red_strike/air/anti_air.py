"""Opening fire on aircraft: by hand, on orders, or in defense of a target [15.7, 17.6]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import signed
from referee.rules.red_strike.air import barrage, batteries
from referee.rules.red_strike.air.batteries import Battery
from referee.rules.red_strike.battlefield import adn
from referee.rules.red_strike.counters.units import Unit, own, stack
from referee.rules.red_strike.flights import missions
from referee.rules.strike import events as strike_events
from referee.rules.strike import track
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import sightings
from referee.rules.strike.orders import standing_orders


def _fire_form(view: View, chosen: Values) -> Fields:
    raids = view.theirs(Marker).having(lambda marker: marker.domain == "air" and marker.seen)
    which = pick("target", "Target", raids, default=lambda: markers.last_moved(raids), refresh=True)
    if not (raid := view.find(Marker, current(which, chosen))):
        return [which]
    hex = sightings.field(view, raid)
    fields = [which] if view.blind else [which, hex]
    raid = raid if view.blind else raid.changed({"hex": current(hex, chosen) or ""})
    near = batteries.in_range(view, view.viewer, raid)
    guns = (
        ()
        if view.blind
        else own(view).where(lambda unit: batteries.can_fire(view, unit) and batteries.rating(view, unit))
    )
    far = {gun.id: "" for gun in guns}
    # A hidden ship gives itself away by firing, so it is never ticked for its owner.
    ticked = [gun.id for gun in near if not gun.is_hidden(view)]
    fields.append(
        pick_many("units", "Firing units", {gun.id: "" for gun in near} | far, default=ticked or None, optional=True)
    )
    if is_lettered(raid.hex) and not view.blind:
        known = [each.rating for each in batteries.printed(view, raid)]
        fields.append(number("hex_aa", "AA printed in the hex", default=sum(known)))
    return [*fields, number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True)]


def _chosen(world: World, raid: Marker, units: Sequence[Id], hex_aa: int) -> list[Battery]:
    firing = batteries.of_guns(world, world.each(Unit, units))
    if hex_aa:
        firing.append(Battery(f"Hex {raid.hex}", hex_aa))  # [24.6]
    return firing


def _fire_forecast(view: View, values: Values) -> Odds | None:
    raid = view.get(Marker, values["target"])
    firing = _chosen(view, raid, values["units"], values.get("hex_aa", 0))
    return track.forecast(view, batteries.shots(view, firing, raid, values["drm"]))


@action(
    "anti-air",
    "Fire at aircraft",
    group="Air",
    rules=["15.7", "17.6", "30.5"],
    form=_fire_form,
    forecast=_fire_forecast,
    now=lambda view: any(marker.seen for marker in missions.in_flight(view, view.enemy(view.viewer))),
    either_amends=True,
    verb="Fire",
    help="Each unit fires once in each hex. At the target hex the app fires for you, when the strike is made.",
)
def anti_air(t: Table, target: Id, units: Sequence[Id], drm: int, hex: str = "", hex_aa: int = 0) -> None:
    raid = t.get(Marker, target)
    guns = t.each(Unit, units)
    if not (guns or hex_aa):
        raise Refusal("Pick a unit to fire. The app knows of none in range that has yet to.", "15.7")
    check_fire(t, raid.changed({"hex": hex or raid.hex}), guns, hex_aa)
    if sightings.is_vouched_for(raid) or hex not in ("", raid.hex):
        for gun in guns:
            t.require(may_reach(t, gun, hex or raid.hex), f"{hex or raid.hex} is out of {gun.name}'s range.", "15.7.3")
    if not sightings.is_granted(t, raid, "fire at", sightings.doubt(t, raid, hex, "15.7")):
        return
    with sightings.taken_to_be_in(t, raid, hex) as sighted:
        for site in (gun for gun in guns if gun.type == "adn"):
            for unit in stack(t, raid):
                t.change(unit, in_sector=adn.network_name(t, site), sector_fired=True)
        barrage.fire(t, guns, _chosen(t, sighted, units, hex_aa), sighted, drm)


def may_reach(world: World, gun: Unit, hex: str) -> bool:
    """A range or a hex that has not been entered is taken on trust."""
    if not (span := bands.span(world, where(world, gun), hex)):
        return True
    if gun.type == "adn":
        return any(adn.reaches(world, site, hex) for site in adn.network(world, gun))  # [16.8.1]
    is_known = gun.aa_range or gun.role == "hq" or gun.type == "base"
    return not is_known or batteries.reaches(gun, span)


def check_fire(t: Table, raid: Marker, guns: Sequence[Unit], hex_aa: int) -> None:
    t.require(not batteries.is_barred(t, t.side, raid.hex), f"Your own aircraft are airborne in {raid.hex}.", "15.7")
    t.require(not (hex_aa and batteries.hex_has_fired(t, raid)), f"Hex {raid.hex} has fired at it already.", "15.7.3")
    spent = {unit.in_sector for unit in stack(t, raid) if unit.sector_fired}
    for gun in guns:
        t.require(not batteries.has_fired(t, gun, raid), f"{gun.name} has fired at it in this hex.", "15.7.3")
        if gun.type == "adn":
            name = adn.network_name(t, gun)
            t.require(name not in spent, f"{name} has fired at it since it came in.", "16.8.1")
            spent.add(name)


@step("fire-on-orders", rules=["15.7"])
def fire_on_orders(t: Table, marker: Id, units: Sequence[Id]) -> None:
    raid = t.find(Marker, marker)
    guns = [gun for gun in batteries.in_range(t, t.side, raid) if gun.id in units] if raid and raid.seen else []
    if raid and guns and not batteries.is_barred(t, t.side, raid.hex):
        barrage.fire(t, guns, batteries.of_guns(t, guns), raid)


@step("strategic-hex-fires", rules=["24.6"])
def hex_fires(t: Table, marker: Id) -> None:
    raid = t.find(Marker, marker)
    if raid and (firing := batteries.printed(t, raid)) and not batteries.is_barred(t, t.side, raid.hex):
        barrage.fire(t, [], firing, raid)


def _defends_closely(t: Table, targeted: Sequence[Unit], raid: Marker) -> Id | None:
    """One targeted unit has close air defense, but none against bombers. Its owner picks if none is plainly best."""
    is_low = any(unit.role != "bomber" for unit in stack(t, raid) if unit.task not in ("escort", "jammer"))
    able = [gun for gun in targeted if is_low and not gun.is_naval and batteries.close_defense(gun.side, gun.country)]
    able.sort(key=lambda gun: (batteries.close_defense(gun.side, gun.country), -batteries.rating(t, gun)))
    if not able or all(batteries.rating(t, gun) <= batteries.rating(t, able[0]) for gun in able):
        return able[0].id if able else None
    notes = {
        gun.id: f"AA {batteries.rating(t, gun)}, {signed(batteries.close_defense(gun.side, gun.country))}"
        for gun in able
    }
    field = pick("unit", "Unit", notes, default=able[0].id)
    waiting = "" if t.blind else f"{t.side_name(able[0].side)} is choosing who fires."
    chosen: Id = t.ask(able[0].side, "Who uses close air defense?", field, rule="15.7.4", waiting=waiting)["unit"]
    return chosen


def _give_up_cover(t: Table, side: str, raid: Marker, hidden: Sequence[Unit]) -> list[Unit]:
    """Firing shows a hidden unit, so its owner decides: whenever there is a marker that could hold one."""
    ships = [gun for gun in hidden if gun.is_naval]
    if not any(m.covered and m.domain == "naval" and m.hex == raid.hex != "" for m in t.all(Marker, side)):
        return []
    field = pick_many("units", "Also fire", ships, optional=True)
    waiting = f"{t.side_name(side)} is choosing who fires."
    return t.each(
        Unit, t.ask(side, f"Give up cover to fire at {raid.name}?", field, rule="17.6", waiting=waiting)["units"]
    )


def _risk_friends(t: Table, side: str, raid: Marker, guns: Sequence[Unit]) -> list[Unit]:
    """Guns that may hit their own aircraft fire only if their owner says so [15.7, 30.5]."""
    if not (guns and t.option("friendly_fire") and batteries.own_aircraft(t, side, raid.hex)):
        return list(guns)
    field = pick_many("units", "Fire with", guns, optional=True, default=[gun.id for gun in guns])
    title = f"Fire at {raid.name} among your own aircraft?"
    waiting = f"{t.side_name(side)} is choosing who fires."
    return t.each(Unit, t.ask(side, title, field, rule="30.5", waiting=waiting)["units"])


@step("defend-target", rules=["15.7.1", "15.7.2"])
def defend_target(t: Table, raid: Id, targets: Sequence[Id], at_once: bool = False) -> None:
    """The targets, and whatever else is in range, fire at a strike."""
    if not (mission := t.find(Marker, raid)) or not mission.seen:
        return
    side = t.enemy(mission.side)
    struck = t.each(Unit, targets)
    # Aircraft that take off while the guns are being asked about have come too late to silence them.
    was_free = f"guns-free/{mission.hex}"
    if was_free not in t.journal and batteries.is_barred(t, side, mission.hex):
        t.tell(side, f"Your guns hold fire: your own aircraft are over {mission.hex or 'the target'}.", "15.7")
        return
    t.journal[was_free] = ""
    able = [unit for unit in struck if batteries.can_fire(t, unit) and not batteries.has_fired(t, unit, mission)]
    able += [gun for gun in batteries.in_range(t, side, mission) if gun.id not in targets]
    if t.blind:
        guns = t.each(Unit, (gun.id for gun in standing_orders.defenders(t, mission, able, targets, "15.7")))
    else:
        guns = _risk_friends(t, side, mission, [gun for gun in able if not gun.is_hidden(t)])
        guns += _give_up_cover(t, side, mission, [gun for gun in able if gun.is_hidden(t)])
    close = _defends_closely(t, [gun for gun in guns if gun.id in targets], mission)
    if firing := [*batteries.of_guns(t, guns, close), *batteries.printed_on_orders(t, mission)]:
        barrage.fire(t, guns, firing, mission, at_once=at_once)


def after_attack(t: Table, raid: Marker) -> None:
    """Queue the defence against aircraft that their own attack may give away. `raid` is as it was before that."""
    if not raid.seen:
        t.then(meet_if_given_away, marker=raid.id)


@step("meet-if-given-away", rules=["13.2", "15.7.2", "16.8"])
def meet_if_given_away(t: Table, marker: Id) -> None:
    if (raid := t.find(Marker, marker)) and raid.seen:
        t.trigger(strike_events.detected, marker=marker)
