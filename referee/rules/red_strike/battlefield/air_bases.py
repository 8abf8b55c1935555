"""Aircraft on the ground: bases, modes and sorties [16.1, 16.3, 26.3]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, choice, current
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count, listed, natural, titled
from referee.rules.red_strike.battlefield import weather
from referee.rules.red_strike.battlefield.battles import Battle, open_battles
from referee.rules.red_strike.counters import decks
from referee.rules.red_strike.counters.air_counters import tracks_sorties
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play, own
from referee.rules.strike.counters.units import Marker

SORTIE_RATE = {"nato": 3, "wp": 2}
MODES = {"offensive": "Offensive", "interception": "Interception", "parked": "Parked"}
CARRIER_PENALTY = 2
"""The most sorties that hits on a carrier take away [17.1.1.1]."""
GUESTS = ("spain", "italy", "poland", "hungary")
"""Nations with no base of their own on the operational map [26.3]."""


def based_at(world: World, base: Unit) -> list[Unit]:
    return sorted((u for u in world.referring(Unit, base, "base") if not u.lost), key=lambda unit: natural(unit.name))


def is_homing(world: World, unit: Unit) -> bool:
    """The app lands interceptors at once, but they are not down before the mission that they met strikes [16.4.3.5]."""
    return not unit.marker and bool(world.find(Marker, unit.chased))


def parked_at(world: World, base: Unit) -> list[Unit]:
    """The aircraft that are on the ground there [14.4.2]."""
    return [unit for unit in based_at(world, base) if not (unit.marker or is_homing(world, unit))]


def is_open(base: Unit) -> bool:
    return not base.lost and base.air_capacity != 0


def welcomes(world: World, base: Unit, unit: Unit) -> bool:
    """Whether the base is one that this nation's aircraft may use [26.3]. An unknown nation is taken on trust."""
    if not advanced(world) or base.is_field or not (base.country and unit.country):
        return True
    northern = base.country in ("norway", "iceland") and unit.country in ("us", "uk")
    return northern or unit.country in (base.country, *GUESTS)


def can_land(base: Unit, unit: Unit) -> bool:
    return is_open(base) and not decks.objection(base, unit)


def is_sure_to_take(world: World, base: Unit, unit: Unit) -> bool:
    """Whether the app may choose it. An unknown type is sent to a carrier only if it has come from one [17.1.1]."""
    home = world.find(Unit, unit.base)
    is_at_home = not base.is_naval or decks.is_made_for_carriers(unit) or bool(home and home.is_naval)
    return is_at_home and can_land(base, unit)


def require_deck(t: Table, base: Unit | None, unit: Unit) -> None:
    if base and (reason := decks.objection(base, unit)):
        t.require(False, *reason)


def require_formation(t: Table, base: Unit, unit: Unit) -> None:
    """A FOB hosts only aircraft of its own formation [16.1.3]."""
    is_foreign = base.type == "ground" and unit.formation and base.formation not in ("", unit.formation)
    t.require(not is_foreign, f"{base.name} is not of {unit.name}'s formation.", "16.1.3")


def needs_mode(world: World, unit: Unit) -> bool:
    base = world.find(Unit, unit.base)
    return not (base and (base.is_field or base.is_box))


def sits_out(world: World, unit: Unit) -> bool:
    """An aircraft repaired last turn flies no mission of any kind in this one [19.2]."""
    return bool(unit.repaired_in) and world.one(Turn).number == unit.repaired_in + 1


def sortie_rate(world: World, unit: Unit) -> int:
    """[16.1.2]"""
    if sits_out(world, unit):
        return 0
    base = world.find(Unit, unit.base)
    is_limited = base and (base.is_field or base.is_box or not welcomes(world, base, unit))
    rate = 1 if is_limited else SORTIE_RATE[unit.side]
    if base and base.is_naval:
        rate -= min(CARRIER_PENALTY, base.hits)  # [17.1.1.1]
    if unit.side == "wp" and weather.bad(world):
        rate -= 1  # [30.14]
    return max(0, rate)


