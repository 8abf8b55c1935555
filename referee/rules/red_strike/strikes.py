"""Air-ground and air-naval combat in the target hex, with the defenders' fire in its order [15.7, 16.6, 16.7]."""

from collections.abc import Sequence

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, current, flag, number, pick
from referee.engine.odds import Odds
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.red_strike.anti_air import defend_target
from referee.rules.red_strike.ground_counters import tracks_ground
from referee.rules.red_strike.hits import share_hits
from referee.rules.red_strike.units import Unit, enemies, in_play, stack
from referee.rules.strike import markers, track
from referee.rules.strike.units import Marker, where

TERRAIN_DRM = {"clear": 0, "rough": 0, "woods": 1, "wooded-rough": 1, "city": 1, "mountain": 2}


def _rating_against(target: Unit | None) -> str:
    if target is None or not target.is_naval:
        return "b"
    return "ss" if target.type == "submarine" and not target.in_port else "as"


def _strikers(world: World, raid: Marker) -> list[Unit]:
    return [unit for unit in stack(world, raid) if unit.task in ("strike", "cap") and not unit.aborted]


def naval_ecm(ship: Unit) -> int:
    """A submarine in port has none [17.1.3]."""
    return 0 if ship.type == "submarine" and ship.in_port else ship.rating("ecm")


def _shots(world: World, raid: Marker, target: Unit | None, terrain: str, recon: bool, drm: int) -> list[track.Shot]:
    rating = _rating_against(target)
    armed = [unit for unit in _strikers(world, raid) if unit.has(rating)]
    if target and target.is_naval:
        ecm, modifiers = naval_ecm(target), [(drm, "other")]
        return [
            track.Shot(f"{u.name}: {rating.upper()}", u.rating(rating), "air-naval", "16.7", ecm, modifiers)
            for u in armed
        ]
    modifiers = [(TERRAIN_DRM[terrain], terrain.replace("-", " ")), (drm, "other")]
    label = "B, doubled by recon," if recon else "B"
    return [
        track.Shot(f"{u.name}: {label}", u.rating("b") * (1 + recon), "ground", "16.6", 0, modifiers) for u in armed
    ]


def _strike_form(view: View, chosen: Values) -> Fields:
    raids = [m for m in view.mine(Marker) if any(any(map(u.has, ("b", "as", "ss"))) for u in _strikers(view, m))]
    raids = [m for m in raids if m.mission != "cap" or any(unit.is_naval for unit in enemies(view))]
    moving = markers.last_moved(raids)
    which = pick("mission", "Mission", raids, default=moving.id if moving else None, refresh=True)
    raid = view.find(Marker, current(which, chosen))
    if not raid:
        return [which]
    targets = [
        u for u in enemies(view) if not (u.is_air or u.type == "ewda") and _shots(view, raid, u, "clear", False, 0)
    ]
    targets = [unit for unit in targets if unit.is_naval or raid.mission != "cap"]
    aimed = [unit for unit in targets if where(view, unit) and where(view, unit) == (raid.target or raid.hex)]
    help = "" if tracks_ground(view) else "Leave it empty for a ground unit on cardboard."
    ordered = [*aimed, *(unit for unit in targets if unit not in aimed)]
    aim = pick(
        "target",
        "Target",
        ordered,
        default=aimed[0].id if aimed else None,
        refresh=True,
        optional=bool(help),
        help=help,
    )
    target, fields = view.find(Unit, current(aim, chosen)), [which, aim]
    if not (target and target.is_naval):
        fields.append(choice("terrain", "Terrain", TERRAIN_DRM.keys(), default="clear", amendable=True))
        fields.append(flag("recon", "The target has a Recon marker", amendable=True))
    if raid.seen:
        late = bool(target and raid.detected_in and raid.detected_in == where(view, target))
        fields.append(flag("late", "Detected only in the target hex", default=late, amendable=True, more=True))
    return [*fields, number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True)]


def _strike_forecast(view: View, values: Values) -> Odds | None:
    raid, target = view.get(Marker, values["mission"]), view.find(Unit, values["target"])
    terrain, recon = values.get("terrain", "clear"), values.get("recon", False)
    return track.forecast(view, _shots(view, raid, target, terrain, recon, values["drm"]))


@action(
    "strike",
    "Strike",
    group="Air",
    rules=["16.6", "16.7", "15.7"],
    form=_strike_form,
    forecast=_strike_forecast,
    now=during("movement", "combat"),
    help="The odds are before any defensive fire.",
)
def strike(
    t: Table, mission: Id, target: Id | None, drm: int, terrain: str = "clear", recon: bool = False, late: bool = False
) -> None:
    raid, aim = t.get(Marker, mission), t.find(Unit, target)
    if not _shots(t, raid, aim, terrain, recon, drm):
        raise Refusal(f"No aircraft in {raid.name} can attack that.", "16.6")
    hex = where(t, aim) if aim else ""
    if hex and raid.mission != "cap":
        markers.move(t, raid, hex)
    t.announce(f"{t.side_name(t.side)}'s {raid.name} strikes {aim.name if aim else 'a ground target'}.", "16.4.3.11")
    # The owner spreads hits over a ground stack, unless recon lets the attacker choose [16.6].
    whole_stack = aim and aim.type == "ground" and hex and not recon
    struck = (
        [u.id for u in in_play(t, aim.side) if u.type == "ground" and u.hex == hex]
        if aim and whole_stack
        else [aim.id]
        if aim
        else []
    )
    order = "first" if raid.covered else "together" if late else "last"
    if order == "last":
        t.then(defend_target, raid=mission, targets=struck)
    t.then(bomb, mission=mission, struck=struck, order=order, terrain=terrain, recon=recon, drm=drm)


@step("bomb", rules=["16.6", "16.7"])
def bomb(t: Table, mission: Id, struck: Sequence[Id], order: str, terrain: str, recon: bool, drm: int) -> None:
    """`order` is where the strike comes: `first`, `last` or `together` with the defenders' fire."""
    raid, target = t.find(Marker, mission), t.get(Unit, struck[0]) if struck else None
    shots = _shots(t, raid, target, terrain, recon, drm) if raid else []
    with t.among(t.everyone):
        if not raid or not shots:
            t.say("No aircraft is left to attack.", "16.6", "result")
            return
        markers.reveal(t, stack(t, raid), "13.2")
        hits = sum(track.volley(t, shots))
        t.say(f"The strike scores {count(hits, 'hit')}.", shots[0].rule, "result")
    for unit in _strikers(t, raid):
        if unit.task == "strike" and unit.has(_rating_against(target)):
            t.change(unit, task="returning")
    if order == "together":
        t.then(defend_target, raid=mission, targets=struck)
    if hits and struck:
        t.then(share_hits, units=struck, hits=hits, strike=True)
    if order == "first":
        t.then(defend_target, raid=mission, targets=struck)
