"""Working out what each viewer must be told after things have changed."""

import json
from collections.abc import Iterable, Iterator, Mapping

from referee.engine.dice import derive_id
from referee.engine.state.facts import Drew, Fact, Told
from referee.engine.state.fold import State
from referee.engine.state.world import Settings
from referee.engine.things import NONE, Id, Thing, reference_fields
from referee.engine.words import natural


def tell_differences(state: State, secret: bytes, changed: Iterable[Id]) -> list[Fact]:
    """The facts that bring every view up to date with the truth."""
    truth = state.truth
    affected = dict.fromkeys(changed)
    if any(isinstance(truth.lookup(id), Settings) for id in affected):
        affected.update(dict.fromkeys(map(Id, truth.things.by_id)))
    for id in list(affected):
        affected.update(truth.things.referrers.get(id, {}))
    return [fact for viewer in truth.everyone for fact in _tell(state, secret, viewer, list(affected))]


def _tell(state: State, secret: bytes, viewer: str, affected: list[Id]) -> Iterator[Fact]:
    truth = state.truth
    view = state.view(viewer)
    old = state.aliases[viewer]

    def disclosed(id: Id) -> Thing | None:
        thing = truth.lookup(id)
        return thing.disclose(viewer, truth) if thing else None

    shown = {id: disclosed(id) for id in affected}
    if not any(shown.values()) and old.keys().isdisjoint(shown):
        return
    # A reference appears or vanishes with the thing it points to.
    for id in [id for id, thing in shown.items() if (thing is not None) != (id in old)]:
        shown.update({r: disclosed(r) for r in truth.things.referrers.get(id, ()) if r not in shown})

    aliases: dict[Id, Id] = {id: NONE for id, thing in shown.items() if thing is None}
    stream = f"contacts/{viewer}"
    count = state.drawn[stream]
    # New things are numbered by the viewer's own count, in an order that depends only on what it may know.
    # Those with references come last, once what they refer to has its id.
    new = [(id, thing) for id, thing in shown.items() if thing and id not in old]
    for referring in (False, True):
        batch = [(id, t) for id, t in new if any(shown.get(r) or r in old for r in t.references()) == referring]
        if len(batch) > 1:
            batch.sort(key=lambda each: _content(_translated(each[1], aliases, old)))
        for id, thing in batch:
            if thing.side == viewer:
                aliases[id] = id
            else:
                count += 1
                aliases[id] = Id(derive_id(secret, stream, count))
    if count != state.drawn[stream]:
        yield Drew(stream, count)

    order = {id: n for n, id in enumerate(aliases)}
    for id in sorted(shown, key=lambda id: (0, old[id]) if id in old else (1, order[id])):
        now = shown[id]
        before = view.lookup(old.get(id, NONE))
        if now is None:
            if before:
                yield Told(viewer, id, before.id, before.kind, None)
        elif (values := _translated(now, aliases, old).difference(before)) or before is None:
            yield Told(viewer, id, aliases.get(id) or old[id], now.kind, values)


def _translated(thing: Thing, new: Mapping[Id, Id], old: Mapping[Id, Id]) -> Thing:
    """A thing whose references are the viewer's ids. References to what it cannot see are dropped."""

    def alias(id: Id) -> Id:
        return new[id] if id in new else old.get(id, NONE)

    values: dict[str, object] = {}
    for name in reference_fields(type(thing)):
        if value := getattr(thing, name):
            values[name] = tuple(filter(None, map(alias, value))) if isinstance(value, tuple) else alias(value)
    return thing.changed(values) if values else thing


def _content(thing: Thing) -> tuple[str, str, str, str]:
    return thing.kind, thing.side, natural(thing.name), json.dumps(thing.difference(None))
