"""The Game-Turn [Sequence of Play]."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.engine.play.table import Table
from referee.engine.play.turns import both, in_phase, initiative, nobody, reaction
from referee.engine.state.world import World
from referee.engine.steps import Phase
from referee.rules.gulf_strike.air import endurance, landing
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.pieces import ON_OPERATIONS
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cardboard
from referee.rules.gulf_strike.joint import transport
from referee.rules.gulf_strike.light import assaulting
from referee.rules.strike.blind import readiness

Who = Callable[[World], Sequence[str]]
RULE = "Sequence of Play"
_ATTACKING = {
    1: "Frontline ground units move and declare combats.",
    2: "Reserves move. They, and units that pursued, declare combats.",
    3: "Ground units that have not moved do so, and declare combats.",
}
_DEFENDING = "Reserves may move into a declared combat."


def _if_combats(who: Who) -> Who:
    """A Combat Phase with nothing declared passes by itself."""
    return lambda world: who(world) if world.one(War).combats_in == clock.moment(world) else ()


def _assaulting(world: World) -> Sequence[str]:
    """The attacker, and a side with detachments out, which may raid in any Assault Segment [Special Forces].

    Where ground units are hidden, so is that a battalion has broken down. Each side then has every such segment.
    """
    if world.blind and readiness.hides_troops(world):
        return world.sides
    raiders = [unit.side for unit in world.all(Unit) if unit.away == ON_OPERATIONS]
    acting = {*_if_combats(lambda w: (clock.attacker(w),))(world), *raiders}
    return [side for side in world.sides if side in acting or _attacks_unseen(world, side)]


def _attacks_unseen(world: World, side: str) -> bool:
    """In the light game, combats may have been declared on the board alone."""
    return side == clock.attacker(world) and cardboard.plays_light(world, side)


def _check(t: Table) -> None:
    if clock.is_kept(t) and in_phase(t, "assault"):
        assaulting.require_resolved(t)
    endurance.warn_of_losses(t)
    landing.check_stragglers(t)
    transport.warn_of_strays(t)


def _action_stage(n: int, ordinal: str) -> list[Phase]:
    order = [("Initiative", initiative), ("Reaction", reaction)]
    if n == 3:
        order.reverse()
    supporting = "Bombard the units in declared combats."
    phases = [
        Phase(
            f"naval-{n}",
            f"{ordinal} Naval Movement Determination Phase",
            RULE,
            nobody,
            ("action-stage",),
            short="Naval",
        ),
        *(
            Phase(
                f"{name.lower()}-{n}",
                f"{ordinal} {name} Segment",
                RULE,
                who,
                ("movement",),
                f"Fly and sail. {hint}",
                short=name,
            )
            for (name, who), hint in zip(order, (_ATTACKING[n], _DEFENDING), strict=True)
        ),
        *(
            Phase(f"{name.lower()}-support-{n}", title, RULE, _if_combats(who), ("combat",), supporting, short="CAS")
            for name, who in reversed(order)
            for title in [f"{ordinal} {name} Close Air Support Segment"]
        ),
        Phase(
            f"assault-{n}",
            f"{ordinal} Assault Segment",
            RULE,
            _assaulting,
            ("assault",),
            "Resolve the declared combats. Special forces may raid.",
            stops_a_pass=_attacks_unseen,
            short="Assault",
        ),
    ]
    return [replace(each, check=_check, heading=f"{ordinal} Action Stage") for each in phases]


PHASES = (
    Phase("political", "Global Political Phase", RULE, nobody),
    Phase("military", "Global Military Phase", RULE, nobody),
    Phase(
        "assignment",
        "Unit Assignment Stage",
        RULE,
        both,
        hint="Modes carry over. Bring in units and place EWDA.",
        short="Assignment",
    ),
    Phase("initiative", "Initiative Determination Stage", RULE, nobody),
    *_action_stage(1, "First"),
    *_action_stage(2, "Second"),
    *_action_stage(3, "Third"),
    Phase("end", "End Stage", RULE, both, hint="Check Supply Lines, repair, and put ships in or out of port."),
)
