"""Which of a side's commanders a question, a pause or a deed concerns. It is all worked out from the side's view."""

from collections.abc import Iterable, Iterator

from referee.engine.state.commands import CHIEF, Team
from referee.engine.state.questions import Deed, Hold, Question
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing, is_commanded


def own_seats(view: View) -> set[str]:
    return Team(view, view.viewer).covered_by(view.seat)


def own_deeds(view: View, deeds: Iterable[Deed]) -> Iterator[Deed]:
    team = Team(view, view.viewer)
    seats = team.covered_by(view.seat)
    return (deed for deed in deeds if view.owns(deed) and team.heir(deed.by) in seats)


def holds_for(view: View, question: Question) -> list[Hold]:
    return [hold for hold in view.all(Hold, view.viewer) if question.id in hold.questions]


def began_with(world: World, side: str, thing: Thing) -> bool:
    """Whether a paused action of the acting commander's holds it."""
    team = Team(world, side)
    deeds = (world.find(Deed, hold.deed) for hold in world.all(Hold, side) if thing.id in hold.things)
    return any(deed and deed.side == side and team.heir(deed.by) in team.covered_by(world.seat) for deed in deeds)


def keepers(view: View, ids: Iterable[str]) -> set[str]:
    team = Team(view, view.viewer)
    things = filter(None, (view.find(Thing, id) for id in ids))
    return {team.keeper(each) for each in things if each.side == view.viewer and is_commanded(type(each))}


def _at_stake(view: View, hold: Hold) -> set[str]:
    """Those whose counters it names, or else those with counters in what it names, such as a combat."""
    named = filter(None, map(view.lookup, hold.things))
    return keepers(view, hold.things) or keepers(view, (id for thing in named for id in thing.held_with(view)))


def addressees(view: View, question: Question) -> set[str]:
    """Whoever began the action; else those whose counters it offers, or concerns. It may be nobody."""
    if question.by:
        return {Team(view, view.viewer).heir(question.by)}
    fields = question.fields
    offered = [*(id for each in fields if each.picks_things for id, _ in each.choices), *(Id(f.name) for f in fields)]
    return keepers(view, offered) or {seat for hold in holds_for(view, question) for seat in _at_stake(view, hold)}


def concerned(view: View, hold: Hold) -> set[str]:
    """Those who cannot be done while it lasts."""
    deed = view.find(Deed, hold.deed)
    began = {Team(view, view.viewer).heir(deed.by)} if deed and deed.by else set()
    asked = (addressees(view, each) or {CHIEF} for each in view.remaining(Question, hold.questions))
    return began.union(*asked) or _at_stake(view, hold) or {CHIEF}
