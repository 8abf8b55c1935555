"""Answers to the air war's questions. Where the page preselects the sound answer, as for allocation, that is given."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.questions import Question
from referee.rules.red_strike.air.air_reactions import likely_interceptors
from referee.rules.red_strike.computer.air_readiness import is_frail
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.computer.targets import PRIZES
from referee.rules.strike.counters.units import Marker


def meet_a_raid(mind: Mind, question: Question) -> Iterator[Order]:
    """A CAP or the nearest pair intercepts, the guns fire, and a struck base gets its aircraft up [16.4]."""
    view = mind.view
    raids = (
        each for each in view.theirs(Marker) if each.domain == "air" and question.title.startswith(f"{each.name} ")
    )
    if question.rule != "16.4" or not (raid := next(raids, None)):
        return
    fields = {field.name: field for field in question.fields}
    answer = {name: field.suggested for name, field in fields.items() if field.suggested is not None}
    fit = [unit for unit in mind.offered(Unit, fields.get("units")) if not is_frail(unit)]
    sent = [unit.id for unit in likely_interceptors(view, raid, fit)]
    if question.title.endswith("over its target"):
        for name, field in fields.items():
            if name.startswith("alert"):
                answer[name] = [unit.id for unit in mind.offered(Unit, field) if unit.id not in sent][: field.high]
    for units in (sent, []) if "units" in fields else ():
        yield Order(question, answer | {"units": units})
    yield Order(question, answer)


def weigh_the_hits(mind: Mind, question: Question) -> Iterator[Order]:
    """An aircraft that one more hit would destroy drops its bombs [16.2.2], and does not press on [30.2]."""
    fields = {field.name: field for field in question.fields}
    if "jettison" in fields:
        yield Order(question, {"jettison": [u.id for u in mind.offered(Unit, fields["jettison"]) if is_frail(u)]})
    elif question.rule == "30.2" and (hit := [u for u in mind.offered(Unit, fields.get("units")) if u.is_air]):
        yield Order(question, {"units": [unit.id for unit in hit if not is_frail(unit)]})


def give_up_cover(mind: Mind, question: Question) -> Iterator[Order]:
    """With a raid overhead the warships fire. A carrier or a convoy stays hidden [17.6]."""
    if question.title.startswith("Give up cover"):
        ships = mind.offered(Unit, question.fields[0])
        yield Order(question, {"units": [ship.id for ship in ships if ship.role not in PRIZES]})
