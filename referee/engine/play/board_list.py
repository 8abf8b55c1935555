"""What a side must change on its cardboard since it last confirmed it: the net difference between two of its views."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from referee.engine.errors import Refusal
from referee.engine.forms.fields import number
from referee.engine.play import history
from referee.engine.play.addressing import own_seats
from referee.engine.play.board import Counter, counter_of
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.commands import CHIEF, Team, as_seat
from referee.engine.state.confirmed import Confirmed
from referee.engine.state.overlay import Overlay
from referee.engine.state.world import View
from referee.engine.steps import BOARD
from referee.engine.things import Id, Thing
from referee.engine.words import count, listed, natural


@dataclass(frozen=True)
class Change:
    id: Id
    side: str
    was: Counter | None
    now: Counter | None

    @property
    def name(self) -> str:
        return next(each.name for each in (self.now, self.was) if each)

    @property
    def start(self) -> str:
        return self.was.hex if self.was else ""

    @property
    def end(self) -> str:
        return self.now.hex if self.now else ""

    @property
    def hex(self) -> str:
        """Where the player finds it, or else puts it."""
        return self.start or self.end

    @property
    def kept_with(self) -> str:
        return self.now.kept_with if self.now else ""

    @cached_property
    def is_carried(self) -> bool:
        """It has only gone where its marker has, so there is nothing to do for it."""
        return bool(self.was and self.kept_with and self.was.kept_with == self.kept_with and not self.details)

    @cached_property
    def order(self) -> tuple[bool, str, str, str, str]:
        return not self.hex, natural(self.hex), natural(self.end), natural(self.kept_with), natural(self.name)

    @cached_property
    def details(self) -> list[str]:
        """All but where it goes."""
        if not (now := self.now):
            return []
        was = self.was or Counter(now.name, "", 0, (), is_unit=now.is_unit)
        words = []
        if now.name != was.name:
            words.append(f"it was {was.name}")
        if now.is_unit != was.is_unit:
            words.append("turn it face down" if now.is_unit else "turn it face up")
        if now.flipped != was.flipped:
            words.append("flip it" if now.flipped else "flip it back")
        if now.hits != was.hits:
            words.append(f"mark {count(now.hits, 'hit')} in all" if now.hits else "take its hit markers off")
        if added := listed(each for each in now.marks if each not in was.marks):
            words.append(f"now {added}" if self.was else added)
        if removed := listed(each for each in was.marks if each not in now.marks):
            words.append(f"no longer {removed}")
        return words

    def said_of(self, names: str) -> str:
        """Counters that go the same way, with the same details, share a sentence."""
        start, end = self.start, self.end
        was_kept_with = self.was.kept_with if self.was else ""
        if self.kept_with and self.kept_with == was_kept_with:
            job = f"{names}, with {self.kept_with}{f' in {end}' if end else ''}"
        elif self.kept_with:
            job = f"Keep {names} off the map, with {self.kept_with}{f' in {end}' if end else ''}"
        elif not self.now or (start and not end):
            job = f"Lift {names}{f' from {start}' if start not in names else ''}"
        elif not self.was or was_kept_with or (end and not start):
            job = f"Place {names}{f' in {end}' if end not in names else ''}" if end else f"Have {names} at hand"
        elif start != end:
            job = f"Move {names} from {start} to {end}"
        else:
            job = f"{names}{f' in {end}' if end and end not in names else ''}"
        return f"{job}: {'; '.join(self.details)}." if self.details else f"{job}."


def _counter(view: View, thing: Thing | None) -> Counter | None:
    """Counts, such as of sorties, are the app's to keep."""
    if not (thing and (found := counter_of(view, thing))):
        return None
    holder = thing.kept_with(view)
    marks = tuple(each for each in found.marks if each and not each[0].isdigit())
    return found._replace(marks=marks, kept_with=holder.name if holder else "")


def _kinds(view: View) -> Iterator[type[Thing]]:
    return (cls for cls in view.game.kinds.values() if cls.in_position and cls.card is not Thing.card)


def _placings(view: View) -> Iterator[Change]:
    found = ((thing, _counter(view, thing)) for cls in _kinds(view) for thing in view.all(cls))
    return (Change(thing.id, thing.side, None, now) for thing, now in found if now)


def has_counters(view: View) -> bool:
    return any(view.select(cls).where(lambda thing: _counter(view, thing)) for cls in _kinds(view))


