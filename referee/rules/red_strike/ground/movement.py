"""Ground units changing hex, however they travel [11.1]."""

from collections.abc import Callable, Collection, Sequence

from referee.engine.forms.fields import hex_field
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.steps import Step
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import command, hexmarks, land
from referee.rules.red_strike.battlefield.crt import figure
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import battle_hardened
from referee.rules.red_strike.ground.obstacles import is_obstructed
from referee.rules.red_strike.politics.escalation import Cloud
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import concealment, scouting

STACKING = 6
"""RE in a hex [10.1]."""
CROSSINGS = (
    (("3624", "3625", "3325", "3224"), "The Danish ferry is lost for good: mark it destroyed.", "11.1.5"),
    (("2610", "2611"), "The Ijsselmeer highway is lost for good: mark it destroyed.", "11.1.6"),
    (("3222", "3122", "3121", "3020", "2920"), "The Nord-Ostsee-Kanal is lost for good: mark it destroyed.", "11.3.1"),
)
"""What ends when a WP unit first enters one of these hexes."""


def _has_moved(world: World, unit: Unit) -> bool:
    turn = world.one(Turn).number
    return unit.moved_in == turn or (unit.is_immune and unit.repulsed_in == turn and not unit.underway)


def end_move(t: Table, unit: Unit) -> None:
    """A WP HQ whose move was only a repulse has not left its set-up hex [15.1.3]."""
    t.change(unit, moved_in=0 if unit.is_immune else t.one(Turn).number, underway=False, marched=0, alighted=False)


def why_moved(world: World, units: Sequence[Unit], *, afresh: bool = False) -> str:
    """One move a game turn [11.1]. One by rail or by transport starts `afresh`: it cannot go on from another."""
    again = listed(u.name for u in units if _has_moved(world, u) or (afresh and (u.underway or u.alighted)))
    return f"{again} has moved in this turn already." if again else ""


def require_unmoved(t: Table, units: Sequence[Unit], *, afresh: bool = False) -> None:
    public = all(unit.is_public(t) for unit in units)
    aboard = listed(unit.name for unit in units if unit.aboard)
    t.require(not aboard, f"{aboard} is aboard a transport.", "11.4")
    again = why_moved(t, units, afresh=afresh)
    t.require(not again, again, "11.1", public=public)


def require_operational(t: Table, *hexes: str) -> None:
    """However they travel, ground units keep to the Operational Map [11.1.1, 11.4, 22.1]."""
    t.require(not any(map(is_lettered, hexes)), "Ground units do not move on the Strategic Map.", "22.1")


def note_march(t: Table, unit: Unit, points: float) -> None:
    """It is on the move by its own means."""
    unit = t.fresh(unit)
    t.change(unit, underway=True, marched=unit.marched + points)


def let_go_on(t: Table, units: Sequence[Unit]) -> None:
    """Their move has been interrupted, and they may finish it in this segment."""
    for unit in map(t.fresh, units):
        t.change(unit, underway=True, moved_in=unit.moved_in and -1)


@step("end-moves-after-transport", rules=["11.1", "16.4.3.4", "17.10"])
def end_moves(t: Table) -> None:
    """No MPs are saved for a later segment."""
    for unit in list(t.select(Unit).having(lambda unit: unit.underway or unit.alighted)):
        end_move(t, unit)


def find_hidden_enemy(t: Table, hex: str, rule: str, troops: Sequence[Unit] = ()) -> bool:
    """Whether a hex that troops would enter holds hidden enemies, which are then found [10, 30.18]."""
    if any(t.fresh(unit).overruled for unit in troops):
        return False
    enemy = t.enemy(troops[0].side if troops else t.side)
    hidden = [unit for unit in command.troops_in(t, hex, enemy) if unit.is_hidden(t)]
    markers.reveal(t, hidden, rule)
    return bool(hidden)


def avoid_hidden_enemy(
    t: Table,
    units: Sequence[Unit],
    hex: str,
    rule: str,
    check: Callable[[str], None],
    way_to: Callable[[str], Sequence[str]] = lambda hex: (),
    unforeseen: Collection[str] = (),
) -> str:
    """`hex`, or one that passes `check` in its place. The units still go, or it would be a free look.

    The `unforeseen` hexes held hidden enemies when the units were sent, which others may have found since.
    """

    def is_held(each: str) -> bool:
        is_found = each in unforeseen and bool(command.seen_in(t, each, t.enemy(t.side)))
        return is_found or find_hidden_enemy(t, each, rule, units)

    while held := next(filter(is_held, (*way_to(hex), hex)), ""):
        unforeseen = set(unforeseen) - {held}
        title = f"A hidden enemy holds {held}. Where to instead?"
        hex = t.ask(t.side, title, hex_field(label="To hex"), rule=rule)["hex"]
        check(hex)
        t.require(not command.seen_in(t, hex, t.enemy(t.side)), f"The enemy holds {hex}.", "10")
    return hex


