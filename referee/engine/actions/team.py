"""A side's commanders: adding and removing them, giving out commands, and taking over for one who has stepped out."""

from collections.abc import Sequence
from dataclasses import replace

from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field, Fields, Values, choice, choices, current, text
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.addressing import own_seats
from referee.engine.play.declare import action
from referee.engine.play.passing import end_pass
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, moment
from referee.engine.state.commands import CHIEF, Commander, Team, commander, team
from referee.engine.state.world import View, World
from referee.engine.steps import TEAM
from referee.engine.things import Id, Thing, is_commanded
from referee.engine.words import listed, natural

MAX_TEAM = 12
MAX_NAME = 24
NAME = text("name", "Name")
_TOLD = 6
"""How many of a command's parts are named in the log."""


def _read_name(world: World, side: str, given: str, seat: str = "") -> str:
    try:
        name = str(NAME.read(given))
    except Refusal as refusal:
        raise Refusal(f"The commander's name: {refusal}") from None
    if len(name) > MAX_NAME:
        raise Refusal(f"A commander's name has up to {MAX_NAME} characters.")
    others = [each.name for each in team(world, side) if each.seat != seat] or ([] if seat else [CHIEF])
    if name.casefold() in map(str.casefold, others):
        raise Refusal(f"{world.side_name(side)} has a commander called {quoted(name)} already.")
    return name


def add(t: Table, side: str, name: str) -> Commander:
    """The host's doing. It opens the side's secrets to one more person, so everyone is told."""
    if side not in t.sides:
        raise Refusal(f"There is no side {quoted(side)}. The sides are {listed(t.sides)}.")
    if t.settings.solo:
        raise Refusal("A solo game has no commanders: one screen plays both sides.")
    if side == t.settings.computer:
        raise Refusal(f"The computer plays {t.side_name(side)}.")
    if len(team(t, side)) >= MAX_TEAM:
        raise Refusal(f"A side has up to {MAX_TEAM} commanders.")
    name = _read_name(t, side, name)
    if not commander(t, side, CHIEF):
        t.add(Commander(side=side, name="Chief"))
    seat = str(len(t.all(Commander, side)))
    t.announce(f"{t.side_name(side)} has a new commander: {name}.", style="notice")
    return t.add(Commander(side=side, name=name, seat=seat))


def remove(t: Table, side: str, seat: str) -> None:
    """It stays on record, so that its seat is never another's."""
    if seat == CHIEF or seat not in (members := Team(t, side).members):
        raise Refusal("That commander has left already.")
    t.change(members[seat], is_removed=True, command={}, stand_in="")
    for each in (each for each in members.values() if each.stand_in == seat):
        t.change(each, stand_in="")
    end_pass(t, side, seat)
    t.announce(f"{members[seat].name} no longer commands for {t.side_name(side)}.", style="notice")
    t.tell(side, f"{members[seat].name}'s units and questions pass to {members[CHIEF].name}.", style="notice")


def _has_team(view: View) -> bool:
    return bool(team(view, view.viewer))


def _who(members: Sequence[Commander], default: str | None = None) -> Field:
    names = {each.seat: each.name for each in members}
    return choice("who", "Commander", names, default=default or (members[0].seat if len(members) == 1 else None))


def _name_of(t: Table) -> str:
    acting = commander(t, t.side, t.seat)
    return acting.name if acting else t.side_name(t.side)


def _counters(view: View) -> list[Thing]:
    kinds = (cls for cls in view.game.kinds.values() if is_commanded(cls))
    return [thing for cls in kinds for thing in view.all(cls, view.viewer)]


def _command_form(view: View, chosen: Values) -> Fields:
    members = Team(view, view.viewer).members
    first = view.seat if view.seat not in ("", CHIEF) else list(members)[1]
    who = replace(_who(list(members.values()), first), refresh=True)
    picked = members[current(who, chosen)]
    holders = {post: each.name for each in members.values() if each is not picked for post in each.command}
    counters = _counters(view)
    posts = {post for thing in counters for post in thing.answers_to(view) if not view.lookup(post)}
    posts |= {post for post, name in picked.command.items() if post == name}
    labels = {
        post: f"{post}\nNow {holders[post]}'s" if post in holders else post for post in sorted(posts, key=natural)
    }
    single = [thing for thing in counters if thing.id in thing.answers_to(view)]
    return [
        who,
        replace(NAME, default=picked.name),
        choices(
            "groups", "Arms, nations and formations", labels, optional=True, default=tuple(posts & {*picked.command})
        ),
        pick_many(
            "units",
            "Bases, task forces and single units",
            single,
            high=9999,
            optional=True,
            default=[thing.id for thing in single if thing.id in picked.command],
        ),
    ]


