"""What is still in the air, for whoever is asked to accept an end of the game."""

from collections.abc import Iterator

from referee.engine.actions.ending import Unfinished
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.units import in_play
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.naval.activations import Chase


def _under_way(known: World) -> Iterator[str]:
    yield from (f"{flight.owned_name(known)} in the air" for flight in missions.in_flight(known))
    if any(battle.stage != "over" for battle in known.all(Battle)):
        yield "a ground combat"
    if known.all(Chase):
        yield "a naval interception"
    yield from (f"{unit.name} at sea" for unit in in_play(known) if unit.landing)


UNDER_WAY = Unfinished(_under_way)
