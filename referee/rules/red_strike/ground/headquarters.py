"""Repairing and rebuilding HQs, and their clearing of interdiction [11.1.3, 15.1.3]."""

from collections.abc import Sequence
from functools import partial

from referee.engine.forms.fields import Fields, Values, choice, current, hex_field, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.map import placement
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike.battlefield import command, hexmarks, supplies
from referee.rules.red_strike.battlefield.hits import lose_parked_aircraft
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import reserves
from referee.rules.red_strike.ground.movement import avoid_hidden_enemy, relocate
from referee.rules.red_strike.politics.objectives import is_hostile
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import newcomers, overrides

REPAIR_COST = 10
REBUILD_COST = 40
CLEARING_COST = 2
TURNS_AWAY = 4
_AS_NEW = {"hits": 0, "supply": "in", "mode": "frontline", "hardened": False, "detected": False}


def _standing(view: View) -> list[Unit]:
    return [hq for hq in command.headquarters(view, view.viewer) if not hq.lost]


def _fallen(world: World, side: str) -> list[Unit]:
    return [hq for hq in command.headquarters(world, side) if hq.lost and hq.fell_in]


def _is_back(world: World, hq: Unit) -> bool:
    return world.one(Turn).number >= hq.fell_in + TURNS_AWAY


def _unpaid(world: World, side: str, values: Values) -> str:
    return "It comes back with the reinforcements, as a turn begins." if values.get("way", "pay") != "pay" else ""


def _paid(world: World, side: str, values: Values) -> str:
    return "An HQ is bought back in the End Stage." if values.get("way") == "pay" else ""


BOUGHT_BACK = Prerequisite(_unpaid, "15.1.3")
COMES_BACK = Prerequisite(_paid, "15.1.3")


def _repair_form(view: View, chosen: Values) -> Fields:
    damaged = {hq.id: count(hq.hits, "hit") for hq in _standing(view) if hq.hits}
    return [pick("hq", "HQ", damaged), number("hits", f"Hits, at {REPAIR_COST} SP each", 1, 3, default=1)]


@action("repair-hq", "Repair an HQ", group="Supply", rules=["15.1.3"], form=_repair_form, now=always, undo="free")
def repair_hq(t: Table, hq: Id, hits: int) -> None:
    unit = t.get(Unit, hq)
    hits = min(hits, unit.hits)
    supplies.spend_on(t, unit, REPAIR_COST * hits, f"repair of {unit.name}", "15.1.3")
    t.change(unit, hits=unit.hits - hits)
    chores.give(
        t,
        markers.knowers(t, unit),
        f"{unit.name} is repaired: remove {count(hits, 'hit')}.",
        "15.1.3",
        news=f"{unit.name} is repaired of {count(hits, 'hit')}.",
    )


@step("hq-falls", rules=["15.1.3"])
def hq_falls(t: Table, unit: Id) -> None:
    if (hq := t.get(Unit, unit)).role == "hq":
        turn = t.change(hq, fell_in=t.one(Turn).number).fell_in
        ways = f"on GT {turn + TURNS_AWAY}, for {REBUILD_COST} SP in an End Stage, or in place of a like HQ"
        t.tell(hq.side, f"{hq.name} can come back: {ways}.", "15.1.3", "notice")
        reserves.review_without_hq(t, hq.side)


def _rebuild_form(view: View, chosen: Values) -> Fields:
    which = pick("hq", "HQ", _fallen(view, view.viewer), refresh=True)
    hq = view.find(Unit, current(which, chosen))
    if not hq:
        return [which]
    ways = {
        "wait": f"It has waited\nFrom GT {hq.fell_in + TURNS_AWAY}",
        "pay": f"Pay {REBUILD_COST} SP\nIn the End Stage",
    }
    alike = [each for each in _standing(view) if (each.size, each.nation) == (hq.size, hq.nation)]
    if alike:
        ways["swap"] = "Give up another HQ\nOf the same size and nation"
    way = choice("way", "How", ways, default="wait" if _is_back(view, hq) else "pay", refresh=True)
    fields = [which, way]
    if current(way, chosen) == "swap":
        fields.append(pick("other", "The HQ to give up", alike))
    return [*fields, hex_field(label="In a hex you control", optional=not view.blind)]


def _check_hex(t: Table, hq: Unit, hex: str) -> None:
    placement.check(t, hex, [hq], rule="15.1.3")
    t.require(not is_hostile(t, t.side, hex), f"The enemy holds {hex}.", "15.1.3")


@action(
    "rebuild-hq",
    "Rebuild an HQ",
    group="Ground",
    rules=["15.1.3"],
    form=_rebuild_form,
    now=always,
    verb="Rebuild",
)
def rebuild_hq(t: Table, hq: Id, way: str, hex: str, other: Id | None = None) -> None:
    unit = t.get(Unit, hq)
    if way == "pay":
        ledger.spend(t, t.side, REBUILD_COST, f"rebuilding {unit.name}", "15.1.3")
    else:
        t.require(way != "wait" or _is_back(t, unit), f"It is away until GT {unit.fell_in + TURNS_AWAY}.", "15.1.3")
    _check_hex(t, unit, hex)
    overrides.keep_from_detecting(t, [unit])
    hex = avoid_hidden_enemy(t, [unit], hex, "15.1.3", partial(_check_hex, t, unit))
    if given := t.find(Unit, other):
        chores.give(
            t,
            markers.knowers(t, given),
            f"{given.name} is disbanded: remove it.",
            "15.1.3",
            news=f"{given.name} is disbanded.",
        )
        t.change(given, lost=True, fell_in=0)
        t.then(lose_parked_aircraft, unit=given.id)  # [16.1.3]
    unit = t.change(unit, lost=False, fell_in=0, never_arrived=False, hex="", **_AS_NEW)
    place = f" in {hex}" if hex else ""
    t.tell(markers.knowers(t, unit), f"{unit.name} is back{place}.", "15.1.3", "board")
    relocate(t, [unit], hex, forced=True)
    newcomers.put_down(t, t.fresh(unit))
    if given:
        reserves.review_without_hq(t, t.side)


def _clearing_form(view: View, chosen: Values) -> Fields:
    """An HQ whose hex the app does not know may be in any."""
    held = {hq.hex for hq in _standing(view)}
    marks = [mark for mark in hexmarks.marks(view, hexmarks.INTERDICTION) if not is_lettered(mark.hex)]
    return [pick_many("hexes", "Hexes with one of your HQs", [m for m in marks if held & {m.hex, ""}])]


@action(
    "clear-interdiction",
    "Clear interdiction",
    group="Supply",
    rules=["11.1.3"],
    form=_clearing_form,
    now=always,
    undo="free",
    verb="Clear",
    help=f"{CLEARING_COST} SP a hex.",
)
def clear_interdiction(t: Table, hexes: Sequence[Id]) -> None:
    for mark in t.each(hexmarks.HexMark, hexes):
        there = [hq for hq in command.headquarters(t, t.side) if not hq.lost and hq.hex in (mark.hex, "")]
        hq = min(there, key=lambda hq: (hq.hex != mark.hex, hq.supply == "out"))
        supplies.spend_on(t, hq, CLEARING_COST, f"clearing {mark.hex}", "11.1.3")
        t.remove(mark)
        chores.give(
            t,
            t.everyone,
            f"Remove the Interdiction marker from {mark.hex}.",
            "11.1.3",
            news=f"{mark.hex} is no longer interdicted.",
        )
