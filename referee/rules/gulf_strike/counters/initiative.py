"""The Initiative, and the Hits that lose it [Initiative]."""

from dataclasses import dataclass

from referee.engine.forms.fields import Fields, Values, choice, number
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge, Scale
from referee.engine.things import Thing
from referee.engine.words import count
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.units import Unit

INITIATIVE_HITS = 15


@dataclass(frozen=True, kw_only=True)
class Tally(Thing):
    """The Accumulated Hits marker. In a blind game it would betray Hits on aircraft that the enemy has not seen."""

    kind = "initiative-tally"

    hits: int = 0

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side or not world.blind else None


def count_hits(t: Table, unit: Unit, hits: int) -> None:
    if nations.is_neutral(t, unit):
        return  # A side only handles it [Scenario 2].
    if unit.side == t.one(Turn).initiative and (unit.is_air or unit.is_ground):
        add_hits(t, unit.side, hits)


def add_hits(t: Table, side: str, hits: int) -> None:
    t.change(t.one(Tally, side), hits=t.one(Tally, side).hits + hits)


@step("initiative", rules=["Initiative"])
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
    reading = view.side_name(holder)
    if hits:
        reading += f", {hits} of {INITIATIVE_HITS} Hits"
    return [("Initiative", reading)]


def _scale(view: View) -> list[Scale]:
    holder = view.one(Turn).initiative
    if view.blind:
        return [Scale("Initiative", (), 0, view.side_name(holder))]  # Its Hits are a secret.
    boxes = [(str(n), holder) for n in range(INITIATIVE_HITS + 1)]
    at = min(view.one(Tally, holder).hits, INITIATIVE_HITS)
    return [Scale("Hits against the initiative of", boxes, at, view.side_name(holder))]


READINGS = Gauge(_readings, _scale)
