"""The switch between the Standard and the Advanced Game."""

from referee.engine.forms.fields import flag
from referee.engine.state.world import World
from referee.engine.steps import Option

ADVANCED = Option(flag("advanced", "The Advanced Game", help="Sections 21 to 29."), "Rules")


def advanced(world: World) -> bool:
    return bool(world.option("advanced"))
