"""Amphibious transport and landings [17.10]. The combat on a defended beach is a ground combat."""

from collections.abc import Sequence

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import is_active, phase
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import allowances, command, screening
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.ground import movement
from referee.rules.red_strike.naval.activations import activate, binding_chase
from referee.rules.red_strike.naval.ports import port_problem
from referee.rules.red_strike.naval.sailing import VOYAGE, require_not_stopped
from referee.rules.red_strike.politics.escalation import Cloud
from referee.rules.red_strike.politics.fallout import contaminate
from referee.rules.red_strike.theatre import transport
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import overrides, scouting
from referee.rules.strike.orders import checkpoints

SEA_TROOPS = ("amphibious", "marine")


def _embark_form(view: View, chosen: Values) -> Fields:
    return [transport.troops_field(view, "sea", SEA_TROOPS), *allowances.first_use(view, "sea")]


@action(
    "sealift",
    "Launch an amphibious transport",
    group="Transport",
    rules=["11.4.2", "17.10"],
    form=_embark_form,
    when=tracks_ground,
    verb="Embark",
    help=f"It takes a naval activation, and moves like a ship for up to {VOYAGE} hexes. Then land its troops.",
)
def sealift(t: Table, units: Sequence[Id], each_turn: int | None = None) -> None:
    troops = t.each(Unit, units)
    port = troops[0].hex
    t.require(not (problem := port_problem(t, t.side, port)), f"It starts from a working port: {problem}", "17.10")
    counter = {"name": "Amphibious transport", "type": "surface", "mode": "at-sea"}
    carrier = transport.embark(t, troops, SEA_TROOPS, "17.10", each_turn, **counter)
    marker = markers.new_marker(t, [carrier], "Naval", port)
    activate(t, [carrier])
    origin = f" from {port}" if port else ""
    text = f"{marker.owned_name(t)} puts to sea{origin}."
    t.tell(markers.onlookers(t, marker), text, style="board")
    t.say(f"{marker.name} carries {carrier.cargo}.", "17.10", "working")
    t.then(scouting.look_around, marker=marker.id)


def _land_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Transport", {u.id: u.cargo for u in transport.carriers(view, by_sea=True)}, refresh=True)
    if not (carrier := view.find(Unit, current(which, chosen))):
        return [which]
    here = where(view, carrier)
    is_inshore = here != carrier.embarked_at and "coast" in (terrain.features(view, here) or {"coast"})
    help = "The transport's own hex, or a defended one beside it."
    beach = hex_field(label="Coastal hex", default=here if is_inshore else None, refresh=True, help=help)
    hex = current(beach, chosen) or ""
    if command.troops_in(view, hex, view.enemy(carrier.side)):
        return [which, beach]
    clear = flag("clear", "It is a clear hex", default="clear" in (terrain.features(view, hex) or ()))
    unplaced = [] if view.blind else [unit for unit in command.troops(view, view.enemy(carrier.side)) if not unit.hex]
    held = [pick_many("held_by", "Enemy troops in it", unplaced, optional=True)] if unplaced else []
    return [which, beach, *held, clear]


