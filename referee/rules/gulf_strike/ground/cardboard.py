"""The light ground game: ground units that are only on the board, their declared combats and their Hits."""

from dataclasses import dataclass

from referee.engine.forms.fields import choice
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Card, Public
from referee.engine.words import count
from referee.rules.gulf_strike.counters import initiative
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import SUPPORT
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.light_game import LightGame

LIGHT = LightGame(beside=(*SUPPORT, "truck", "special-forces"))


@dataclass(frozen=True, kw_only=True)
class BoardCombat(Public):
    """A declared combat whose units are not in the app. Its side is the attacker."""

    kind = "board-combat"

    hex: str = ""
    attack_strikes: int = 0
    defense_strikes: int = 0

    def card(self, view: View) -> Card:
        return Card(self.name, group="Combats")


def is_offered(world: World) -> bool:
    """Scenario 5 has no ground war."""
    return not (world.blind or playing(world, 5))


def plays_light(world: World, side: str) -> bool:
    """Whether it has entered no assault unit that both sides see. Special forces are entered for their secrets."""
    troops = world.select(Unit, side).having(lambda unit: unit.is_assault and unit.role != "special-forces")
    return is_offered(world) and not (ground_war(world) and troops.where(lambda unit: unit.is_public(world)))


def has_targets(world: World, side: str) -> bool:
    """Whether `side`'s aircraft may have enemy counters to bomb that the app does not know."""
    return plays_light(world, world.enemy(side)) or bool(world.all(BoardCombat))


@step("count-board-hits", rules=["Initiative", "Hits"])
def count_hits(t: Table, side: str, hits: int, sparing: bool = False) -> None:
    """Only Hits that a unit takes count against the Initiative. Bombardment is `sparing`: it gives none its last."""
    if side != t.one(Turn).initiative or not hits:
        return
    counts = range(hits, -1 if sparing else 0, -1)
    if len(counts) > 1 and t.one(initiative.Tally, side).hits < initiative.INITIATIVE_HITS:
        why = "Bombardment gives no unit its last Hit." if sparing else "Fewer, if that many eliminate them all."
        field = choice("taken", "Hits", {str(n): count(n, "Hit") for n in counts}, default=str(hits))
        help = f"{why} They count against your Initiative."
        waiting = f"{t.side_name(side)} is taking its Hits."
        answer = t.ask(side, "How many Hits did your units take?", field, rule="Initiative", help=help, waiting=waiting)
        hits = int(answer["taken"])
    initiative.add_hits(t, side, hits)
