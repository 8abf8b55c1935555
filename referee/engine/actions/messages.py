"""Messages to a teammate, a side, the umpire or everyone."""

from dataclasses import replace

from referee.engine.actions.umpire import Umpire, addressed, is_umpire
from referee.engine.forms.fields import Fields, Values, choice, hex_field, lines
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.commands import CHIEF, Commander, commander, team
from referee.engine.state.world import View
from referee.engine.steps import TEAM
from referee.engine.things import UMPIRE

EVERYONE = "all"


def _address(each: Commander) -> str:
    return f"{each.side}/{each.seat}"


def _addressees(view: View) -> dict[str, str]:
    """The narrowest first, so that a slip of the thumb tells the enemy nothing."""
    if is_umpire(view):
        named = {_address(e): f"{e.name}, {view.side_name(e.side)}" for side in view.sides for e in team(view, side)}
        people = {side: name for side, name in view.settings.sides.items() if side != view.settings.computer}
        return {**people, **named, EVERYONE: "Everyone"}
    members = team(view, view.viewer)
    return {
        **({view.viewer: f"All of {view.side_name(view.viewer)}"} if members else {}),
        **{_address(each): each.name for each in members if each.seat != view.seat},
        **({UMPIRE: "The umpire"} if view.one(Umpire).seated else {}),
        **({} if view.settings.computer else {EVERYONE: "Everyone\nThe other side too"}),
    }


def has_a_reader(view: View) -> bool:
    return not view.settings.solo and (not view.settings.computer or bool(_addressees(view)))


def _message_form(view: View, chosen: Values) -> Fields:
    to = choice("to", "To", _addressees(view))
    own_side = view.viewer if to.takes(view.viewer) else None
    return [replace(to, suggested=own_side), lines("message", "Message"), hex_field(label="About hex", optional=True)]


@action(
    "message",
    "Send a message",
    group=TEAM,
    form=_message_form,
    when=has_a_reader,
    now=is_umpire,
    undo="never",
    umpire=True,
    verb="Send",
)
def message(t: Table, to: str, message: str, hex: str = "") -> None:
    viewer, _, seat = to.partition("/")
    sender = commander(t, t.side, t.seat) if team(t, t.side) else None
    name = t.side_name(t.side)
    if sender:
        name = sender.name if viewer == t.side else f"{sender.name} of {name}"
    if seat:
        reader = commander(t, viewer, seat)
        how = f", to {reader.name if reader else seat} alone"
    else:
        how = {EVERYONE: "", t.side: f", to {t.side_name(t.side)}"}.get(to, ", in private")
    audience = t.everyone if to == EVERYONE else addressed(viewer, t.side)
    is_personal = seat or (to == UMPIRE and sender)
    seats = tuple(filter(None, (seat, "" if t.side == UMPIRE else t.seat or CHIEF))) if is_personal else ()
    t.tell(audience, f"{name}{how}{f', about {hex}' if hex else ''}: {message}", style="message")
    t.lines[-1] = replace(t.lines[-1], seats=seats, hex=hex)