def lose_sorties(t: Table, unit: Unit, number: int = 1) -> Unit:
    unit = t.fresh(unit)
    return t.change(unit, sorties=max(0, unit.sorties - number), worn=unit.worn or number > 0)


def use_sortie(t: Table, unit: Unit) -> Unit:
    return t.change(lose_sorties(t, unit), flown=bool(t.option("track_sequence")))


def on_ground(world: World, side: str) -> Selection[Unit]:
    return in_play(world, side).having(lambda unit: unit.is_air and not unit.marker)


def ready(world: World, side: str, mode: str) -> Selection[Unit]:
    """Aircraft that the rules let take off in this mode."""
    return on_ground(world, side).where(lambda unit: not grounded(world, unit, mode))


def flies_special_cas(world: World, unit: Unit) -> bool:
    """One CAS mission a Combat Phase from a FOB uses no sortie [16.1.3]."""
    base = world.find(Unit, unit.base)
    if not base or base.type != "ground" or unit.supported or unit.ferried or "combat" not in phase(world).tags:
        return False
    battles = open_battles(world)
    return not battles or any(is_at_hand(world, base, battle) for battle in battles)


def is_at_hand(world: World, fob: Unit, battle: Battle) -> bool:
    """The special CAS is flown in defense of the FOB's hex, or next to it in attack [16.1.3]."""
    return (world.distance(fob.hex, battle.hex) or 0) <= (1 if battle.side == fob.side else 0)


def unfit(world: World, unit: Unit, mode: str) -> tuple[str, str] | None:
    """Why an aircraft may not take off whatever its mode, and the rule. The mode "ferry" is Offensive, for a ferry."""
    base = world.find(Unit, unit.base)
    if base and not is_open(base):
        return f"{base.name} is closed.", "16.1"
    if base and (reason := decks.objection(base, unit)):
        return reason
    if base and base.supply == "out":
        return f"{base.name} is out of supply.", "16.1"
    if base and base.role == "airport" and mode != "ferry":
        return f"From an airport, {unit.name} may only fly on to an air base.", "16.1.4"
    if unit.country == "sweden" and mode != "interception" and not world.option("sweden"):
        return f"Sweden is neutral: {unit.name} may only intercept intruders.", "23"
    if sits_out(world, unit):
        return f"{unit.name} was repaired, and has no sortie this turn.", "19.2"
    if not tracks_sorties(world) or (mode == "offensive" and flies_special_cas(world, unit)):
        return None
    if unit.sorties < 1 and not (base and base.role == "airport"):
        return f"{unit.name} has no sortie left.", "16.1.2"
    return (f"{unit.name} has flown in this Action Stage.", "16.1.2") if unit.flown else None


def _wrong_mode(world: World, unit: Unit, mode: str) -> str:
    wanted = "offensive" if mode == "ferry" else mode
    is_wrong = tracks_sorties(world) and needs_mode(world, unit) and unit.mode != wanted
    return f"{unit.name} is not in {titled(wanted)} mode." if is_wrong else ""


def grounded(world: World, unit: Unit, mode: str) -> tuple[str, str] | None:
    """Why an aircraft may not take off in this mode, and the rule."""
    wrong = _wrong_mode(world, unit, mode)
    return unfit(world, unit, mode) or ((wrong, "16.3") if wrong else None)


def in_mode(mode: str, *fields: str) -> Prerequisite:
    """The aircraft that these fields of a form pick must be in this mode [16.4.1]."""

    def objection(world: World, side: str, values: Values) -> str:
        picked = (values.get(name) or () for name in fields)
        ids = [id for each in picked for id in ([each] if isinstance(each, str) else each)]
        return next(filter(None, (_wrong_mode(world, unit, mode) for unit in world.each(Unit, ids))), "")

    return Prerequisite(objection, "16.3")


