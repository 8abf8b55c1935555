"""A strike that is planned from its target and flown by the app: who can go, by which way, and whether to go on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Values, choice, current, text
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, natural
from referee.rules.strike import paths
from referee.rules.strike.counters.units import Marker, Unit

USUAL_STRIKERS = 3
LOSSES = "has lost aircraft"


@dataclass(frozen=True)
class Candidate:
    """A ready aircraft that can get to the target and back."""

    unit: Unit
    start: str
    mp: int
    """There and back."""
    allowance: int | None
    rating: int | None
    """Against this target. None if it cannot attack it."""
    may_escort: bool
    strike_sp: int
    escort_sp: int
    hindrance: str = ""
    """Why its launch would be refused. It is never suggested, but may be picked, so that the refusal gives the rule."""

    @property
    def home(self) -> tuple[str, str]:
        return self.start, self.unit.base

    def note(self, view: View) -> str:
        allowance = "" if self.allowance is None else f" of {self.allowance}"
        return f"{self.unit.place_text(view)} · {self.mp}{allowance} MP · {self.hindrance or self.unit.ratings_text()}"


@dataclass(frozen=True)
class Package:
    strike: Sequence[Candidate] = ()
    escort: Sequence[Candidate] = ()

    @property
    def sp(self) -> int:
        return sum(each.strike_sp for each in self.strike) + sum(each.escort_sp for each in self.escort)

    def __str__(self) -> str:
        size = count(len(self.strike), "striker")
        if self.escort:
            size += f" and {count(len(self.escort), 'escort')}"
        return f"{size}, {self.sp} SP"


@dataclass(frozen=True)
class Muster:
    """Those that could go to one target, under a title's limits."""

    candidates: Sequence[Candidate]
    most: int
    """Units in a mission."""
    can_pay: Callable[[Package], bool]
    from_one_base: bool

    def best(self) -> Package:
        """The strongest that one base can send and pay for, and of those the nearest."""
        bases: dict[tuple[str, str], list[Candidate]] = {}
        for each in self.candidates:
            if not each.hindrance:
                bases.setdefault(each.home, []).append(each)
        packages = [package for here in bases.values() if (package := self._from_base(here)).strike]
        packages.sort(key=lambda p: (-sum(each.rating or 0 for each in p.strike), not p.escort, p.strike[0].mp))
        return next((cut for package in packages for cut in _cut_down(package) if self.can_pay(cut)), Package())

    def _from_base(self, here: Sequence[Candidate]) -> Package:
        armed = sorted((each for each in here if each.rating), key=lambda each: -(each.rating or 0))
        strike = armed[: min(USUAL_STRIKERS, self.most)]
        # The last place in a full mission goes to a fighter.
        escort = _best_escort(each for each in here if each not in strike)
        return Package(strike[: self.most - len(escort)], escort)

    def fields(self, view: View, chosen: Values) -> list[Field]:
        """`strike` and `escort`, the nearest base first. The first says what the mission costs."""
        nearest = sorted(self.candidates, key=lambda each: (each.mp, each.home, natural(each.unit.name)))
        armed = {each.unit.id: each for each in nearest if each.rating is not None}
        usual = self.best()
        notes = {id: each.note(view) for id, each in armed.items()}
        strike = pick_many("strike", "Strikers", notes, default=ids(usual.strike) or None, refresh=True)
        going = [armed[id] for id in current(strike, chosen) or ()]
        if not going:
            return [replace(strike, help="" if armed else "No ready aircraft can attack that and get back.")]
        homes = {each.home for each in going}
        others = [each for each in nearest if each.may_escort and each not in going]
        beside = [each for each in others if each.home in homes]
        guards = {each.unit.id: each for each in (*beside, *(() if self.from_one_base else others))}
        likely = _best_escort(beside) if len(going) < self.most else []
        if not self.can_pay(Package(going, likely)):
            likely = []
        notes = {id: each.note(view) for id, each in guards.items()}
        escort = pick_many("escort", "Escorts", notes, optional=True, suggested=ids(likely), refresh=True)
        guarding = [guards[id] for id in current(escort, chosen) or ()] if "escort" in chosen else likely
        return [replace(strike, help=f"{Package(going, guarding)}."), replace(escort, hidden=not guards)]


def ids(candidates: Iterable[Candidate]) -> tuple[Id, ...]:
    return tuple(each.unit.id for each in candidates)


def _best_escort(candidates: Iterable[Candidate]) -> list[Candidate]:
    fighters = (each for each in candidates if each.may_escort and each.unit.rating("aa"))
    return sorted(fighters, key=lambda each: -each.unit.rating("aa"))[:1]


def _cut_down(package: Package) -> Iterable[Package]:
    """Itself, and then ever cheaper ones."""
    for size in range(len(package.strike), 0, -1):
        yield Package(package.strike[:size], package.escort)
    yield Package(package.strike[:1])


def via_field(help: str = "Hexes to fly by, with spaces between. It comes home the same way.") -> Field:
    return text("via", "Turning points", optional=True, more=True, help=help)


def way_fields() -> list[Field]:
    return [via_field(), text("back", "Turning points home, if others", optional=True, more=True)]


def turning_points(via: str, back: str) -> tuple[list[str], list[str]]:
    """Those on the way out, and those on the way home."""
    out = list(paths.turning_points(via))
    return out, list(paths.turning_points(back)) or out[::-1]


def way(world: World, *points: str) -> str:
    """The path that joins these hexes as the app flies. It is empty if they are all one."""
    entered = []
    for here, there in pairwise(points):
        if not (leg := paths.flight(world, here, there)) and here != there:
            raise Refusal(f"The app knows no way from {here} to {there}. Launch this mission by hand.")
        entered += leg
    return " ".join(entered)


def ask_to_go_on(t: Table, flight: Marker, why: str, rule: str, *more: Field) -> Values | None:
    """The owner's answers to `more` if the mission presses on, and None if it turns back."""
    onward = choice("onward", "The mission", {"on": "Press on", "home": "Turn back"}, default="on")
    waiting = "" if t.blind else f"{flight.owned_name(t)} may turn back."
    answer = t.ask(flight.side, f"{flight.name} {why}. Press on?", onward, *more, rule=rule, waiting=waiting)
    return answer if answer["onward"] == "on" else None
