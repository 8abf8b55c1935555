"""The sequence of play. Entering and leaving a phase runs the upkeep in the title's order of play."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, flag, text
from referee.engine.play.declare import Test, action, step
from referee.engine.play.table import Table
from referee.engine.state.commands import Commander, Team, team
from referee.engine.state.questions import Deed, Pause, Question
from referee.engine.state.world import View, World
from referee.engine.steps import Option, Phase, begins, ends
from referee.engine.things import UMPIRE, Public
from referee.engine.words import listed

SEQUENCE = Option(flag("track_sequence", "The sequence of play", default=True), "Kept by the app, not on cardboard")


@dataclass(frozen=True, kw_only=True)
class Turn(Public):
    kind = "turn"

    number: int = field(default=1, metadata={"label": "Game turn", "range": (1, 999)})
    phase: str = ""
    initiative: str = ""
    ready: tuple[str, ...] = ()
    leaving: str = ""
    """The phase whose closing upkeep has begun. It may be waiting on a question, and must not run twice."""
    over: bool = field(default=False, metadata={"label": "The game is over, and the debrief open"})
    fog_stays: bool = field(default=False, metadata={"fixed": True})
    """The game is over, but a side has yet to let the debrief open."""
    result: str = ""

    @property
    def lifts_the_fog(self) -> bool:
        return self.over and not self.fog_stays


def both(world: World) -> Sequence[str]:
    return world.sides


def nobody(world: World) -> Sequence[str]:
    return ()


def initiative(world: World) -> Sequence[str]:
    return (world.one(Turn).initiative,)


def reaction(world: World) -> Sequence[str]:
    return (world.enemy(world.one(Turn).initiative),)


def phase(world: World) -> Phase:
    current = world.one(Turn).phase
    return next((each for each in world.game.phases if each.id == current), world.game.phases[0])


def in_phase(world: World, *tags: str) -> bool:
    """Whether the phase has one of these ids or tags. Always so while the sequence is kept on cardboard."""
    now = phase(world)
    return not world.option("track_sequence") or any(tag == now.id or tag in now.tags for tag in tags)


def is_active(world: World, side: str) -> bool:
    return not world.option("track_sequence") or side in phase(world).active(world)


def not_done(world: World, side: str) -> list[Commander]:
    return [each for each in team(world, side) if each.done_in != moment(world)]


def teammates_not_done(world: World, side: str) -> list[Commander]:
    """Those for whom the acting seat's Done does not speak."""
    own = Team(world, side).covered_by(world.seat)
    return [each for each in not_done(world, side) if each.seat not in own]


def is_awaited(world: World, side: str) -> bool:
    """Whether the phase waits for this side's Done, and of its commanders for this one's. A solo player's ends any."""
    if world.settings.solo:
        return True
    if side not in phase(world).active(world) or side in world.one(Turn).ready:
        return False
    others = teammates_not_done(world, side) if world.seat else []
    return not others or others != not_done(world, side)


def during(*tags: str, active: bool | None = None) -> Test:
    """For an action's `now`: in these phases, and only for the active side (True) or the other (False) if given."""

    def test(view: View) -> bool:
        free = active is None or not view.option("track_sequence")
        return in_phase(view, *tags) and (free or is_active(view, view.viewer) == active)

    return test


def moment(world: World) -> str:
    return f"{world.one(Turn).number}/{phase(world).id}"


def _next_form(view: View, chosen: Values) -> Fields:
    # Two taps on two phones must not skip a phase between them.
    return [text("ending", "Phase", default=moment(view), hidden=True)]


