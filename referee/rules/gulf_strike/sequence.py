"""The Game-Turn [Sequence of Play], and the Initiative."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.engine.declare import Gauge, action, step
from referee.engine.fields import Fields, Values, choice, number
from referee.engine.table import Table
from referee.engine.things import Thing
from referee.engine.turns import Phase, Turn, both, initiative, nobody, reaction
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.gulf_strike import clock
from referee.rules.gulf_strike.clock import War
from referee.rules.gulf_strike.units import Unit

Who = Callable[[World], Sequence[str]]
RULE = "Sequence of Play"
INITIATIVE_HITS = 15


@dataclass(frozen=True, kw_only=True)
class Tally(Thing):
    """The Accumulated Hits marker. In a blind game it would betray Hits on aircraft that the enemy has not seen."""

    kind = "initiative-tally"

    hits: int = 0

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side or not world.blind else None


def _if_combats(who: Who) -> Who:
    """A Combat Phase with nothing declared passes by itself."""
    return lambda world: who(world) if world.one(War).combats_in == clock.moment(world) else ()


def _assaulting(world: World) -> Sequence[str]:
    """The attacker, and a side with detachments out, which may raid in any Assault Segment [Special Forces]."""
    raiders = [unit.side for unit in world.all(Unit) if unit.away == "on special operations"]
    acting = {*_if_combats(lambda w: (clock.attacker(w),))(world), *raiders}
    return [side for side in world.sides if side in acting]


def _action_stage(n: int, ordinal: str) -> list[Phase]:
    order = [("Initiative", initiative), ("Reaction", reaction)][:: -1 if n == 3 else 1]
    moving = "Move, fly and declare combats. The other side detects, intercepts and fires."
    supporting = "Bombard the units in declared combats."
    return [
        Phase(f"naval-{n}", f"{ordinal} Naval Movement Determination Phase", RULE, nobody, ("action-stage",)),
        *(
            Phase(f"{name.lower()}-{n}", f"{ordinal} {name} Segment", RULE, who, ("movement",), moving)
            for name, who in order
        ),
        *(
            Phase(f"{name.lower()}-support-{n}", title, RULE, _if_combats(who), ("combat",), supporting)
            for name, who in reversed(order)
            for title in [f"{ordinal} {name} Close Air Support Segment"]
        ),
        Phase(
            f"assault-{n}", f"{ordinal} Assault Segment", RULE, _assaulting, ("assault",), "Resolve combats, and raid."
        ),
    ]


PHASES = (
    Phase("political", "Global Political Phase", RULE, nobody),
    Phase("military", "Global Military Phase", RULE, nobody),
    Phase("assignment", "Unit Assignment Stage", RULE, both, hint="Modes carry over. Bring in units and place EWDA."),
    Phase("initiative", "Initiative Determination Stage", RULE, nobody),
    *_action_stage(1, "First"),
    *_action_stage(2, "Second"),
    *_action_stage(3, "Third"),
    Phase("end", "End Stage", RULE, both, hint="Mark cut Supply Lines, repair, and put ships in or out of port."),
)


def count_hits(t: Table, unit: Unit, hits: int) -> None:
    if unit.side == t.one(Turn).initiative and (unit.is_air or unit.is_ground):
        t.change(t.one(Tally, unit.side), hits=t.one(Tally, unit.side).hits + hits)


@step("initiative", rules=["Initiative"], on="enter:initiative")
def determine_initiative(t: Table) -> None:
    holder = t.one(Turn).initiative
    hits = t.one(Tally, holder).hits
    if hits >= INITIATIVE_HITS:
        t.change(t.one(Turn), initiative=t.enemy(holder))
        taken = "" if t.blind else f" after {count(hits, 'Hit')}"
        t.announce(f"{t.side_name(holder)} loses the Initiative{taken}.", "Initiative", "result")
    for tally in t.all(Tally):
        t.change(tally, hits=0)


def _initiative_form(view: View, chosen: Values) -> Fields:
    holder = view.one(Turn).initiative
    return [
        choice("holder", "Initiative", {side: view.side_name(side) for side in view.sides}, default=holder),
        number("hits", "Its air and ground Hits this turn", optional=True),
    ]


@action(
    "set-initiative", "Correct the Initiative", group="Corrections", form=_initiative_form, umpire=True, verb="Save"
)
def set_initiative(t: Table, holder: str, hits: int | None) -> None:
    t.change(t.one(Turn), initiative=holder)
    if hits is not None:
        t.change(t.one(Tally, holder), hits=hits)
    counted = "" if hits is None else f", with {count(hits, 'Hit')}"
    t.announce(f"{t.side_name(t.side)} corrects the Initiative: {t.side_name(holder)}{counted}.", style="notice")


def _readings(view: View) -> list[tuple[str, str]]:
    holder = view.one(Turn).initiative
    hits = view.one(Tally, holder).hits
    return [("Initiative", view.side_name(holder)), *[("Its Hits", f"{hits} of {INITIATIVE_HITS}")] * bool(hits)]


READINGS = Gauge(_readings)
