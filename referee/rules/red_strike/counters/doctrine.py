"""The switch for doctrine, which touches several stages of a combat [30.2]."""

from referee.engine.forms.fields import flag
from referee.engine.state.world import World
from referee.engine.steps import Option

DOCTRINE = Option(flag("doctrine", "Doctrine [30.2]", help="Each side fights by its own doctrine."), "Optional rules")


def doctrine(world: World, side: str, of: str) -> bool:
    """Whether `side` is bound by the doctrine `of` that side [30.2]."""
    return side == of and bool(world.option("doctrine"))
