"""A sheet to print before the board is put away: all that this seat needs to set it up again."""

from collections import defaultdict

from referee.engine.play.declare import Panel, display
from referee.engine.play.turns import Turn, phase
from referee.engine.state.world import View
from referee.engine.things import Public, Thing
from referee.engine.words import natural, titled
from referee.rules.red_strike.battlefield.railways import Railway, room_by_rail
from referee.rules.red_strike.counters.units import Unit, own
from referee.rules.red_strike.politics.world_opinion import Tension, defcon
from referee.rules.strike.counters.units import where


def _tracks(view: View) -> Panel:
    turn = view.one(Turn)
    tension = view.one(Tension)
    tracks = {"Game turn": str(turn.number), "Phase": phase(view).title}
    tracks |= {"World Opinion": tension.opinion_text, "DEFCON": str(defcon(view))}
    tracks |= dict(reading for gauge in view.game.gauges for reading in gauge.read(view))
    tracks["First chemical attack"] = f"GT {tension.chemical_since}" if tension.chemical_since else ""
    tracks["Nuclear release"] = ", ".join(map(view.side_name, tension.released))
    for railway in (each for each in view.mine(Railway) if each.capacity is not None):
        tracks[f"{view.side_name(railway.side)} railroad"] = f"{float(room_by_rail(view, railway.side)):g} RE left"
    return Panel("Tracks", (), [(name, value) for name, value in tracks.items() if value])


def _unit_row(view: View, unit: Unit) -> tuple[str, str, str]:
    turned = ["moved"] if unit.moved_in == view.one(Turn).number else []
    return unit.place_text(view) or "not entered", unit.name, ", ".join((*unit.badges(view), *turned))


@display("packing-up", "Packing-up sheet", template="red_strike/packing.html", when=lambda view: bool(view.mine(Unit)))
def packing_up(view: View) -> list[Panel]:
    groups: defaultdict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for unit in sorted(own(view), key=lambda unit: (not where(view, unit), where(view, unit), natural(unit.name))):
        groups[f"{view.side_name(unit.side)}: {unit.group}"].append(_unit_row(view, unit))
    panels = [Panel(title, ("Where", "Counter", "State"), groups[title]) for title in sorted(groups, key=natural)]

    others: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for cls in view.game.kinds.values():
        for thing in view.all(cls) if cls.card is not Thing.card else ():
            card = thing.card(view)
            is_listed = isinstance(thing, Unit) and not thing.lost
            if card.group and not is_listed and (view.owns(thing) or isinstance(thing, Public)):
                others[card.group].append((card.title, card.detail))
    return [_tracks(view), *panels, *(Panel(titled(group), (), rows) for group, rows in sorted(others.items()))]
