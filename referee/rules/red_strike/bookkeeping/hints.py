"""Hints on the war at sea."""

from referee.engine.play.declare import always
from referee.engine.play.turns import Turn, during, moment
from referee.engine.running.hints import DONE, Hint, has_done
from referee.engine.state.questions import Deed
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.rules.red_strike.air import strike_plans, strikes
from referee.rules.red_strike.counters.units import enemies, ships, stack
from referee.rules.red_strike.flights import missions, searches
from referee.rules.red_strike.naval import naval_combat
from referee.rules.strike.blind import walk
from referee.rules.strike.counters.units import LastKnown, where

_in_own_segment = during("movement", active=True)
_ATTACKS = (naval_combat.naval_attack, strikes.strike, strike_plans.fly_strike)
_BY_MAP = "This is easier on the map, with nothing to type: tap the unit or its base there."
_ODDS = "Scroll down for the chance of each number of hits."
_REPLY = "A ship or submarine that you attack may fire back. Scroll down for your odds."


def _has_contact(view: View) -> bool:
    return any(unit.is_naval and where(view, unit) for unit in enemies(view))


def _is_patrolling(view: View) -> bool:
    flights = missions.own_missions(view, view.viewer)
    return any(unit.type == "mpa" for flight in flights for unit in stack(view, flight))


def _may_search(view: View) -> bool:
    is_new = view.blind and not has_done(view, searches.fly_search, missions.launch)
    return is_new and _in_own_segment(view) and bool(searches.able(view))


def _search(view: View) -> str:
    return f"Under Map, tap a sea hex, then {searches.able(view)[0].name}. It flies there, and searches as it goes."


def _may_sail(view: View) -> bool:
    is_new = view.blind and view.one(Turn).number == 1 and not any(ship.sailed for ship in ships(view))
    return is_new and _in_own_segment(view) and bool(ships(view)) and not missions.is_busy(view)


def _has_done_now(view: View, *actions: Action[...]) -> bool:
    """In this segment."""
    ids = {action.id for action in actions}
    return any(deed.action in ids and deed.moment == moment(view) for deed in view.mine(Deed))


def _may_search_again(view: View) -> bool:
    is_fresh = view.blind and view.one(Turn).number == 1 and not _has_done_now(view, searches.fly_search, *_ATTACKS)
    return is_fresh and _in_own_segment(view) and bool(searches.able(view))


def _has_found_nothing(view: View) -> bool:
    """In the segment of its first move."""
    moves = (deed for deed in view.mine(Deed) if deed.action in (walk.move_path.id, searches.fly_search.id))
    return view.blind and {deed.moment for deed in moves} == {moment(view)} and not _has_contact(view)


HINTS = (
    Hint(
        "contact",
        "A contact! Tap it on the map to see who can attack, and the odds. A ship must be next to a submarine.",
        lambda view: _in_own_segment(view) and _has_contact(view) and not _has_done_now(view, *_ATTACKS),
    ),
    Hint(
        "rolled-for-you",
        "Detection is rolled for you as units move, and you hear only of a find. Empty water may not be empty.",
        _has_found_nothing,
    ),
    Hint(
        DONE.id,
        "Tap Done when you have finished. Your aircraft flies home, the computer moves, and you can search again.",
        _is_patrolling,
    ),
    Hint("search", _search, _may_search),
    Hint("sail", "Ships search too, and each moves once a turn. Tap one, Move along a path, and a hex.", _may_sail),
    Hint("search-again", "Your aircraft is home, and can search again before you tap Done.", _may_search_again),
    Hint(
        "lost-track",
        "A dashed counter marked “lost” is where a contact was last known. Search near it to find it again.",
        lambda view: bool(view.mine(LastKnown)),
    ),
    Hint("by-map", _BY_MAP, always, on=missions.launch),
    Hint("reply", _REPLY, always, on=naval_combat.naval_attack),
    *(Hint("odds", _ODDS, always, on=attack) for attack in (strikes.strike, strike_plans.fly_strike)),
)
