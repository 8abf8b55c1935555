"""What close air support needs, by bombs or by missiles: a declared combat, and its turn [15.5.2.3, 16.4.3.12]."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.engine.forms.fields import Values
from referee.engine.play.table import Table
from referee.engine.state.questions import Hold
from referee.engine.state.world import World
from referee.engine.things import NONE, Id, Thing
from referee.engine.timetable import Prerequisite
from referee.rules.red_strike.battlefield import air_bases, hexmarks
from referee.rules.red_strike.battlefield.battles import (
    Battle,
    aims_at_cardboard,
    battle_for,
    is_fought_by_seat,
    light_battle,
    open_battles,
)
from referee.rules.red_strike.counters.air_counters import tracks_sorties
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit, strikers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker

RULE = "16.4.3.12"


@dataclass(frozen=True, kw_only=True)
class AirSupport(Thing):
    """An open combat in which its side has made a CAS attack."""

    kind = "air-support"

    battle: Id = NONE

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer in combatants(world) else None


def note_attack(t: Table, side: str, target: Unit | None, hex: str) -> None:
    battle = battle_for(t, side, target, hex)
    still_open = [each.id for each in open_battles(t) if each is not battle]
    for note in t.all(AirSupport, side):
        if note.battle not in still_open:
            t.remove(note)
    if battle:
        t.add(AirSupport(side=side, battle=battle.id))


def has_attacked(world: World, battle: Battle) -> bool:
    """Whether the attacker has begun its CAS, which ends the defender's turn to fly [15.5.2.3]."""
    return any(note.battle == battle.id for note in world.all(AirSupport, battle.side))


def opponents(world: World, side: str) -> list[Unit]:
    """The enemy units of the declared combats, those of the acting commander's first."""
    battles = sorted(open_battles(world), key=lambda battle: not is_fought_by_seat(world, side, battle))
    return [unit for battle in battles for unit in battle.units(world, world.enemy(side))]


def likely_hex(world: World, side: str) -> str:
    """That of the light combat in which `side` attacks. The app does not know the attackers' hexes."""
    battle = light_battle(world, side)
    return battle.hex if battle and battle.side == side else ""


def _supported(world: World, side: str, values: Values) -> Battle | None:
    """The combat that a launch, a strike or a missile is for. At launch the target is a hex."""
    if "escort" in values:
        return battle_for(world, side, hex=values.get("target") or "")
    return battle_for(world, side, world.find(Unit, values.get("target")), values.get("hex") or "")


def _for_its_combat(objection: Callable[[World, str, Values, Battle], str], rule: str) -> Prerequisite:
    """With nothing picked yet, as in a menu, any open combat will do."""

    def check(world: World, side: str, values: Values) -> str:
        is_aimed = values.get("target") or values.get("hex")
        battles = filter(None, [_supported(world, side, values)]) if is_aimed else open_battles(world)
        objections = [objection(world, side, values, battle) for battle in battles]
        return objections[0] if objections and all(objections) else ""

    return Prerequisite(check, rule)


def is_fired_by(world: World, launcher: Unit, target: Unit | None) -> bool:
    """Whether a stand-off missile is close air support."""
    flight = world.find(Marker, launcher.marker)
    if not flight or not launcher.is_air or not (target or aims_at_cardboard(world, launcher.side)):
        return False
    return flight.mission == "cas" or bool(target and target.id in (u.id for u in opponents(world, launcher.side)))


def place_marker(t: Table, side: str, hex: str, target: Unit | None) -> bool:
    """A success puts one marker in the hex, in place of its first hit. Whether this one does [15.5.3.4]."""
    if target:
        is_marked = bool(hexmarks.cas_against(t, side, [target]))
    else:
        is_marked = any(mark.hex == hex != "" for mark in hexmarks.marks(t, hexmarks.CAS, side))
    if not is_marked:
        hexmarks.mark_cas(t, side, hex, target)
    return not is_marked