@action(
    "land-troops",
    "Land the troops",
    group="Transport",
    rules=["17.10"],
    form=_land_form,
    now=always,
    verb="Land",
    help="Move the transport into an empty coastal hex first, or into a sea hex beside a defended one.",
)
def land_troops(t: Table, unit: Id, hex: str, clear: bool = False, held_by: Sequence[Id] = ()) -> None:
    """Troops in `held_by` had no hex, and stay where they are named."""
    carrier = t.get(Unit, unit)
    require_not_stopped(t, [carrier])
    for defender in t.each(Unit, held_by):
        t.change(defender, hex=hex)
    here = where(t, carrier)
    defenders = command.seen_in(t, hex, t.enemy(t.side))
    t.require(not hexes.is_lettered(hex), "Ground units are never put on the strategic map.", "22.1")
    t.require("coast" in (terrain.features(t, hex) or {"coast"}), f"{hex} is not a coastal hex.", "17.10")
    lands_from = 1 if defenders else 0
    if here not in ("", hex) and (t.distance(here, hex) or 0) != lands_from:
        place = "a sea hex beside" if defenders else "the hex"
        raise Refusal(f"Move the transport to {place} {hex} first: it is in {here}.", "17.10")
    if not defenders:
        placement.check(t, hex, transport.cargo_of(t, carrier), rule="17.10")
    placement.check(t, here or hex, [carrier], start=carrier.embarked_at, reach=VOYAGE, rule="17.10")
    if defenders and (not here or t.distance(here, hex) == 1):
        t.require(_is_sea(t, here), f"{here} is not an all-sea hex.", "17.10")
    overrides.keep_from_detecting(t, transport.cargo_of(t, carrier))
    if t.blind:
        if not all(each.is_hidden(t) for each in transport.cargo_of(t, carrier)):
            checkpoints.hold(t)
    elif not carrier.is_detected:
        t.then(search_in_reach, marker=carrier.marker)
        t.trigger(events.sailed, marker=carrier.marker)
    t.then(disembark, unit=unit, hex=hex, clear=clear)


@step("disembark", rules=["17.10"])
def disembark(t: Table, unit: Id, hex: str, clear: bool) -> None:
    """The transport is gone if all aboard were lost as it came in."""
    if not (carrier := t.find(Unit, unit)) or carrier.lost:
        return
    if binding_chase(t, t.get(Marker, carrier.marker)):
        t.say(f"{carrier.name} is intercepted. Land the troops once that is over.", "17.4", "result")
        return
    here = where(t, carrier)
    is_defended = command.seen_in(t, hex, t.enemy(t.side))
    if not is_defended and not transport.meets_hidden_enemy(t, hex, "17.10", transport.cargo_of(t, carrier)):
        _go_ashore(t, carrier, hex, clear)
    elif here and t.distance(here, hex) != 1:
        t.then(stand_off, unit=unit, beach=hex)
    else:
        lie_off.run(t, unit, hex)


def _is_sea(t: Table, hex: str) -> bool:
    return "sea" in (terrain.features(t, hex) or {"sea"})


@step("stand-off", rules=["17.10"])
def stand_off(t: Table, unit: Id, beach: str) -> None:
    """Had the defenders been known, its move would have ended at sea beside them, so going there is no second move."""
    if not (carrier := t.find(Unit, unit)) or carrier.lost:
        return
    beside = [hex for hex in hexes.neighbours(beach, t.grid(beach)) if _is_sea(t, hex) and not placement.fault(t, hex)]
    away = {hex: t.distance(carrier.embarked_at, hex) or 0 for hex in beside}
    if not (berths := sorted((hex for hex in away if away[hex] <= VOYAGE), key=away.__getitem__)):
        t.say(f"No all-sea hex beside {beach} is in reach, so the troops stay aboard.", "17.10")
        return
    berth = berths[0]
    if len(berths) > 1:
        help = f"The enemy holds {beach}. Pick the all-sea hex from which the transport came in."
        field = choice("hex", "Hex", berths)
        berth = t.ask(t.side, f"From where is {beach} assaulted?", field, rule="17.10", help=help)["hex"]
    ships = screening.screened_stack(t, carrier) or [carrier]
    for id in dict.fromkeys(ship.marker for ship in ships):
        marker = markers.move(t, t.get(Marker, id), berth)
        t.tell(markers.onlookers(t, marker), f"{marker.owned_name(t)} stands off in {berth}.", style="board")
        t.then(scouting.look_around, marker=id)
    if any(cloud.hex == berth for cloud in t.all(Cloud)):
        t.then(contaminate, units=[ship.id for ship in ships])  # [18.2.3]
    t.then(lie_off, unit=unit, beach=beach)


