"""A seeded player that knows nothing of any game: it fills in whatever its seat is offered."""

import re
from functools import cache, partial

from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from referee.rules import games

HEXES = ["1505", "1605", "1716", "1916", "2016", "2017", "2216"]


@cache
def _cell_texts(pattern):
    """What the practice charts hold, as far as a field with this pattern would take it."""
    cells = {
        str(value) for game in games().values() for chart in game.charts.values() for value in chart.practice.values()
    }
    return sorted(text for text in cells if text and re.fullmatch(pattern, text, re.IGNORECASE))


def value_for(field, rng, hexes=None):
    hexes = hexes or HEXES
    values = [value for value, _ in field.choices]
    if field.hidden or (not field.required and rng.random() < (0.9 if field.more else 0.5)):
        return None
    if field.name == "path":
        return rng.choice(hexes)
    if field.pattern and (fitting := _cell_texts(field.pattern)):
        return rng.choice(fitting)
    if field.many:
        least = max(field.low, 1)
        return rng.sample(values, min(len(values), rng.randint(least, max(least, min(field.high, 3)))))
    if field.type in ("choice", "unit"):
        return rng.choice(values) if values else None
    return {
        "number": lambda: rng.randint(max(field.low, min(field.high, 0)), max(field.low, min(field.high, 4))),
        "die": lambda: rng.randint(1, field.high),
        "hex": lambda: rng.choice(hexes),
        "flag": lambda: rng.random() < 0.5,
    }.get(field.type, lambda: f"Name {rng.randint(1, 99)}")()


def fill(form, rng, hexes=None):
    """Values for a form, one field at a time, since later fields may depend on earlier ones."""
    chosen, seen = {}, set()
    while field := next((each for each in form(chosen) if each.name not in seen), None):
        seen.add(field.name)
        if (value := value_for(field, rng, hexes)) is not None:
            chosen[field.name] = value
    return chosen


def choose(view, rng, skip=("set-options", "remove-unit", "concede", "propose-end", "board-done")):
    """A submission for this seat, from its view alone: an answer if one is due, else mostly a timely action."""
    if asked := offers.questions(view):
        return Submission(view.viewer, asked[0].id, fill(lambda _: asked[0].fields, rng))
    if rng.random() < 0.15 and not skip.count("next-phase"):
        return Submission(view.viewer, "next-phase")
    actions = [
        action for action in view.game.actions.values() if action.id not in skip and offers.open_to(view, action)
    ]
    timely = [action for action in actions if action.now(view)]
    pool = timely if timely and rng.random() < 0.8 else actions
    rng.shuffle(pool)
    action = next((each for each in [*pool, *actions] if offers.offer(view, each, {})), None)
    return action and Submission(
        view.viewer, action.id, fill(partial(offers.form, view, action), rng), rng.random() < 0.2
    )


def play_on(play, rng, moves):
    """Random moves by both sides of a `Play`. Yields each submission that was accepted."""
    for _ in range(moves):
        if not (submission := choose(play.view(rng.choice(play.view().sides)), rng)):
            continue
        try:
            play._close(play.match.submit(submission, Record("", submission.viewer)))
        except Refusal:
            assert not play.state.is_mid_record, f"{submission} was refused, yet changed something"
        else:
            yield submission