def sheet(view: View) -> list[Change]:
    """Every counter that the viewer knows of, in hex order, as if the board were empty."""
    return sorted(_placings(view), key=lambda each: each.order)


class _Earlier(Overlay, View):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.viewer = view.viewer


class _Listing:
    """Kept with the view, and brought up to date for what has changed, so that a long list costs little."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._then = _Earlier(view)
        self._changes: dict[Id, Change] = {}
        self._in_order: list[Change] = []

    def _followers(self, ids: Iterable[Id]) -> set[Id]:
        return {each for id in ids for each in self._view.things.referrers.get(id, ())}

    def _affected(self, changed: dict[Id, Thing | None]) -> Iterator[Id]:
        """An aircraft is where its carrier's marker is, and a task force shows only while its ships do not."""
        yield from changed
        yield from (followers := self._followers(changed))
        yield from self._followers(followers)
        for id, before in changed.items():
            for thing in filter(None, (before, self._view.lookup(id))):
                yield from thing.references()

    def current(self) -> list[Change]:
        view, then = self._view, self._then
        if not (changed := view.past.unlisted):
            return self._in_order
        for id in changed.keys() - then.changes.keys():
            then.put(id, view.past.before[id])
        then.memo.clear()
        for id in set(self._affected(changed)):
            things = then.lookup(id), view.lookup(id)
            was, now = _counter(then, things[0]), _counter(view, things[1])
            self._changes.pop(id, None)
            if was != now:
                self._changes[id] = Change(id, next(each.side for each in things if each), was, now)
        view.past.unlisted = {}
        self._in_order = sorted(self._changes.values(), key=lambda each: (each.order, each.id))
        return self._in_order


def is_set_up(view: View) -> bool:
    return view.past.confirmed is not None


def _keepers(view: View, ids: Iterable[Id]) -> dict[Id, str]:
    """A commander keeps its own counters right, and the chief all others, the enemy's among them."""
    team, known = Team(view, view.viewer), view.things.kept_commands(view.viewer)

    @cache
    def earlier() -> _Earlier:
        then = _Earlier(view)
        for id, before in view.past.before.items():
            then.put(id, before)
        return then

    def keeper(id: Id) -> str:
        if thing := view.lookup(id):
            return known.setdefault(id, team.keeper(thing)) if thing.side == view.viewer else CHIEF
        gone = earlier().lookup(id)
        return team.keeper(gone, earlier()) if gone and gone.side == view.viewer else CHIEF

    return {id: known.get(id) or keeper(id) for id in ids}


def _sides_changes(view: View) -> list[Change]:
    if not is_set_up(view):
        return view.once(sheet, lambda: sheet(view))
    listing: _Listing = view.past.listing or _Listing(view)
    view.past.listing = listing
    return listing.current()


def changes(view: View) -> list[Change]:
    """In hex order. Until the board is first confirmed, every counter is to be placed."""
    side = view.whole_side or view
    found = _sides_changes(side)
    if not (found and view.seat):
        return found
    keepers = side.once((_keepers, side.things.changes), lambda: _keepers(side, (each.id for each in found)))
    seats = own_seats(view)
    return [each for each in found if keepers[each.id] in seats]


def to_do(view: View) -> list[Change]:
    """The changes that need a hand, once the board is set up."""
    return [each for each in changes(view) if not each.is_carried] if view.is_side and is_set_up(view) else []


@action(
    "board-done",
    "Confirm that your board is up to date",
    group=BOARD,
    form=lambda view, chosen: [number("seq", "As far as", 0, 999_999_999, default=view.seq, hidden=True)],
    undo="never",
    verb="It is up to date",
    help="What has changed since you were shown the list stays on it.",
)
def board_done(t: Table, seq: int) -> None:
    view = as_seat(history.of(t).known_to(t.side), t.seat)
    earlier = t.one(Confirmed, t.side)
    if seq > view.seq:
        raise Refusal(f"This seat's list has only got to {view.seq}.")
    if view.past.confirmed is not None and seq <= view.past.confirmed and not earlier.but:
        return
    if seq < view.past.earliest:
        raise Refusal("Too much has changed since that list. Look at it again.")
    keepers, seats = _keepers(view, view.past.unconfirmed()), own_seats(view)
    t.change(earlier, seq=seq, but=sorted(id for id, keeper in keepers.items() if keeper not in seats))