def _is_other_mission(world: World, side: str, values: Values) -> str:
    is_sweep = "escort" in values and not (values.get("strike") or values.get("unready"))
    is_at_a_hex = "unit" in values and not values.get("target") and not aims_at_cardboard(world, side)
    is_other = is_sweep or is_at_a_hex or values.get("purpose", "cas") != "cas"
    return "Only CAS is flown in a Combat Phase." if is_other else ""


def _is_undeclared(world: World, side: str, values: Values) -> str:
    return (
        "CAS is flown for a combat that has been declared." if tracks_ground(world) and not open_battles(world) else ""
    )


def _is_out_of_turn(world: World, side: str, values: Values, battle: Battle) -> str:
    is_late = battle.side != side and has_attacked(world, battle)
    return "The defender flies CAS first, and the attacker has begun." if is_late else ""


def _is_unawaited(world: World, side: str, values: Values, battle: Battle) -> str:
    """In a blind game the roll cannot wait for a mission that the attacker has not heard of."""
    is_defending = world.blind and battle.side != side
    if not is_defending or any("launch" in hold.allows and battle.id in hold.things for hold in world.all(Hold, side)):
        return ""
    return "The roll waits for CAS only if you tick “Wait for my close air support” with your formation."


def _is_elsewhere(world: World, side: str, values: Values) -> str:
    # At launch the target is a hex, which binds nobody.
    target = None if "escort" in values else world.find(Unit, values.get("target"))
    fought = opponents(world, side)
    if not target or not open_battles(world):
        return ""
    is_there = not fought or any(unit.id == target.id or unit.hex == target.hex != "" for unit in fought)
    return "" if is_there and target.type == "ground" else f"{target.name} is not in the declared combat."


def _is_away_from_its_fob(world: World, side: str, values: Values, battle: Battle) -> str:
    """A mission may still be aloft when the next combat is declared."""
    flight = world.find(Marker, values.get("mission"))
    attackers = strikers(world, flight) if flight else filter(None, [world.find(Unit, values.get("unit"))])
    for unit in attackers if tracks_sorties(world) else ():
        if unit.special_cas and not air_bases.is_at_hand(world, world.get(Unit, unit.base), battle):
            return f"{unit.name} is on the special CAS from its FOB, and this combat is too far from there."
    return ""


def _is_early(world: World, side: str, values: Values, battle: Battle) -> str:
    """The defender may still withdraw, which ends the combat before any CAS."""
    is_attack = "target" in values and "escort" not in values
    is_early = is_attack and battle.stage == "declared"
    return "CAS attacks once formations are revealed." if is_early else ""


def _has_succeeded(world: World, side: str, values: Values, battle: Battle) -> str:
    is_done = side in battle.cas or battle.cas_markers(world, side)
    return "CAS has already succeeded in this combat." if is_done else ""


def _is_against_doctrine(world: World, side: str, values: Values, battle: Battle) -> str:
    if battle.side != side or not doctrine(world, side, "wp"):
        return ""
    return "" if battle.has_breakthrough(world) else "Only attackers with a breakthrough marker may call for CAS."


def _is_cas(world: World, side: str, values: Values) -> str:
    return "CAS is flown in a Combat Phase." if values.get("purpose") == "cas" else ""


NEEDS = (
    Prerequisite(_is_other_mission, RULE),
    Prerequisite(_is_undeclared, "15.5.2.3"),
    Prerequisite(_is_elsewhere, "15.5.2.3"),
    _for_its_combat(_is_away_from_its_fob, "16.1.3"),
    _for_its_combat(_is_early, "15.5.2"),
    _for_its_combat(_has_succeeded, RULE),
    _for_its_combat(_is_out_of_turn, "15.5.2.3"),
    _for_its_combat(_is_unawaited, "15.5.2.3"),
    _for_its_combat(_is_against_doctrine, "30.2"),
)
"""Of a launch, a strike or an aircraft's missile in a Combat Phase."""
NOT_CAS = Prerequisite(_is_cas, RULE)
