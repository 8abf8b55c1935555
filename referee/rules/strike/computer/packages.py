"""Putting a raid together: the best strikers of a base, and the fighters that go with them."""

from collections.abc import Iterator, Sequence

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.questions import Question
from referee.rules.strike.air.strike_plans import USUAL_STRIKERS, Candidate, Muster, Package


def packages(muster: Muster, escorts: int = 1, strikers: int = USUAL_STRIKERS) -> Iterator[Package]:
    """For each base the largest that can be paid for, with up to so many escorts."""
    able = [each for each in muster.candidates if not each.hindrance]
    for home in dict.fromkeys(each.home for each in able):
        here = [each for each in able if each.home == home]
        armed = sorted((each for each in here if each.rating), key=lambda each: (-(each.rating or 0), each.unit.name))
        for size in range(min(len(armed), strikers, muster.most), 0, -1):
            guards = _fighters(here if muster.from_one_base else able, armed[:size])
            package = Package(armed[:size], guards[: min(escorts, muster.most - size)])
            if muster.can_pay(package):
                yield package
                break


def _fighters(able: Sequence[Candidate], strike: Sequence[Candidate]) -> list[Candidate]:
    """The best of the strikers' own base, or failing those of the one other base that is nearest the target."""
    free = [each for each in able if each.may_escort and each.unit.rating("aa") and each not in strike]
    free.sort(key=lambda each: (each.home != strike[0].home, each.mp, -each.unit.rating("aa"), each.unit.name))
    return [each for each in free if each.home == free[0].home]


def press_on(mind: Mind, question: Question) -> Iterator[Order]:
    """Those that were hit have turned back by themselves, and the sortie of the rest is paid for."""
    if any(field.name == "onward" for field in question.fields):
        yield Order(question, {"onward": "on"})