@action(
    "give-command",
    "Give out a command",
    group=TEAM,
    form=_command_form,
    when=_has_team,
    undo="never",
    verb="Save",
    help="A base takes its aircraft with it, and a formation those below it. The narrowest command has a unit, and "
    "the chief has the rest.",
)
def give_command(t: Table, who: str, name: str, groups: Sequence[str], units: Sequence[Id]) -> None:
    members = Team(t, t.side).members
    command = {post: post for post in groups} | {thing.id: thing.name for thing in t.remaining(Thing, units)}
    for other in (each for each in members.values() if each.seat != who and command.keys() & each.command.keys()):
        t.change(other, command={post: title for post, title in other.command.items() if post not in command})
    given = t.change(members[who], name=_read_name(t, t.side, name, who), command=command)
    if given.name != members[who].name:
        # The laptop's page of seats shows it to all.
        t.announce(f"{members[who].name} of {t.side_name(t.side)} is now called {given.name}.", style="aside")
    t.tell(t.side, f"{_name_of(t)} gives {given.name} {summary(given)}.", style="notice")


def summary(each: Commander) -> str:
    parts = sorted(each.command.values(), key=natural)
    parts[_TOLD:] = [f"{len(parts) - _TOLD} more"] if parts[_TOLD:] else []
    return listed([*parts, "all that nobody else commands"] if each.seat == CHIEF else parts) or "no command"


def _others(view: View) -> list[Commander]:
    return [each for each in team(view, view.viewer) if each.seat not in own_seats(view)]


@action(
    "take-over",
    "Take over for a teammate",
    group=TEAM,
    form=lambda view, chosen: [_who(_others(view))],
    when=lambda view: bool(_others(view)),
    undo="never",
    verb="Take over",
    help="Their units, questions and Done are yours too, until they next act or you hand back. Your side is told.",
)
def take_over(t: Table, who: str) -> None:
    away = t.change(Team(t, t.side).members[who], stand_in=t.seat)
    t.tell(t.side, f"{_name_of(t)} takes over for {away.name}.", style="notice")


def _covered(view: View) -> list[Commander]:
    return [each for each in team(view, view.viewer) if view.seat and each.stand_in == view.seat]


@action(
    "hand-back",
    "Hand a command back",
    group=TEAM,
    form=lambda view, chosen: [_who(_covered(view))],
    when=lambda view: bool(_covered(view)),
    undo="never",
    verb="Hand back",
)
def hand_back(t: Table, who: str) -> None:
    back = t.change(Team(t, t.side).members[who], stand_in="")
    t.tell(t.side, f"{_name_of(t)} hands {back.name}'s command back.", style="notice")


def note_return(t: Table, side: str, seat: str) -> None:
    """Whoever acts is back at the table."""
    if (back := commander(t, side, seat)) and back.stand_in:
        t.change(back, stand_in="")
        t.tell(side, f"{back.name} is back.", style="notice")


def _removable(view: View) -> tuple[Commander, ...]:
    return team(view, view.viewer)[1:] if CHIEF in own_seats(view) else ()


@action(
    "remove-commander",
    "Remove a commander",
    group=TEAM,
    form=lambda view, chosen: [_who([each for each in _removable(view) if each.seat != view.seat])],
    when=lambda view: bool(_removable(view)),
    undo="never",
    verb="Remove",
    help="Their phone is signed out, and their units and questions pass to the chief. Everyone is told.",
)
def remove_commander(t: Table, who: str) -> None:
    remove(t, t.side, who)


def _has_said_done(view: View) -> bool:
    own = commander(view, view.viewer, view.seat)
    turn = view.one(Turn)
    is_waiting = _has_team(view) and view.viewer not in turn.ready and not turn.over
    return bool(own and is_waiting and own.done_in == moment(view))


@action("not-done", "I am not done after all", group=TEAM, when=_has_said_done, undo="never", verb="Go on")
def not_done(t: Table) -> None:
    t.change(Team(t, t.side).members[t.seat], done_in="")
    end_pass(t, t.side, t.seat)
    t.tell(t.side, f"{_name_of(t)} is not done after all.", style="phase")
