"""From the revealed formations to the roll: the forces that entered units make, and chemicals [15.5.3, 18.3]."""

from collections.abc import Iterable
from typing import Any

from referee.engine.forms.fields import choice, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.battles import Battle, FoughtOver
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits
from referee.rules.red_strike.counters.units import Unit, strikers
from referee.rules.red_strike.flights import close_support, missions
from referee.rules.red_strike.ground import atgm, reckoning
from referee.rules.red_strike.ground.formations import (
    await_air_support,
    review_artillery,
    supporting_actions,
)
from referee.rules.red_strike.ground.losses import attacker_suffers, defender_suffers, lift_cas
from referee.rules.red_strike.ground.reckoning import Body, Force, Forces
from referee.rules.red_strike.politics import escalation
from referee.rules.red_strike.politics.victory import award
from referee.rules.red_strike.politics.world_opinion import Tension


def _holders(world: World, fight: Battle) -> list[Unit]:
    """Those that give the defense its strength: support units only when no assault unit does [15.1.2]."""
    fighting = fight.fighting(world, world.enemy(fight.side))
    return [unit for unit in fighting if unit.is_assault] or fighting


def forces(world: World, fight: Battle) -> Forces:
    formations = dict(zip(fight.attackers, fight.formations, strict=False))

    def force(side: str, counted: Iterable[Unit], bonus: int) -> Force:
        units = fight.units(world, side)
        fighting = fight.fighting(world, side)
        bodies = [
            Body(u.combat_strength, u.combat_strength if u.supply == "out" else 0, formations.get(u.id, "ac"))
            for u in counted
        ]
        return Force(
            bodies,
            command.regiments(units),
            is_hardened=any(unit.hardened for unit in fighting),
            is_fresh=not any(unit.flipped or unit.hits for unit in fighting),
            has_armor=any(unit.role == "armor" for unit in fighting),
            is_from_the_sea=all(unit.landing for unit in units),
            bonus=bonus,
        )

    attacker = force(fight.side, fight.fighting(world, fight.side), 0)
    return Forces(attacker, force(world.enemy(fight.side), _holders(world, fight), atgm.bonus(world, fight.defenders)))


def foreseen(t: Table, fight: Battle) -> str:
    """The column of a combat that has yet to be declared."""
    return reckoning.foreseen(t, fight, forces(t, fight))


def learn_strengths(t: Table, units: Iterable[Unit]) -> None:
    for unit in (unit for unit in units if unit.strength is None):
        fields = [number("strength", "Strength")]
        if unit.is_assault:
            fields.append(number("reduced", "Reduced strength", optional=True))
        t.change(unit, **t.ask(unit.side, f"What is printed on {unit.name}?", *fields))


