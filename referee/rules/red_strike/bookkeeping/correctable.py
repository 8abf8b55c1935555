"""The book's words for what the umpire can correct, and what follows from correcting a unit."""

from referee.engine.actions.umpire import Correctable
from referee.engine.forms.fields import Field, choice, flag, number
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.rules.red_strike.battlefield.hits import aborts
from referee.rules.red_strike.counters.air_counters import INSTALLATIONS
from referee.rules.red_strike.counters.ground_counters import SUPPLY_STATES
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.naval import convoys
from referee.rules.strike.corrections.correctable import UnitState
from referee.rules.strike.counters.markers import knowers
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES


def _turn(name: str, deed: str, low: int = 0) -> Field:
    return number(name, f"Game turn in which it {deed}", low, 999, help="0 for none.")


_GROUND = ("ground",)
STATE = UnitState(
    (
        (number("mp_spent", "MP spent", 0, 9999), NAVAL_TYPES),
        (_turn("attacked_in", "last attacked"), NAVAL_TYPES),
        (_turn("docked_in", "entered port"), NAVAL_TYPES),
        (flag("flown", "Has flown in this Action Stage"), AIR_TYPES),
        (flag("bvr_spent", "BVR missiles fired"), ("air",)),
        (flag("refuelled", "Refueled in flight"), AIR_TYPES),
        (flag("single", "Single sortie strike"), AIR_TYPES),
        (flag("ace", "Ace"), ("air",)),
        (_turn("repaired_in", "was repaired"), AIR_TYPES),
        (choice("supply", "Supply", SUPPLY_STATES), ("ground", "base")),
        (flag("breakthrough", "Breakthrough marker"), _GROUND),
        (_turn("moved_in", "last moved", -1), _GROUND),
        (_turn("railed_in", "moved by rail"), _GROUND),
        (_turn("repulsed_in", "tried a repulse"), _GROUND),
        (_turn("gassed_in", "was hit by chemicals"), ("ground", "base")),
        (number("assessed", "Hits as last reconnoitred"), INSTALLATIONS),
        (flag("mined", "Closed by mines"), ("installation",)),
    )
)
ACTIVATIONS = Correctable("activations", "Naval activations", {"rolled": "Rolled for this Action Stage"})
ALLOWANCES = Correctable(
    "allowance",
    "Missions a turn",
    {"each_turn": "Each game turn", "lost": "Lost in this turn", "halves_used": "Used this turn, in halves"},
)
AWARDS = Correctable("award", "Victory points", {"turn": "Game turn", "points": "Victory points"})
BATTLES = Correctable(
    "battle",
    "Ground combat",
    {
        "chemical_shifts": "Column shifts for chemicals",
        "shifts": "Other column shifts",
        "drm": "Die roll modifier",
        "placed": "",
    },
)
BATTLES_WON = Correctable("battles-won", "Battles won", {"count": "Battles won"})
CLOUDS = Correctable(
    "cloud", "Contamination", {"age": "End Stages since the attack", "settled": "It has spread already"}
)
FEBA = Correctable("feba", "FEBA", {"place": ""})
MINES = Correctable("minefield", "Mines", {"level": "Mine level"})
RAILWAYS = Correctable(
    "railway", "Rail capacity", {"lost": "Capacity lost", "turn": "Game turn", "halves_used": "Used, in half regiments"}
)
REINFORCEMENTS = Correctable(
    "reinforcement",
    labels={"due": "Due on game turn", "number": "Its convoy, POMCUS site or line", "sailing": "Aboard a convoy"},
)
TENSION = Correctable(
    "tension",
    "DEFCON and world opinion",
    {
        "opinion": "World opinion, towards NATO",
        "defcon": "DEFCON",
        "nuclear_in": "Game turn of a nuclear attack",
        "chemical_since": "Game turn of the first chemical attack",
    },
)
WEATHER = Correctable("weather", labels={"bad_in": "Game turn with bad weather"})


@step("follow-correction")
def follow_correction(t: Table, unit: Id, hits_before: int, was_aborted: bool) -> None:
    now = t.get(Unit, unit)
    if was_aborted and not now.aborted:
        t.change(now, homeward=False)
    if now.hits > hits_before and aborts(t, now):
        t.change(now, aborted=True, ace=False)
        t.tell(knowers(t, now), f"{now.name} aborts.", "14.2", "board")
    if now.type in INSTALLATIONS and now.hits != hits_before and not now.damage_hidden(t):
        t.change(now, assessed=now.hits)
    if now.is_convoy:
        convoys.load(t)