def take_off(t: Table, units: Sequence[Unit], mode: str) -> None:
    """Check that each may fly, and use its sortie. The timetable checks its mode."""
    for unit in units:
        if reason := unfit(t, unit, mode):
            t.require(False, *reason)
        if mode == "offensive" and flies_special_cas(t, unit):
            t.change(unit, supported=True, special_cas=True)
        else:
            use_sortie(t, unit)


def _assignable(view: View) -> list[Unit]:
    return [unit for unit in on_ground(view, view.viewer) if needs_mode(view, unit)]


def _modes_form(view: View, chosen: Values) -> Fields:
    aircraft = _assignable(view)
    homes = {unit.base for unit in aircraft}
    bases = {base.id: f"capacity {base.air_capacity or '?'}" for base in own(view) if base.id in homes}
    first = None if "" in homes else next(iter(bases), None)
    which = pick("base", "Base", bases, refresh=True, optional="" in homes, default=first)
    here = [unit for unit in aircraft if unit.base == (current(which, chosen) or "")]
    return [
        which,
        *(choice(f"mode:{u.id}", u.name, MODES, default=u.mode or "parked", help=u.ratings_text()) for u in here),
    ]


@action(
    "assign-air-modes",
    "Assign air modes",
    group="Air",
    rules=["7.1.3", "16.3"],
    form=_modes_form,
    when=tracks_sorties,
    now=always,
    undo="free",
    verb="Assign",
)
def assign_air_modes(t: Table, /, base: Id | None, **modes: str) -> None:
    units = [t.change(t.get(Unit, name.removeprefix("mode:")), mode=mode) for name, mode in modes.items()]
    if (home := t.find(Unit, base)) and (capacity := home.air_capacity) is not None:
        active = sum(unit.mode != "parked" for unit in based_at(t, home))
        t.require(active <= capacity, f"{home.name} can give {count(capacity, 'unit')} a mode.", "16.1")
    t.say(f"Modes: {listed(f'{unit.name} {unit.mode}' for unit in units)}.", "16.3")


@step("reset-sorties", rules=["16.1.2", "19"])
def reset_sorties(t: Table) -> None:
    for unit in in_play(t):
        if unit.is_air:
            t.change(unit, sorties=sortie_rate(t, unit), flown=False, worn=False, supported=False, engaged=())
            t.change(unit, ferried=False, held_back=False)
            if unit.disembarked_in == t.one(Turn).number:
                lose_sorties(t, unit)  # It has just come by sea [6.3].


@step("weather-grounds-wp", rules=["30.14"])
def weather_grounds_wp(t: Table) -> None:
    for unit in in_play(t, "wp"):
        if unit.is_air:
            lose_sorties(t, unit)


@step("park-excess", rules=["16.1"])
def park_excess(t: Table) -> None:
    """Modes carry over, so a base hit last turn may now hold more of them than it can."""
    for base in in_play(t):
        if tracks_sorties(t) and base.is_base and not base.is_field and base.air_capacity is not None:
            aircraft = based_at(t, base)
            for unit in aircraft:
                t.change(unit, held_back=unit.mode == "parked" and len(aircraft) <= base.air_capacity)
            active = [unit for unit in aircraft if unit.mode != "parked"]
            active.sort(key=lambda unit: (not unit.marker, not unit.sorties, unit.hits))
            for unit in active[base.air_capacity :]:
                t.change(unit, mode="parked")
                t.tell(base.side, f"{unit.name} is parked: {base.name} is over capacity.", "16.1", "notice")


@step("drop-sortie-boxes", rules=["16.1.2"])
def drop_sortie_boxes(t: Table) -> None:
    if "combat" not in phase(t).tags:
        return  # The umpire has put the phase right meanwhile.
    stages_left = 3 - int(phase(t).id[-1])
    for unit in in_play(t):
        if unit.is_air:
            t.change(unit, sorties=min(unit.sorties, stages_left), flown=False, supported=False, engaged=())
