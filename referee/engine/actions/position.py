"""A game's present position, saved as a scenario and set up again. It holds every secret, so it takes consent."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.forms.fields import Values
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, phase
from referee.engine.state.questions import Deed
from referee.engine.state.world import Settings, World
from referee.engine.things import UMPIRE, Id, Thing, reference_fields

_WORD = re.compile(r"[\w-]{12,}")
_LABEL = re.compile(r"@@[0-9]+")


@dataclass(frozen=True, kw_only=True)
class SavedPosition(Thing):
    """The position as it was when saving it was agreed. With the umpire as its side, it is the umpire's alone."""

    kind = "saved-position"
    in_position = False

    things: str = ""
    """As JSON."""
    options: str = ""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return None if self.side else self.showing("name")


def _relabelled(things: Any, pattern: re.Pattern[str], labels: Mapping[str, str]) -> str:
    # On the text, since a title may keep ids anywhere in a field.
    return pattern.sub(lambda found: labels.get(found[0], found[0]), json.dumps(things))


def _dump(t: Table) -> str:
    kept = [thing for thing in t.things.by_id.values() if thing.in_position and thing.side != UMPIRE]
    labels: dict[str, str] = {thing.id: f"@@{n}" for n, thing in enumerate(kept)}
    things = []
    for thing in kept:
        values: dict[str, Any] = {"mode": thing.mode} if isinstance(thing, Settings) else thing.difference(None)
        for name in values.keys() & reference_fields(type(thing)):
            ids = values[name]
            values[name] = (
                [id for id in ids if id in labels] if isinstance(ids, tuple) else ids if ids in labels else ""
            )
        first: dict[str, Any] = {name: values[name] for name in ["side", "name"] if name in values}
        things.append({"id": thing.id, "kind": thing.kind, **first, **values})
    return _relabelled(things, _WORD, labels)


@action(
    "save-position",
    "Save this position as a scenario",
    group="Settings",
    undo="never",
    umpire=True,
    verb="Save",
    help="It holds both sides' secrets, so a side needs the other's consent. The umpire does not.",
)
def save_position(t: Table) -> None:
    title = f"{t.side_name(t.side)} wants to save this position as a scenario"
    if not agreed(
        t, title, "Both sides and the host could then read every secret in it.", "The position is not saved."
    ):
        return
    if any(deed.calls and deed.action != save_position.id for deed in t.all(Deed)):
        t.say(
            "The position is not saved: an action is half done. Answer its question, then save again.", style="notice"
        )
        return
    for earlier in t.all(SavedPosition, UMPIRE if t.side == UMPIRE else ""):
        t.remove(earlier)
    name = f"{t.settings.name[:120]}: turn {t.one(Turn).number}, {phase(t).title}"
    saved = SavedPosition(name=name, things=_dump(t), options=json.dumps(t.settings.options))
    t.add(replace(saved, side=UMPIRE) if t.side == UMPIRE else saved)
    readers = "the umpire" if t.side == UMPIRE else "every seat"
    t.announce(f"The position is saved with all its secrets, for {readers} to fetch under More.", style="notice")


def restore(t: Table, things: Sequence[Values]) -> None:
    """Set up a saved position under new ids. It keeps the way to play that it was saved in."""
    ids: dict[str, str] = {}
    for each in things:
        if each["kind"] == Settings.kind:
            t.change(t.settings, mode=each.get("mode", t.settings.mode))
        else:
            ids[each["id"]] = t.add(t.game.kinds[each["kind"]](side=each.get("side", ""), name=each.get("name", ""))).id
    for each in json.loads(_relabelled([each for each in things if each["id"] in ids], _LABEL, ids)):
        t.put(Id(each["id"]), t.game.kinds[each.pop("kind")].blank().changed(each))
    t.announce(f"Play goes on from a saved position: turn {t.one(Turn).number}, {phase(t).title}.", style="result")