@step("show-ground-odds", rules=["15.5.3", "15.5.4"])
def show_odds(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    # An assault unit that stands aside still needs a strength, to take its hits.
    aside = [unit for unit in fight.units(t, t.enemy(fight.side)) if unit.is_assault and unit.id in fight.idle]
    learn_strengths(t, [*fight.units(t, fight.side), *_holders(t, fight), *aside])
    t.then(give_the_word, battle=battle, column=reckoning.show(t, fight, forces(t, fight)))


def chemical_shifts(turns_since: int, protected: bool) -> int:
    """Chemicals lose effect with the turns since their first use, and NBC support cancels a shift [18.3]."""
    if turns_since <= 2:
        shifts = 5
    elif turns_since <= 5:
        shifts = 3
    else:
        shifts = 1
    if protected:
        shifts -= 1
    return shifts


@procedure(
    "chemical",
    "Chemical attack's shifts",
    ["18.3"],
    number("turns", "Turns since the first use", default=0),
    flag("nbc", "The defender has NBC support"),
)
def chemical(t: Table, turns: int, nbc: bool) -> dict[str, Any]:
    return {"shifts": chemical_shifts(turns, nbc)}


def _since_first_use(world: World) -> int:
    turn = world.one(Turn).number
    return turn - (world.one(Tension).chemical_since or turn)


def _gassers(world: World, fight: Battle) -> list[Unit]:
    """Sturdiest first. A Soviet unit must survive the hit that its suits cost it."""
    allowed = [unit for unit in fight.fighting(world, fight.side) if not escalation.chemical_bar(world, unit)]
    return sorted(
        (u for u in allowed if not escalation.is_soviet(u) or hits_left(u) > 1), key=lambda unit: -hits_left(unit)
    )


def release_chemicals(t: Table, fight: Battle, *, protected: bool) -> None:
    t.change(fight, chemical_shifts=chemical_shifts(_since_first_use(t), protected))
    protection = "; NBC support cancels a shift" if protected else ""
    t.announce(f"{t.side_name(fight.side)} uses chemicals{protection}.", "18.3", "result")
    escalation.record_chemical_use(t, fight.side)
    award(t, t.enemy(fight.side), 1, "a combat with chemicals", "18.3")


def _use_chemicals(t: Table, fight: Battle, gassers: list[Unit]) -> None:
    unit = gassers[0]
    if escalation.is_soviet(unit) and len(gassers) > 1:
        field = pick("unit", "Unit", gassers, default=unit.id)
        unit = t.get(Unit, t.ask(fight.side, "Who takes the hit for chemical suits?", field, rule="18.3")["unit"])
    release_chemicals(t, fight, protected=escalation.has_nbc(t, fight.trusted(fight.units(t, t.enemy(fight.side)))))
    if escalation.is_soviet(unit):
        take_hits(t, unit, 1)  # For its chemical suits [18.3].


def _defender_is_flying(world: World, fight: Battle) -> bool:
    """Every undetected mission counts, or the pause would say what it is. In a blind game it would betray any."""
    flights = () if world.blind or world.settings.solo else missions.in_flight(world, world.enemy(fight.side))
    return any(flight.covered or strikers(world, flight) for flight in flights)


def wants_chemicals(t: Table, fight: Battle, column: str, *, may_gas: bool, proviso: str = "") -> bool:
    """The pause in which close air support is flown and nuclear shells are fired."""
    if _defender_is_flying(t, fight) and not close_support.has_attacked(t, fight):
        await_air_support.run(t, battle=fight.id)
    options = {"roll": "Roll"}
    if may_gas:
        shifts = count(chemical_shifts(_since_first_use(t), False), "shift")
        notes = (f"{shifts} right", "the enemy gains VP", "1 hit" if fight.side == "wp" else "", proviso)
        options["chemicals"] = f"Use chemicals\n{' · '.join(filter(None, notes))}"
    help = f"The odds are {column}. Fly any close air support first: its marker is counted when you roll."
    waiting = f"The odds are {column}. {t.side_name(fight.side)} is about to roll."
    field = choice("word", "Attack", options, default="roll")
    allows = supporting_actions(t, fight.side)
    answer = t.ask(fight.side, "Give the word", field, rule="15.5.4", help=help, waiting=waiting, allows=allows)
    return bool(answer["word"] != "roll")


@step("give-the-word", rules=["15.5.2.3", "15.5.2.4"])
def give_the_word(t: Table, battle: Id, column: str) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    gassers = _gassers(t, fight)
    if wants_chemicals(t, fight, column, may_gas=bool(gassers)):
        _use_chemicals(t, fight, gassers)
    # Either pause may cost a side the source of its artillery.
    for stage in (review_artillery, await_defender, review_artillery, resolve):
        t.then(stage, battle=battle)


@step("await-defender", rules=["15.5.2.3", "15.5.2.4"])
def await_defender(t: Table, battle: Id) -> None:
    """The die waits for defending CAS that is in the air, and for a defender that could fire nuclear shells."""
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    if not fight.is_joined(t) or t.settings.solo:
        return
    has_shells = escalation.released(t, side) and side in fight.artillery
    if _defender_is_flying(t, fight) or has_shells:
        t.then(await_air_support, battle=battle, shells=has_shells)


@step("resolve-ground-combat", rules=["15.5.3", "15.5.4", "15.5.5"])
def resolve(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    learn_strengths(t, _holders(t, fight))  # Support units may be all that is left [15.1.2].
    lost, inflicted = reckoning.roll(t, fight, forces(t, fight))
    lift_cas(t, fight)
    t.change(fight, stage="rolled")
    if fight.placed and "river" not in fight.terrain:
        t.change(t.one(FoughtOver), terrains=t.one(FoughtOver).terrains | {fight.hex: fight.terrain})
    t.then(defender_suffers, battle=battle, hits=inflicted.hits, retreat=inflicted.retreat)
    t.then(attacker_suffers, battle=battle, hits=lost.hits, retreat=lost.retreat)
