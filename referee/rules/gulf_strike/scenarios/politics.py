"""The Global Political Phase, its random events, and what else brings a nation in [Political Events]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import flag
from referee.engine.play.declare import Panel, display, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.engine.words import count, signed
from referee.rules.gulf_strike.bookkeeping.forces import Reinforcement
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.nations import RULE, Nation
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.selection import in_play, stack
from referee.rules.gulf_strike.counters.units import Marker
from referee.rules.gulf_strike.territory import alliances
from referee.rules.gulf_strike.territory.alliances import NEUTRAL
from referee.rules.strike import ledger
from referee.rules.strike.counters.units import where

CHART = "political-events"
EVENTS = Option(flag("political_events", "Random Political Events", default=True))
_LEANINGS = {"pro-us": US, "pro-soviet": USSR, "neutral": NEUTRAL}


def _event(t: Table, past: tuple[int, ...]) -> int | None:
    roll = t.roll(D10, "political event", prompt="an event occurs on a 0")
    t.say(f"Random Political Events: rolled {roll}{'' if roll == 10 else ', nothing happens'}.", RULE, "working")
    if roll != 10 or len(past) == D10.sides:
        return None
    while (event := t.roll(D10, "event", prompt="which Random Political Event occurs")) in past:
        t.say(f"Event {event} has occurred already: roll again.", RULE, "working")
    t.say(f"Event {event}: {t.chart(CHART, event, 'event')}", RULE, "result")
    return event


@procedure("political-event", "Random Political Event", [RULE])
def political_event(t: Table) -> dict[str, Any]:
    return {"event": _event(t, ())}


def _stance(friend: str) -> str:
    return "neutral" if friend == NEUTRAL else f"friendly to the {friend}"


def _pay(t: Table, nation: Nation, amount: int) -> None:
    """A Soviet loss falls on the fullest sources first."""
    ledger.record(t, nation.side, max(0, amount), "political event", RULE, nations.income_pool(t, nation.name))
    pools = [pool for pool in t.all(ledger.Pool, nation.side) if f"{pool.name} ".startswith(f"{nation.name} ")]
    owed = max(0, -amount)
    for pool in sorted(pools, key=lambda pool: -pool.points):
        ledger.record(t, nation.side, -min(owed, pool.points), "political event", RULE, pool.name)
        owed -= min(owed, pool.points)


def _affect(t: Table, nation: Nation, effect: str, amount: int) -> None:
    if effect == "supply":
        _pay(t, nation, amount)
        t.say(f"{nation.name}: {signed(amount)} SP.", RULE, "result")
    elif effect == "income":
        income = t.change(nation, income=max(0, nation.income + amount)).income
        t.say(f"{nation.name} now receives {income} SP a turn.", RULE, "result")
    else:
        for each in t.all(Reinforcement, nation.side):
            if nations.of_counter(t, each.side, each.row.get("nation") or "") == nation.name:
                t.change(each, due=max(each.due, clock.turn(t)) + amount)
        shift = f"{count(abs(amount), 'Game-Turn')} {'later' if amount > 0 else 'sooner'}"
        t.say(f"The reinforcements of {nation.name} come {shift}.", RULE, "result")


@step("institute-political-event", rules=[RULE])
def institute(t: Table, event: int) -> None:
    """The table is not in the rulebook, so its owner says which of these effects an event has."""
    with t.among(t.everyone):
        if (joins := t.chart(CHART, event, "brings in")) != "nobody" and not playing(t, 4):
            nations.activate(t, joins)  # Iran and Iraq alone fight in Scenario 4.
        if (effect := t.chart(CHART, event, "effect")) == "by-hand":
            t.say("Carry the event out on the board.", RULE, "board")
        if effect in ("none", "by-hand"):
            return
        name = alliances.spelled(t, t.chart(CHART, event, "country"))
        if friend := _LEANINGS.get(effect):
            t.change(t.one(War), alliances=t.one(War).alliances | {name: friend})
            t.say(f"{name} is now {_stance(friend)}.", RULE, "result")
        elif nation := nations.nation(t, name):
            _affect(t, nation, effect, int(t.chart(CHART, event, "amount")))
        else:
            t.say(f"{name} has no part in this game.", RULE)


@step("roll-political-event", rules=[RULE])
def roll_event(t: Table) -> None:
    with t.among(t.everyone):
        event = _event(t, t.one(War).events)
    if event is None:
        return
    t.change(t.one(War), events=(*t.one(War).events, event))
    t.then(institute, event=event)
    if playing(t, 1) and (soviets := nations.nation(t, USSR)) and soviets.active:
        nations.activate(t, "Pakistan")


def _activate_those_due(t: Table, *, sparing: Sequence[str] = ()) -> None:
    for each in t.all(Nation):
        if not each.active and 0 < each.due <= clock.turn(t) and each.name not in sparing:
            nations.activate(t, each.name)


@step("activate-superpowers", rules=["Scenario 1"])
def activate_superpowers(t: Table) -> None:
    """In Scenario 1 they come in with the Global Military Phase, after that Game-Turn's random event."""
    _activate_those_due(t)


@step("global-politics", rules=[RULE])
def global_politics(t: Table) -> None:
    _activate_those_due(t, sparing=(US, USSR) if playing(t, 1) else ())
    if t.option("political_events") and not playing(t, 5):
        t.then_as(t.one(Turn).initiative, roll_event)


@step("cross-council-border", rules=["Scenario 1"])
def activate_nation_entered(t: Table, marker: Id) -> None:
    if moving := t.find(Marker, marker):
        nations.intrude(t, stack(t, moving), moving.hex)


@step("find-intruders", rules=["Scenario 1"])
def find_intruders(t: Table) -> None:
    """Those that were detected only after they had come in."""
    for unit in in_play(t).having(lambda unit: unit.detected) if t.blind else ():
        nations.intrude(t, [unit], where(t, unit))


@display("alliances", "Alliances and events")
def alliances_display(view: View) -> list[Panel]:
    past = [(n, cell.value if (cell := view.cell(CHART, str(n), "event")) else "") for n in view.one(War).events]
    countries = [(country, _stance(friend)) for country, friend in sorted(alliances.leanings(view).items())]
    panels = []
    if past:
        panels.append(Panel("Random Political Events so far", ("Roll", "Event"), past))
    panels.append(Panel("Alliances", ("Country", "Is"), countries))
    return panels