@action(
    "next-phase",
    "Done with this phase",
    group="Sequence of play",
    form=_next_form,
    umpire=True,
    when=lambda view: not view.one(Turn).over,
)
def next_phase(t: Table, ending: str) -> None:
    turn = t.one(Turn)
    now = phase(t)
    if ending != moment(t):
        raise Refusal(f"That phase has ended already. It is now: {now.title}.")
    awaited = [side for side in now.active(t) if side not in turn.ready]
    if t.side in awaited and _leaves_teammates(t):
        return
    check_the_side(t)
    if t.side != UMPIRE and not t.settings.solo:
        others = listed(t.side_name(side) for side in awaited if side != t.side)
        unfinished = f"{others} has not finished this phase."
        if t.blind and others and t.side not in awaited:
            # Each new phase brings detection rolls, so one side could scout by ending them alone.
            raise Refusal(unfinished, now.rule)
        t.require(t.side in awaited, unfinished, now.rule, public=True)
        if t.side in awaited and others:
            t.change(turn, ready=(*turn.ready, t.side))
            t.announce(f"{t.side_name(t.side)} is done, and waits for {others}.", style="phase")
            return
    t.then(leave_phase, phase_id=now.id)


def check_the_side(t: Table) -> None:
    """The last commander to be done is warned of what any of them has forgotten."""
    seat, t.seat = t.seat, ""
    phase(t).check(t)
    t.seat = seat


def _leaves_teammates(t: Table) -> bool:
    """Marks the acting commander as done. Only the side hears of it, until the last of them is."""
    others = teammates_not_done(t, t.side)
    names = listed(each.name for each in others)
    if not is_awaited(t, t.side):
        raise Refusal(f"You are done already. {t.side_name(t.side)} waits for {names}.")
    done = [t.change(each, done_in=moment(t)) for each in not_done(t, t.side) if each not in others]
    if others:
        t.tell(t.side, f"Done: {listed(each.name for each in done)}. Still to finish: {names}.", style="phase")
    return bool(others)


def _await_other_deeds(t: Table) -> None:
    """No phase ends under an open question. Done is refused to whoever knows of one; anyone else's waits here."""
    others = (each for each in t.all(Question) if each.purpose != "aside" and each.deed != t.supplies.deed)
    if any(not outlasts_the_phase(t, each) for each in others):
        raise Pause()


def outlasts_the_phase(world: World, question: Question) -> bool:
    """A private question stays open into its side's next phase of the turn, since a pause would show that it exists."""
    phases = world.game.phases
    later = phases[phases.index(phase(world)) + 1 :]
    is_private = bool(world.get(Deed, question.deed).parent)
    return is_private and any(question.side in each.active(world) for each in later)


@step("leave-phase")
def leave_phase(t: Table, phase_id: str) -> None:
    now = phase(t)
    if now.id != phase_id or t.one(Turn).over or t.one(Turn).leaving == phase_id:
        return
    _await_other_deeds(t)
    t.change(t.one(Turn), leaving=phase_id)
    for tag in (now.id, *now.tags):
        t.trigger(ends(tag))
    t.then(enter_phase, after=now.id)


@step("enter-phase")
def enter_phase(t: Table, after: str = "") -> None:
    """Enter the phase that follows `after`, or the first of the game."""
    turn = t.change(t.one(Turn), leaving="")
    ids = [each.id for each in t.game.phases]
    if turn.over or turn.phase != after:
        return
    _await_other_deeds(t)
    index = (ids.index(after) + 1) % len(ids) if after else 0
    is_new_turn = after and index == 0
    turn = t.change(turn, number=turn.number + 1 if is_new_turn else turn.number, phase=ids[index], ready=())
    now = phase(t)
    tracked = t.option("track_sequence")
    if index == 0:
        t.announce(f"Game turn {turn.number} begins.", style="result")
    if tracked and now.active(t):
        t.announce(f"{now.title}: {listed(map(t.side_name, now.active(t)))}.", now.rule, "phase")
    for tag in (now.id, *now.tags):
        t.trigger(begins(tag))
    # On cardboard the app rests in the first phase that needs players, and one tap runs a whole turn's upkeep.
    if not now.active(t) or (not tracked and any(each.active(t) for each in t.game.phases[:index])):
        t.then(leave_phase, phase_id=now.id)