def is_contaminated(world: World, hex: str) -> bool:
    return any(cloud.hex == hex for cloud in world.all(Cloud))


def _enter(t: Table, units: Sequence[Unit], hex: str) -> None:
    """`units` are as they set out. Stacks from several hexes enter contamination apart, each for its hits [11.1.4]."""
    parties: dict[str, list[Id]] = {}
    for unit in units:
        parties.setdefault(unit.hex if is_contaminated(t, hex) else "", []).append(unit.id)
    for ids in parties.values():
        t.then(enter_hex, units=ids, hex=hex)


@step("troops-enter-hex", rules=["11.1"])
def enter_hex(t: Table, units: Sequence[Id], hex: str) -> None:
    """An earlier hex of the move may have destroyed them [11.1.4, 30.10]."""
    if survivors := [unit.id for unit in t.remaining(Unit, units) if not unit.lost]:
        t.trigger(events.ground_entered, units=survivors, hex=hex)


@step("troops-arrive", rules=["11.1", "15.4.1"])
def arrive(t: Table, units: Sequence[Id], hex: str) -> None:
    column = t.each(Unit, units)
    battle_hardened.join_stack(t, column, hex)
    for unit in column:
        if not unit.lost:
            t.then_as(unit.side, scouting.unit_arrives, unit=unit.id)


@step("troops-look-in-passing", rules=["30.18"])
def look_in_passing(t: Table, units: Sequence[Id], hex: str) -> None:
    """Hidden units are found from a hex that is only passed through, by those that live to reach it."""
    survivors = [unit for unit in t.remaining(Unit, units) if not unit.lost]
    for unit in survivors:
        t.change(unit, hex=hex)
    concealment.make_contact(t)
    for unit in survivors:
        t.change(unit, hex=unit.hex)


def relocate(
    t: Table,
    units: Sequence[Unit],
    hex: str,
    *,
    forced: bool = False,
    through: Sequence[str] = (),
    on_arrival: Step[...] | None = None,
) -> None:
    """Put one side's ground units in a hex, or in one that the app is not told. A `forced` move is not its own.

    `on_arrival` waits for the hexes on the way, which may destroy them.
    """
    units = [unit for unit in map(t.fresh, units) if not unit.lost]
    if not units:
        return
    battle_hardened.leave_stacks(t, units)
    ids = tuple(unit.id for unit in units)
    passed = through[:-1] if through and through[-1] == hex else through
    for each in passed:
        # A march has looked already, and hexes that a player merely ticks would give a free look.
        if forced:
            t.then(look_in_passing, units=ids, hex=each)
        _enter(t, units, each)
    for unit in units:
        # A forced move uses up no turn's move, but -1 records that the unit has left its set-up hex [15.1.3].
        moved_in = (unit.moved_in or -1) if forced else t.one(Turn).number
        t.change(unit, hex=hex, moved_in=moved_in)
        hexmarks.lift_recon(t, unit)
    if on_arrival and passed:
        t.then(on_arrival, units=ids, hex=hex)
    elif on_arrival:
        on_arrival.run(t, ids, hex)
    if hex:
        if passed:
            t.add(battle_hardened.Passage(side=units[0].side, units=ids))
        t.then(arrive, units=ids, hex=hex)
        _enter(t, units, hex)


@step("remind-on-entry", rules=["10.1", "11.1.3", "11.1.5", "11.1.6"])
def remind_on_entry(t: Table, units: Sequence[Id], hex: str) -> None:
    side = t.get(Unit, units[0]).side
    stacked = command.regiments(command.troops_in(t, hex, side))
    if stacked > STACKING and t.get(Unit, units[0]).hex == hex:
        t.tell(side, f"{hex} holds {figure(stacked)} RE: overstacked, if it comes to a combat.", "10.1", "notice")
    if is_obstructed(t, side, hex) and not land.is_mapped(t):
        t.tell(side, f"{hex} is interdicted: 2 more MP to enter.", "11.1.3", "notice")
    for hexes, text, rule in CROSSINGS:
        if side == "wp" and hex in hexes and not t.settings.practice:
            t.tell(markers.knowers(t, t.get(Unit, units[0])), text, rule, "board")


def own_troops(view: View) -> Selection[Unit]:
    return command.troops(view, view.viewer)
