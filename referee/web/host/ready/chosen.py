"""The scenario that is being got ready, and the way in which it will be played."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from flask import abort, request, url_for

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Game, Scenario
from referee.importers.scenarios import starting_points
from referee.rules import game_named, named_forces
from referee.rules.aids import charts_to_copy
from referee.rules.light_game import LightGame
from referee.rules.named_forces import Wanted
from referee.web.host.builder import copy_of, own_scenario, scenario_store
from referee.web.site import site

LIGHT, TABLE, BLIND = "light", "table", "blind"
_WAYS = {
    LIGHT: ("One board, light", "The usual way: ground units stay on the board, and Combat asks their strength."),
    TABLE: ("One board", "The app keeps every unit."),
    BLIND: ("Double-blind", "Each side sees only what it has detected. The app needs the whole map."),
}


def is_ground(each: Wanted) -> bool:
    return bool(each.named.row["type"] == "ground")


def _copy_stem(start: str) -> str:
    return f"{start.replace('-', '')}copy"


def _copy_id(start: str) -> str:
    """The owner has one working copy of a shipped scenario, so that a second tab or Back makes no other."""
    deleted = {row.id for row in scenario_store().rows() if row.deleted}
    return next(id for n in count(1) if (id := f"{_copy_stem(start)}{n}") not in deleted)


@dataclass(frozen=True)
class Chosen:
    scenario: Scenario

    @classmethod
    def of(cls, id: str) -> "Chosen":
        if not (start := starting_points().get(id)):
            return cls(own_scenario(id))
        return cls(scenario_store().find(_copy_id(id)) or start)

    @property
    def game(self) -> Game:
        return game_named(self.scenario.game)

    @property
    def is_own(self) -> bool:
        return self.scenario.id not in starting_points()

    def to_change(self) -> Scenario:
        """A shipped scenario is changed as a copy, which is in the box once it is saved."""
        if self.is_own:
            return self.scenario
        return replace(copy_of(self.scenario.id), id=_copy_id(self.scenario.id))

    @cached_property
    def named(self) -> list[Wanted]:
        try:
            return named_forces.at_the_start(self.game, self.scenario, site().store.box(self.game.id))
        except Refusal as refusal:
            abort(409, f"This scenario cannot start. {refusal}")

    @property
    def start(self) -> str:
        """The shipped scenario that it is, or is the working copy of."""
        copied = (id for id in starting_points() if self.scenario.id.startswith(_copy_stem(id)))
        return next(copied, self.game.id) if self.is_own else self.scenario.id

    @cached_property
    def _entered(self) -> list[Values]:
        """The rows of the units with which a game would start now."""
        known = (each for each in self.named if each.quantity and each.is_known)
        return [*self.scenario.units, *({**each.named.row, "side": each.side} for each in known)]

    @property
    def has_ground_units(self) -> bool:
        return any(row["type"] == "ground" for row in self._entered)

    @cached_property
    def light_sides(self) -> set[str]:
        """Those that would play the light game at one board."""
        if not ((light := self.game.hook(LightGame)) and self.may_have_ground_war):
            return set()
        heavy = {row["side"] for row in self._entered if light.is_ended_by(row)}
        return {*(self.scenario.sides or self.game.sides)} - heavy

    @property
    def may_have_ground_war(self) -> bool:
        """Unless the rulebook names the forces, and no ground unit among them."""
        is_titles = any(chart.only_for == "ground" for chart in charts_to_copy(self.game).values())
        return is_titles and (self.has_ground_units or not self.named or any(map(is_ground, self.named)))

    @property
    def ways(self) -> dict[str, tuple[str, str]]:
        """The usual one first. A saved position keeps its own."""
        ways = (TABLE,) if self.scenario.position else (*([LIGHT] if self.light_sides else []), *self.game.modes)
        return {way: _WAYS[way] for way in ways}

    @property
    def way(self) -> str:
        return next((way for way in self.ways if way == request.args.get("way")), next(iter(self.ways)))

    @property
    def to_enter(self) -> list[Wanted]:
        """The named forces that this way of playing keeps in the app."""
        on_the_board = self.light_sides if self.way == LIGHT else set()
        return [each for each in self.named if not (each.side in on_the_board and is_ground(each))]

    def address(self, endpoint: str, **more: str) -> str:
        return url_for(endpoint, scenario=self.scenario.id, way=self.way, **more)  # type: ignore[arg-type]
