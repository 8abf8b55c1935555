"""The book's words for what the umpire can correct, and what follows from correcting a unit."""

from referee.engine.actions.umpire import Correctable, Uncorrectable
from referee.engine.forms.fields import Field, flag, number
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import slug
from referee.rules.gulf_strike.bookkeeping.forces import Reinforcement
from referee.rules.gulf_strike.counters import airfields
from referee.rules.gulf_strike.counters.hits import RULE
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.corrections.correctable import UnitState
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES


def _turn(name: str, deed: str) -> Field:
    return number(name, f"Game-Turn in which it {deed}", 0, 999, help="0 for none.")


def _stage(name: str, deed: str) -> Field:
    return number(
        name, f"Action Stage in which it {deed}", 0, 9999, help="32 is the second of Game-Turn 3. 0 for none."
    )


_GROUND = ("ground",)
STATE = UnitState(
    (
        (_stage("moved_in", "last moved"), (*NAVAL_TYPES, "ground")),
        (_stage("flew_in", "last flew"), AIR_TYPES),
        (flag("refuelled", "Refueled in flight"), AIR_TYPES),
        (_turn("docked_in", "entered port"), NAVAL_TYPES),
        (_turn("reloaded_in", "reloaded"), NAVAL_TYPES),
        (_turn("formed_in", "changed Formation"), _GROUND),
        (_turn("pursued_in", "pursued"), _GROUND),
        (_turn("air_landed_in", "landed from the air"), _GROUND),
        (_turn("beached_in", "landed from the sea"), _GROUND),
        (_turn("halted_in", "dropped into an interdicted hex"), _GROUND),
        (_turn("repaired_in", "was repaired"), (*AIR_TYPES, *NAVAL_TYPES, "ground", "base")),
    )
)
ACTIVATIONS = Correctable("activations", "Naval moves", {"left": "Naval moves left"})
COMBATS = Correctable(
    "combat",
    "Declared combat",
    {
        "attack_strikes": "Close Air Support for the attack",
        "defense_strikes": "Close Air Support for the defense",
        "bombarded": "Hits from bombardment",
    },
)
DETACHMENTS = Correctable("detachment", labels={"rests_until": "Available again in Game-Turn", "dead": "Eliminated"})
TALLIES = Correctable("initiative-tally", "Hits towards the Initiative")
MINES = Correctable("minefield", "Mines", {"level": "Mine level"})
NATIONS = Correctable("nation", labels={"due": "Active from Game-Turn", "income": "Supply Points a Game-Turn"})
REINFORCEMENTS = Correctable("reinforcement", labels={"due": "Due in Game-Turn"})
SITES = Correctable(
    "site",
    "Hex",
    {
        "pressure": "Hits from the Ethiopian offensive",
        "airfield_hits": "Hits on its airfield",
        "second_airfield_hits": "Hits on its second airfield, if it has two",
        "raided_in": "Game-Turn of the last raid",
    },
)
TRANSFERS = Correctable("transfer", "Supply in transit", {"points": "Supply Points", "due": "Due in Game-Turn"})
WAR = Correctable(
    "war",
    "The course of the war",
    {
        "first_chemical": "Game-Turn of the first chemical attack",
        "soviets_fired": "A Soviet unit has attacked",
        "us_attacked": "A US unit has been attacked",
        "head_attacked_in": "Game-Turn in which the Supply Head was attacked",
        "head_returns_in": "Game-Turn in which the Supply Head returns",
        "combats_in": "",
        "ground_moves": "",
    },
)
BOOKKEEPING = Uncorrectable(("foothold", "hidden-bridge", "outlay", "tanker", "unentered"))


@step("follow-correction", rules=[RULE])
def follow_correction(t: Table, unit: Id, hits_before: int, was_aborted: bool) -> None:
    now = t.get(Unit, unit)
    airfields.take_over_hits(t, now)
    if now.lost or not now.is_assault or not (inverts_at := now.steps[0]):
        return
    is_past = now.hits >= inverts_at
    if is_past != (hits_before >= inverts_at) and is_past != now.flipped:
        t.change(now, flipped=is_past)
        t.tell(markers.knowers(t, now), f"Turn {now.name} to {'half' if is_past else 'full'} strength.", RULE, "board")


@step("follow-new-name")
def follow_new_name(t: Table, unit: Id, old: str) -> None:
    """Aircraft that have yet to come name their base, unless they mean another that still has its old name."""
    base = t.get(Unit, unit)
    if not base.is_base or any(each.is_base and slug(each.name) == slug(old) for each in t.all(Unit, base.side)):
        return
    for waiting in t.all(Reinforcement, base.side):
        if slug(waiting.row.get("base") or "") == slug(old):
            t.change(waiting, row=waiting.row | {"base": base.name})
