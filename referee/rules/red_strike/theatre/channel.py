"""What the painted map can say against the WP's claim to the Channel [20.4.3]."""

from referee.engine.forms.fields import Values
from referee.engine.hexes import is_lettered, neighbours
from referee.engine.map import terrain
from referee.engine.state.world import World
from referee.engine.timetable import Prerequisite
from referee.engine.words import slug
from referee.rules.red_strike.battlefield import control
from referee.rules.red_strike.theatre.supply_lines import Lines
from referee.rules.strike.practice_score import Goals


def _may_be_on_the_coast(world: World, hex: str) -> bool:
    """A hex that is not painted may be water, and water with no sea zone may be the Channel."""
    if (own := terrain.features(world, hex)) is None:
        return True
    water = {"sea", "coast"} if "coast" in own else {"sea"}
    for each in (hex, *neighbours(hex, world.grid(hex))):
        found = terrain.features(world, each)
        is_water = terrain.on_map(world, each) is not False if found is None else bool(water & found)
        zone = terrain.zone(world, each)
        if is_water and (not zone or "channel" in slug(zone)):
            return True
    return False


def is_on_the_coast(world: World, hex: str) -> bool:
    """Only where the map says so."""
    sea = (each for each in neighbours(hex, world.grid(hex)) if "sea" in (terrain.features(world, each) or ()))
    return any("channel" in slug(terrain.zone(world, each)) for each in sea)


def _is_not_reached(world: World, side: str, values: Values) -> str:
    if values.get("what") != "channel":
        return ""
    if world.one(Goals).id:
        return "This scenario is decided by its score, and not at the Channel."
    named = values.get("hex")
    if named and not _may_be_on_the_coast(world, named):
        return f"{named} is not on the Channel coast."
    if not control.is_known(world) or (named and is_lettered(named)):
        return ""
    front = control.Front(world, side)
    held = [hex for hex, holder in front.holders().items() if holder == side]
    if not (coast := [hex for hex in held if named in ("", None, hex) and _may_be_on_the_coast(world, hex)]):
        return f"WP holds no hex on the Channel coast{f' at {named}' if named else ''}."
    homes = [hex for hex in held if front.at_start(hex) == side]
    if homes and Lines(world, side, side, hopeful=True).overland_from(homes).isdisjoint(coast):
        return "No supply line runs overland from the Channel coast to a WP country."
    return ""


REACHED = Prerequisite(_is_not_reached, "20.4.3")
