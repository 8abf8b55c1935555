"""NATO's airborne anti-tank teams [30.16]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import flag
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.engine.things import NONE, Id, Public
from referee.rules.red_strike.battlefield import allowances
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.counters.units import Unit, in_play

OPTION = Option(
    flag("atgm", "Special NATO anti-tank units [30.16]", help="Teams are flown in to strengthen a defender."),
    "Optional rules",
)
REACH = 5


@dataclass(frozen=True, kw_only=True)
class Team(Public):
    """A team flown to the defenders of the combat now declared."""

    kind = "atgm-team"

    parent: Id = NONE
    defenders: tuple[Id, ...] = ()
    strength: int = 0


def _strength(t: Table, side: str = "") -> int:
    roll = t.roll(D10, "anti-tank team", side, prompt="the defender gains 1 on 5 or less, and else 2")
    strength = 1 if roll <= 5 else 2
    t.say(f"The anti-tank team rolled {roll}: +{strength} Combat Strength.", "30.16", "working")
    return strength


@procedure("atgm", "Anti-tank team", ["30.16"])
def atgm_roll(t: Table) -> dict[str, Any]:
    return {"strength": _strength(t)}


def _team(world: World, defenders: Sequence[Id]) -> Team | None:
    return next((team for team in world.all(Team) if set(team.defenders) & set(defenders)), None)


def bonus(world: World, defenders: Sequence[Id]) -> int:
    team = _team(world, defenders)
    return team.strength if team else 0


def take_first_hit(t: Table, defenders: Sequence[Id], hits: int) -> int:
    """The hits left for the stack once the team's parent, which is not flipped by it, has taken the first."""
    if not hits or not (team := _team(t, defenders)) or t.get(Unit, team.parent).lost:
        return hits
    t.remove(team)
    take_hits(t, t.get(Unit, team.parent), 1)
    return hits - 1


@step("recall-atgm-teams")
def recall_teams(t: Table) -> None:
    for team in t.all(Team):
        t.remove(team)


@step("offer-atgm-team", rules=["30.16"])
def offer_team(t: Table, defenders: Sequence[Id]) -> None:
    recall_teams.run(t)
    if not t.option("atgm") or not defenders or (held := t.get(Unit, defenders[0])).side != "nato":
        return
    parents = [u for u in in_play(t, "nato") if u.atgm and (t.distance(u.hex, held.hex) or 0) <= REACH]
    lift = allowances.allowance(t, "nato", "air")
    # Whether NATO is asked rests on what the WP can see, so that the pause tells of no transport or hidden unit.
    if not parents and not (t.blind and t.option("hidden_ground")):
        return
    if lift and lift.left < 1:
        parents = []
    field = pick("parent", "From", parents, optional=True, help=f"Within {REACH} hexes. It uses 1 RE of air transport.")
    title = f"Fly an anti-tank team to {held.name}?"
    limit = [] if lift or not parents else [allowances.limit_field("air", "each_turn", optional=True)]
    answer = t.ask("nato", title, field, *limit, rule="30.16", waiting="NATO may send an anti-tank team.")
    if parent := answer["parent"]:
        if lift or answer["each_turn"]:
            allowances.draw(t, "nato", "air", 1, answer.get("each_turn"))
        with t.among(t.everyone):
            source = t.get(Unit, parent)
            sender = source.name if source.is_public(t) else t.side_name("nato")
            t.say(f"{sender} sends an anti-tank team to {held.name}.", "30.16")
            t.add(Team(side="nato", parent=parent, defenders=tuple(defenders), strength=_strength(t, "nato")))