def _unload(t: Table, carrier: Unit) -> list[Unit]:
    """Troops are in supply for the turn in which they disembark [8.1]."""
    has_sailed = bool(where(t, carrier))
    return [t.change(unit, supply="in", carried_in=has_sailed) for unit in transport.unload(t, carrier)]


@step("lie-off", rules=["17.10"])
def lie_off(t: Table, unit: Id, beach: str) -> None:
    if not (carrier := t.find(Unit, unit)) or carrier.lost:
        return
    here = where(t, carrier)
    is_escorted = bool(screening.screened_stack(t, carrier))
    troops = _unload(t, carrier)
    movement.relocate(t, troops, here)
    for each in troops:
        t.change(each, landing="escorted" if is_escorted else "opposed", beach=beach)
    help_from_ships = ", with +3 for its escort" if is_escorted else ""
    _report(t, troops, f"lies off {beach}, and attacks it in the Combat Phase{help_from_ships}.")


def _go_ashore(t: Table, carrier: Unit, hex: str, clear: bool) -> None:
    troops = _unload(t, carrier)
    if clear:
        transport.put_down(t, troops, hex)
    else:
        movement.relocate(t, troops, hex)
    _report(t, troops, f"lands in {hex}. It may {'spend half its MPs' if clear else 'not move on'}.")


def _report(t: Table, troops: Sequence[Unit], news: str) -> None:
    for each in troops:
        t.tell(markers.knowers(t, each), f"{each.name} {news}", "17.10", "board")


@step("settle-landing", rules=["17.10"])
def settle_landing(t: Table, units: Sequence[Id], ashore: bool) -> None:
    """They go as stacks, which stay battle-hardened [15.4.1] and share a contaminated hex's hits [11.1.4]."""
    stacks: dict[str, list[Unit]] = {}
    for unit in (each for each in t.each(Unit, units) if each.landing):
        t.change(unit, landing="", beach="")
        if not unit.lost:
            stacks.setdefault(unit.beach if ashore else unit.embarked_at, []).append(unit)
    for hex, stack in stacks.items():
        if ashore:
            _report(t, stack, f"is ashore in {hex}.")
            movement.relocate(t, stack, hex)
        elif command.troops_in(t, hex, t.enemy(stack[0].side)):
            movement.find_hidden_enemy(t, hex, "17.10", stack)
            t.then_as(stack[0].side, divert, units=[unit.id for unit in stack], port=hex)
        else:
            _return_to(t, stack, hex)


def _return_to(t: Table, troops: Sequence[Unit], port: str) -> None:
    _report(t, troops, f"returns to port in {port}.")
    movement.relocate(t, troops, port)


@step("divert-landers", rules=["10", "17.10"])
def divert(t: Table, units: Sequence[Id], port: str) -> None:
    """Enemy troops have entered the port that they sailed from, and they cannot share its hex."""
    if not (troops := [unit for unit in t.remaining(Unit, units) if not unit.lost]):
        return

    def check(hex: str) -> None:
        t.require(not (problem := port_problem(t, t.side, hex)), f"They need a working port: {problem}", "17.10")
        placement.check(t, hex, troops, rule="17.10")

    title = f"The enemy holds {port}. To which port instead?"
    help = f"The closest working one, for {listed(unit.name for unit in troops)}."
    hex = t.ask(t.side, title, hex_field(), rule="17.10", help=help)["hex"]
    check(hex)
    _return_to(t, troops, movement.avoid_hidden_enemy(t, troops, hex, "17.10", check))


@step("abandon-landings", rules=["17.10"])
def abandon_landings(t: Table) -> None:
    """Troops that have not fought in their side's Combat Phase go ashore if the beach is empty now, or else back."""
    landers = list(in_play(t).having(lambda unit: unit.landing))
    for side, beach in dict.fromkeys((unit.side, unit.beach) for unit in landers):
        if is_active(t, side) or phase(t).id == "combat-3":
            units = [unit.id for unit in landers if (unit.side, unit.beach) == (side, beach)]
            settle_landing.run(t, units, not command.troops_in(t, beach, t.enemy(side)))
