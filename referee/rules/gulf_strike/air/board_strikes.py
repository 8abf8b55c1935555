"""Air strikes on ground units that are only on the board [Air-Ground Combat]."""

from referee.engine.forms.fields import Field, Fields, Values, choice, current, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.gulf_strike.air import flak, reactions
from referee.rules.gulf_strike.air.strikes import laden_flights
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.pieces import CONTACT, FORMATIONS
from referee.rules.gulf_strike.counters.selection import stack, strikers
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import bombardment, cardboard
from referee.rules.gulf_strike.ground.bombardment import RULE
from referee.rules.gulf_strike.ground.cardboard import BoardCombat
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants


def _is_support(world: World) -> bool:
    return clock.is_kept(world) and in_phase(world, "combat")


def _combats_at(world: World, side: str, hex: str) -> list[BoardCombat]:
    """Those in which the enemy in a hex may be fighting. The attackers are somewhere beside the defender."""
    return [each for each in world.all(BoardCombat) if world.distance(each.hex, hex) == (0 if each.side == side else 1)]


def likely_hex(world: World, side: str) -> str | None:
    return next((each.hex for each in world.all(BoardCombat, side) if not each.attack_strikes), None)


def target_fields(view: View, hex: str) -> list[Field]:
    fields = [
        geography.terrain_field(view, hex),
        choice("formation", "The target's formation", FORMATIONS, default=CONTACT, amendable=True),
        number("bonus", "Other change to the rating", -9, 9, default=0, amendable=True, more=True),
    ]
    combats = _combats_at(view, view.viewer, hex) if in_phase(view, "combat") else []
    if combats:
        fields.append(pick("combat", "In support of", combats, default=combats[0], hidden=len(combats) == 1))
    return fields


def require_target(t: Table, bomber: Unit, hex: str, combat: Id | None) -> None:
    nations.require_at_war(t, bomber, _target(t, hex))
    reason = "Close Air Support strikes only units in a declared combat."
    t.require(combat or not _is_support(t), reason, "Ground-Ground Combat")
    is_early = clock.is_kept(t) and not _is_support(t) and any(each.hex == hex for each in t.all(BoardCombat))
    reason = "Units in a declared combat are struck in the Close Air Support Segments."
    t.require(not is_early, reason, "Ground-Ground Combat")


def _target(t: Table, hex: str) -> Unit:
    return Unit(side=t.enemy(t.side), name=hex, type="ground", hex=hex)


def _form(view: View, chosen: Values) -> Fields:
    flights = [marker for marker in laden_flights(view) if any(unit.has("b") for unit in strikers(view, marker))]
    which = pick("marker", "Mission", flights, default=markers.last_moved(flights), refresh=True)
    flight = view.find(Marker, current(which, chosen))
    place = hex_field(default=flight.hex or None if flight else None, refresh=True)
    return [which, place, *target_fields(view, current(place, chosen) or "")]


@action(
    "bomb-board",
    "Bomb ground units on the board",
    group="Air",
    rules=[RULE],
    form=_form,
    when=cardboard.is_offered,
    now=lambda view: cardboard.has_targets(view, view.viewer),
    either_amends=True,
    verb="Bomb",
    help="For counters that are not in the app.",
)
def bomb_board(
    t: Table, marker: Id, hex: str, terrain: str, formation: str, bonus: int, combat: Id | None = None
) -> None:
    flight = t.get(Marker, marker)
    t.require(flight.hex in ("", hex), f"{flight.name} is in {flight.hex}: move it first.", RULE)
    require_target(t, strikers(t, flight)[0], hex, combat)
    reactions.before_attack(t, flight)
    t.then(release, marker=marker, hex=hex, terrain=terrain, formation=formation, bonus=bonus, combat=combat)


@step("release-on-the-board", rules=[RULE])
def release(t: Table, marker: Id, hex: str, terrain: str, formation: str, bonus: int, combat: Id | None) -> None:
    if not (flight := t.find(Marker, marker)):
        return
    if not (units := [unit for unit in strikers(t, flight) if unit.has("b")]):
        t.tell(combatants(t), f"No air unit of {flight.name} gets through.", "Abort", "result")
        return
    target = _target(t, hex)
    nations.open_fire(t, units[0], target)
    for unit in strikers(t, flight):
        t.change(unit, task="done")
    geography.mark(t, hex, terrain=terrain)
    with t.among(combatants(t)):
        markers.reveal(t, stack(t, flight), "Detection")
        flak.note_strike(t, flight)
        scores = bombardment.bombard(t, units, target, bombardment.modifiers(terrain, formation, False, bonus))
    if hits := sum(scores):
        job = f"put {count(hits, 'Hit')} on the ground units in {hex}. No assault unit takes its last"
        t.announce(f"{t.side_name(target.side)}: {job}.", "Hits", "board")
    if fought := t.find(BoardCombat, combat):
        name = "attack_strikes" if fought.side == t.side else "defense_strikes"
        t.change(fought, **{name: getattr(fought, name) + sum(map(bool, scores))})
    t.then(cardboard.count_hits, side=target.side, hits=hits, sparing=True)
