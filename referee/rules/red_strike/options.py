"""The switch between the Standard and the Advanced Game."""

from referee.engine.declare import Option
from referee.engine.fields import flag
from referee.engine.world import World

ADVANCED = Option(flag("advanced", "The Advanced Game", help="Sections 21 to 29."), "Rules")


def advanced(world: World) -> bool:
    return bool(world.option("advanced"))
