"""What a unit's page says that it can do agrees with the forms, and what it says that it cannot is refused."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.unit_fields import Selected
from referee.engine.running import offers
from referee.engine.running.abilities import abilities, uses_of
from tests.support import bot
from tests.support.air import AirWar
from tests.support.play import Play, named


def said(play, viewer, name, verb):
    view = play.view(viewer)
    return next(each for each in abilities(view, named(view, name)) if each.verb == verb)


def cited(ability):
    return [each.rule for each in ability.reasons]


def is_listed(view, ability):
    fields = {field.name: field for field in offers.form(view, ability.action, ability.values)}
    picks = [fields[name] for name in ability.values if name in fields and fields[name].picks_things]
    for field in picks:
        for id in ability.values[field.name] if field.many else [ability.values[field.name]]:
            assert field.takes(id)
            assert not (isinstance(field.choices, Selected) and field.choices.aside(view.lookup(id)))
    return bool(picks)


def send(play, view, action, given, rng):
    """The action for that counter, with the rest of its form as it comes or else at random."""
    # A ship that is under no marker must not be sent as the form's default one.
    values, seen = {name: value or "none" for name, value in given.items()}, set(given)
    while field := next((f for f in offers.form(view, action, values) if f.name not in seen), None):
        seen.add(field.name)
        if field.name in ("path", "hex") and not field.choices and not field.default:
            values[field.name] = rng.choice(bot.HEXES)
        elif field.required or (field.type == "unit" and field.refresh):
            values[field.name] = bot.value_for(field, rng)
    known = {field.name for field in offers.form(view, action, values)} | {next(iter(given))}
    play.submit(view.viewer, action.id, **{name: value for name, value in values.items() if name in known})


def is_done_by_a_sister(view, ship, ability, counters):
    """A Baltic form names the task force, which may have another ship to fire with."""
    sisters = (each for each in counters if getattr(each, "force", "") == getattr(ship, "force", None))
    theirs = (other for each in sisters for other in abilities(view, each))
    return any(other.verb == ability.verb and not other.reasons for other in theirs)


def check(play, rng, tally, most):
    view = play.view(rng.choice(play.view().sides))
    counters = [thing for thing in view.things.by_id.values() if uses_of(view, thing)]
    for thing in rng.sample(counters, min(most, len(counters))):
        for ability in abilities(view, thing):
            if not ability.reasons:
                assert offers.open_to(view, ability.action)
                assert is_listed(view, ability), (thing.name, ability.verb)
                tally["can"] += 1
            elif not (ability.is_doubtful or is_done_by_a_sister(view, thing, ability, counters)):
                assert all(each.reason for each in ability.reasons)
                with pytest.raises(Refusal) as refused:
                    send(play, view, ability.action, ability.values, rng)
                    pytest.fail(f"{thing.name} could {ability.verb}, for all that: {ability.reasons}")
                tally["by its form" if isinstance(refused.value, Invalid) else "by a rule"] += 1


def play_and_check(start, mode, seed, rounds):
    play, rng, tally = Play(start, mode=mode), Random(seed), Counter()
    for _ in range(rounds):
        list(bot.play_on(play, rng, 3))
        check(play, rng, tally, 4)
        if rng.random() < 0.3:
            with suppress(Refusal):
                play.do("umpire", "next-phase")
    return tally


GAMES = [
    ("red-strike-practice", "table"),
    ("red-strike-practice", "blind"),
    ("gulf-strike-practice", "table"),
    ("gulf-strike-practice", "blind"),
    ("baltic-practice", "table"),
]


@pytest.mark.parametrize(("start", "mode"), GAMES)
def test_can_is_listed_and_cannot_is_refused(start, mode):
    tally = play_and_check(start, mode, 1, 28)
    assert tally["can"] and tally["by a rule"]


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2, 7))
@pytest.mark.parametrize(
    ("start", "mode"), [*GAMES, ("red-strike-convoy", "table"), ("gulf-strike-5-practice", "table")]
)
def test_it_holds_in_longer_games(start, mode, seed):
    play_and_check(start, mode, seed, 70)


def test_a_frontline_unit_waits_for_its_segment_and_moves_once():
    play = Play("red-strike-practice", "name,side,type,hex,ma\nGuards,wp,ground,2216,6")
    early = said(play, "wp", "Guards", "move")
    assert (cited(early), early.next_phase.id) == (["15.2"], "initiative-1")
    assert not said(play.go_to("initiative-1"), "wp", "Guards", "move").reasons
    play.set("Guards", moved_in=1)
    spent = said(play, "wp", "Guards", "move")
    assert (cited(spent), spent.next_phase) == (["11.1"], None)


def test_a_reserve_is_sent_to_the_second_action_stage():
    play = Play("red-strike-practice", "name,side,type,hex,ma\nGuards,wp,ground,2216,6").go_to("initiative-1")
    play.set("Guards", mode="reserve")
    waiting = said(play, "wp", "Guards", "move")
    assert (cited(waiting), waiting.next_phase.id) == (["15.2.1"], "initiative-2")


def test_an_aircraft_with_no_sortie_is_told_so():
    war = AirWar().go_to("initiative-1")
    war.set("Fencer", mode="offensive", sorties=0)
    assert cited(said(war, "wp", "Fencer", "fly a mission")) == ["16.1.2"]


def test_a_teammates_unit_is_theirs_and_an_enemy_has_no_reasons():
    play = Play("red-strike-practice", "name,side,type,hex,ma\nGuards,wp,ground,2216,6").go_to("initiative-1")
    play.team("wp", "Ivan", units=["Guards"])
    assert said(play, "wp/chief", "Guards", "move").reasons[0].reason == "Guards is Ivan's to command."
    assert not abilities(play.view("nato"), play["Guards"])
