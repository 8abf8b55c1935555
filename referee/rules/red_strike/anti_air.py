"""Ground-air and naval-air combat [15.7, 17.6]."""

from collections.abc import Sequence

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, current, number, pick, pick_many
from referee.engine.odds import Odds
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during
from referee.engine.words import slug
from referee.engine.world import View, World
from referee.rules.red_strike.detection import capability
from referee.rules.red_strike.hits import share_hits
from referee.rules.red_strike.units import Unit, in_play, own, stack
from referee.rules.strike import markers, track
from referee.rules.strike.units import Marker, where

_CLOSE_DEFENSE = {
    -3: ("netherlands", "dutch", "nl"),
    -2: ("us", "usa", "united-states", "france", "french", "fr", "west-germany", "west-german", "germany", "frg"),
    -1: ("belgium", "belgian", "be"),
}


def close_defense(unit: Unit) -> int:
    """The modifier of a ground unit or installation against the strike that targets it [15.7.4]."""
    if unit.is_naval:
        return 0
    return (
        -1 if unit.side == "wp" else next((n for n, names in _CLOSE_DEFENSE.items() if slug(unit.nation) in names), 0)
    )


def can_fire(unit: Unit) -> bool:
    return unit.has("aa") and not (unit.is_air or unit.lost or unit.type == "ewda")


def shots(world: World, guns: Sequence[Unit], raid: Marker, targeted: Sequence[Id], drm: int) -> list[track.Shot]:
    aircraft = stack(world, raid)
    ecm = max(unit.rating("ecm") for unit in aircraft)
    # One targeted unit gets close air defense, and none against bombers: take the one it helps most.
    is_low = any(unit.role != "bomber" for unit in aircraft if unit.task != "escort")
    defender = min((gun for gun in guns if gun.id in targeted and is_low), key=close_defense, default=None)
    return [
        track.Shot(
            f"{gun.name}: AA",
            gun.rating("aa"),
            "air-naval",
            "15.7.3",
            ecm,
            [(close_defense(gun) * (gun is defender), "close air defense [15.7.4]"), (drm, "other")],
        )
        for gun in guns
    ]


def _covers(world: World, gun: Unit, hex: str) -> bool:
    apart = world.distance(where(world, gun), hex)
    return apart is not None and apart <= (capability(world, gun.side, "adn", "air")[1] if gun.type == "adn" else 0)


def _fire_form(view: View, chosen: Values) -> Fields:
    raids = [marker for marker in view.theirs(Marker) if marker.domain == "air" and marker.seen]
    moving = markers.last_moved(raids)
    which = pick("target", "Target", raids, default=moving.id if moving else None, refresh=True)
    raid = view.find(Marker, current(which, chosen))
    guns = [unit for unit in own(view) if can_fire(unit) and unit.rating("aa")]
    near = [gun for gun in guns if raid and _covers(view, gun, raid.hex)]
    return [
        which,
        pick_many(
            "units", "Firing units", [*near, *(g for g in guns if g not in near)], default=[g.id for g in near] or None
        ),
        number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True),
    ]


def _fire_forecast(view: View, values: Values) -> Odds | None:
    raid = view.get(Marker, values["target"])
    return track.forecast(view, shots(view, view.each(Unit, values["units"]), raid, (), values["drm"]))


@action(
    "anti-air",
    "Fire at aircraft",
    group="Air",
    rules=["15.7", "17.6"],
    form=_fire_form,
    forecast=_fire_forecast,
    now=during("movement", "combat"),
    verb="Fire",
    help="Not into a hex that holds your own airborne aircraft. An ADN sector fires once a mission.",
)
def anti_air(t: Table, target: Id, units: Sequence[Id], drm: int) -> None:
    _fire(t, t.each(Unit, units), t.get(Marker, target), (), drm)


def _fire(t: Table, guns: Sequence[Unit], raid: Marker, targeted: Sequence[Id], drm: int = 0) -> None:
    side = guns[0].side
    with t.among(t.everyone):
        t.say(f"{t.side_name(side)} fires at {raid.name}.", "15.7")
        markers.reveal(t, guns, "13.2")
        if hits := sum(track.volley(t, shots(t, guns, raid, targeted, drm), side)):
            t.then(share_hits, units=[unit.id for unit in stack(t, raid)], hits=hits)
        else:
            t.say(f"{raid.name} is unhurt.", "15.7.3", "result")


@step("defend-target", rules=["15.7.1", "15.7.2"])
def defend_target(t: Table, raid: Id, targets: Sequence[Id]) -> None:
    """The targets, and whatever shares their hex, may fire at a strike. AA 0 fires only if targeted [15.7.3]."""
    mission, attacked = t.find(Marker, raid), t.each(Unit, targets)
    if not mission or not attacked:
        return
    side, hex = attacked[0].side, where(t, attacked[0])
    beside = [u for u in in_play(t, side) if u.id not in targets and hex and where(t, u) == hex and u.rating("aa")]
    guns = [unit for unit in (*attacked, *beside) if can_fire(unit)]
    # Firing shows a hidden ship, so its owner decides. Nothing else has a reason to hold fire.
    if hidden := [gun for gun in guns if not gun.is_detected]:
        field = pick_many("units", "Also fire", hidden, optional=True)
        chosen = t.ask(side, f"Give up cover to fire at {mission.name}?", field, rule="17.6")["units"]
        guns = [gun for gun in guns if gun.is_detected or gun.id in chosen]
    if guns:
        _fire(t, guns, mission, targets)
