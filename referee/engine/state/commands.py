"""Commanders: who on a side has which counters, and the side's view as one of them has it.

Teammates share one view of the game, so a command keeps no secret from them. The enemy is told nothing of it.
"""

from collections.abc import Container, Iterable
from copy import copy
from dataclasses import dataclass, field
from functools import partial

from referee.engine.state.world import View, World
from referee.engine.things import Card, Thing, is_commanded
from referee.engine.words import natural

CHIEF = "chief"
"""The seat of the side itself. It has whatever nobody else commands."""


@dataclass(frozen=True, kw_only=True)
class Commander(Thing):
    kind = "commander"
    in_position = False
    grouped_by = ("command", "is_removed")

    seat: str = CHIEF
    command: dict[str, str] = field(default_factory=dict)
    """What its counters answer to, as in `Thing.answers_to`, each with its name."""
    done_in: str = ""
    """The last phase with which it was done."""
    stand_in: str = ""
    """The seat of the teammate who has taken over for it."""
    is_removed: bool = False

    def card(self, view: View) -> Card:
        return Card(self.name)


def _in_order(commanders: Iterable[Commander]) -> tuple[Commander, ...]:
    found = [each for each in commanders if not each.is_removed]
    return tuple(sorted(found, key=lambda each: (each.seat != CHIEF, natural(each.seat)))) if len(found) > 1 else ()


def team(world: World, side: str) -> tuple[Commander, ...]:
    """The chief first. Nobody, for a side that is one seat."""
    return world.select(Commander, side).summed(_in_order)


def commander(world: World, side: str, seat: str) -> Commander | None:
    return next((each for each in world.all(Commander) if (each.side, each.seat) == (side, seat)), None)


class Team:
    """One side's commanders, as they stand."""

    def __init__(self, world: World, side: str) -> None:
        self._world = world
        self.members = {each.seat: each for each in team(world, side)}

    def heir(self, seat: str) -> str:
        """What was a removed commander's, or the whole side's, is the chief's."""
        return seat if seat in self.members else CHIEF

    def keeper(self, thing: Thing, earlier: World | None = None) -> str:
        """The narrowest command wins: a base's before the whole air force's. What has left is of an `earlier` world."""
        for post in thing.answers_to(earlier or self._world):
            for each in self.members.values():
                if post in each.command:
                    return each.seat
        return CHIEF

    def covered_by(self, seat: str) -> set[str]:
        """That seat and those for which it stands in. With none, every seat."""
        if not (seat and self.members):
            return {CHIEF, *self.members}
        seats = {seat}
        while more := {each.seat for each in self.members.values() if each.stand_in in seats} - seats:
            seats |= more
        return seats

    def lent_to(self, seat: str) -> set[str]:
        """Whose counters it may use. Until it has a command, a commander helps with the chief's."""
        seats = self.covered_by(seat)
        return seats if seat not in self.members or self.members[seat].command else seats | {CHIEF}

    def names(self, seats: Container[str]) -> list[str]:
        return [each.name for each in self.members.values() if each.seat in seats]


def in_hand(world: World, thing: Thing) -> bool:
    """Whether a thing of the acting side is the acting seat's. A rule of one at a time goes by this."""
    if not world.seat:
        return True
    side = Team(world, thing.side)
    return side.keeper(thing) in side.lent_to(world.seat)


class Teammates(Container[str]):
    """The ids of the counters that a seat's lists leave to its teammates."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._keepers = view.things.kept_commands(view.viewer)
        self._team = Team(view, view.viewer)
        self._own = self._team.lent_to(view.seat)

    def __contains__(self, id: object) -> bool:
        thing = self._view.find(Thing, id)
        return bool(thing and thing.side == self._view.viewer and is_commanded(type(thing)) and not self.is_own(thing))

    def is_own(self, thing: Thing) -> bool:
        keepers = self._keepers
        if thing.id not in keepers:
            keepers[thing.id] = self._team.keeper(thing)
        return keepers[thing.id] in self._own

    def why_not(self, thing: Thing) -> str:
        return f"{thing.name} is {self.whose(thing)}'s to command."

    def whose(self, thing: Thing) -> str:
        return self._team.members[self._team.keeper(thing)].name


def as_seat(view: View, seat: str, *, borrows: bool = False) -> View:
    """A side's view for one of its seats, good until anything changes. One that `borrows` lists its teammates' too."""
    if not (seat and any(each.side == view.viewer for each in view.all(Commander))):
        return view
    seated = copy(view)
    seated.memo = {}
    seated.seat = seat
    seated.whole_side = view
    seated.narrowing = None if borrows or not team(view, view.viewer) else lambda own: Teammates(own).is_own
    return seated


def seated(view: View, seat: str, *, borrows: bool = False) -> View:
    """Like `as_seat`, and shared by all who ask between two records."""
    return view.once((seated, seat, borrows), partial(as_seat, view, seat, borrows=borrows))


def widened(view: View) -> View:
    """The same seat's view, with all the side's counters in its lists."""
    if not view.narrowing:
        return view
    wide = copy(view)
    wide.narrowing = None
    return wide
