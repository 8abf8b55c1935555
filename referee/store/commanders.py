"""Seats for commanders. A token's role is its side, then a slash and the commander's seat."""

from functools import partial

from referee.engine.actions import team as orders
from referee.engine.play.table import Table
from referee.engine.state.commands import CHIEF, Commander, commander, team
from referee.engine.state.world import View
from referee.engine.things import UMPIRE
from referee.store import seats
from referee.store.game_store import GameStore
from referee.store.open_game import OpenGame
from referee.store.seats import Seat


def role_of(each: Commander) -> str:
    """The chief has the side's own."""
    return each.side if each.seat == CHIEF else f"{each.side}/{each.seat}"


def has_left(open_game: OpenGame, seat: Seat) -> bool:
    """It does not wait for the game's lock: each request asks, and would then queue twice."""
    if seat.commander == CHIEF:
        return False
    found = commander(open_game.view(seat.side), seat.side, seat.commander)
    return not found or found.is_removed


def seat_name(truth: View, role: str) -> str:
    side, _, seat = role.partition("/")
    found = commander(truth, side, seat or CHIEF) if team(truth, side) else None
    return f"{truth.side_name(side)}: {found.name}" if found else truth.side_name(side)


def add(open_game: OpenGame, side: str, name: str) -> str:
    """Gives its role."""
    added: list[Commander] = []
    open_game.run(lambda t: added.append(orders.add(t, side, name)))
    return role_of(added[0])


def remove(open_game: OpenGame, role: str) -> None:
    side, _, seat = role.partition("/")
    open_game.run(partial(orders.remove, side=side, seat=seat))


def token_for(store: GameStore, game: str, side: str, name: str) -> str:
    """An API token for a new commander, or another for the one of that name."""
    open_game = store.open(game)
    with open_game.lock:
        members = team(open_game.view(UMPIRE), side)[1:]
        if known := next((each for each in members if each.name.casefold() == name.strip().casefold()), None):
            role = role_of(known)
            open_game.announce(f"The host has made another token for {seat_name(open_game.view(UMPIRE), role)}.")
        else:
            role = add(open_game, side, name)
    with store.database.writing() as session:
        return seats.issue(session, game, role, "api")


def carry_over(old: OpenGame, new: OpenGame) -> None:
    """The phones stay seated when a game goes back to an earlier turn, so the commanders are as they are now."""

    def copy(t: Table) -> None:
        for each in old.view(UMPIRE).all(Commander):
            t.put(each.id, each.changed({"done_in": ""}))

    new.run(copy)
