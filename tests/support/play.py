"""Playing a game in a test, by unit names and with chosen dice, without a database or a server."""

import json
from dataclasses import replace
from unittest import mock

from referee.engine.actions import team
from referee.engine.game import Scenario
from referee.engine.play import table
from referee.engine.play.odds import resolve, typed_dice
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.engine.running.match import Match, Submission
from referee.engine.running.start import Setup
from referee.engine.state.commands import as_seat, widened
from referee.engine.state.facts import Line, Record
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed
from referee.engine.things import UMPIRE
from referee.importers.forces.order_of_battle import read_order
from referee.importers.scenarios import starting_points
from referee.importers.spreadsheets.sheets import read_text
from referee.rules import game_named
from referee.rules.explanations import explanations, sections_in


def scenario_of(start, units="", practice=True, **options) -> Scenario:
    """A scenario, or the id of a shipped one or an empty game, with more units given as CSV text.

    One that is given by its id has only these units, and none that the rulebook names.
    """
    scenario = start if isinstance(start, Scenario) else starting_points()[start]
    text = "\n".join(line.strip() for line in units.splitlines())
    added = read_order(game_named(scenario.game), read_text(text), scenario.sides) if units else []
    extras = {key: value for key, value in scenario.extras.items() if key != "named_forces" or scenario is start}
    options = {**scenario.options, **options}
    return replace(scenario, units=[*scenario.units, *added], practice=practice, options=options, extras=extras)


def named(view, name):
    """The one thing that a viewer knows by this name; "wp:Air A" says whose."""
    side, _, rest = name.partition(":")
    side, name = (side, rest) if rest and side in view.sides else (None, name)
    found = [
        t for t in view.things.by_id.values() if t.name == name and side in (None, t.side) and not isinstance(t, Deed)
    ]
    assert len(found) == 1, f"{view.viewer} knows {len(found)} things named {name}"
    return found[0]


def with_ids(view, form, fields):
    """`fields` with unit names turned into the viewer's ids. `form` gives the fields for what is chosen so far."""
    chosen = {}
    for name, value in fields.items():
        field = next((each for each in form(chosen) if each.name == name), None)
        if field and field.picks_things and value:
            known = {id: view.lookup(id) for id, _ in field.choices}

            def id_of(name, known=known):
                ids = [id for id, thing in known.items() if name in (id, thing.name, f"{thing.side}:{thing.name}")]
                return ids[0] if ids else name

            value = [id_of(each) for each in value] if field.many else id_of(value)
        chosen[name] = value
    return chosen


def assert_explained(game, record):
    """Whatever any test makes a title cite must open, also if the search of its source has missed it."""
    known = explanations(game.id)
    cited = {section for fact in record.facts if isinstance(fact, Line) for section in sections_in(fact.rule)}
    assert not known or cited <= known.keys(), f"{cited - known.keys()} has no explanation"


class Play:
    def __init__(self, start, units="", *, mode="table", solo=False, computer="", box=None, secret=b"test", **options):
        scenario = scenario_of(start, units, **options)
        self.match = Match(game_named(scenario.game), secret, box or {})
        self.state = self.match.state
        self.records = []
        self.run(Setup(scenario, mode, solo, computer=computer))

    @classmethod
    def of(cls, match):
        """A game that is under way. `records` then holds only what is played from here on."""
        play = cls.__new__(cls)
        play.match, play.state, play.records = match, match.state, []
        return play

    def view(self, viewer=UMPIRE):
        """A commander's is like "nato/1", and the chief's "nato/chief"."""
        side, _, seat = viewer.partition("/")
        return as_seat(self.state.view(side), seat)

    def team(self, side, name, *groups, units=()):
        """Add a commander with this command, and give its viewer."""
        self.run(lambda t: team.add(t, side, name))
        seat = self[name].seat
        if groups or units:
            self.do(f"{side}/chief", "give-command", who=seat, groups=list(groups), units=list(units))
        return f"{side}/{seat}"

    def __getitem__(self, name):
        """The truth about a thing."""
        return named(self.view(), name)

    def knows(self, viewer, name):
        return any(thing.name == name for thing in self.view(viewer).things.by_id.values())

    def log(self, viewer=UMPIRE):
        view = self.view(viewer)
        return "\n".join(entry.text for entry in filter(view.hears, view.log))

    def last(self, viewer=UMPIRE):
        return self.view(viewer).log[-1].text

    def rolled(self):
        """The dice of the action that last did anything, in order: who rolled each, for what, and its face."""
        deed = self.view().lookup(next(reversed(self.view().deeds)))
        dice = ((key.split("/"), face) for key, face in deed.journal.items() if type(face) is int)
        return [(side, name, face) for (_, name, side, *_), face in dice]

    def cited(self, viewer=UMPIRE):
        """The rule sections that the viewer's last entry cites."""
        return [line.rule for line in self.view(viewer).log[-1].lines if line.rule]

    def question(self, side):
        return next(iter(offers.questions(self.view(side))), None)

    def fields(self, side, action, **chosen):
        """An action's form by field name, or None if it is not offered."""
        view, declared = self.view(side), self.state.game.actions[action]
        found = offers.offer(view, declared, with_ids(view, lambda c: declared.form(view, c), chosen))
        return found and {field.name: offers.labelled(view, field) for field in found.fields}

    def do(self, side, action, /, dice=None, anyway=False, **fields):
        """Take an action. With `dice`, exactly those are rolled, in order. Give refreshing fields first."""
        view, declared = self.view(side), self.state.game.actions[action]
        fields = with_ids(view, lambda chosen: declared.form(widened(view), chosen), fields)
        self._submit(Submission(view.viewer, action, fields, anyway, view.seat), dice)

    def answer(self, side, /, dice=None, **fields):
        """Answer the side's open question; fields left out take their defaults."""
        question = self.question(side)
        assert question, f"{side} has no open question"
        view = self.view(side)
        fields = with_ids(view, lambda _: question.fields, fields)
        self._submit(Submission(view.viewer, question.id, fields, seat=view.seat), dice)

    def submit(self, side, id, /, anyway=False, **fields):
        """Post to an action or a question by its id, whether or not it is offered."""
        self._submit(Submission(side, id, fields, anyway), None)

    def go_to(self, phase, turn=None):
        """End phases, taking every default, until this one has begun."""
        for _ in range(500):
            now = self.view().one(Turn)
            if now.phase == phase and turn in (None, now.number):
                return self
            if question := self.question(UMPIRE):
                self.answer(question.side)
            else:
                self.do(UMPIRE, "next-phase")
        raise AssertionError(f"{phase} never came")

    def set(self, name, /, **values):
        """Arrange a position directly."""
        thing = self[name]
        self.run(lambda t: t.change(thing, **values))

    def run(self, act):
        self._close(self.match.run(act, Record("", "test")))

    def _submit(self, submission, dice):
        record = Record("", submission.viewer)
        if dice is None:
            self.match.submit(submission, record)
        else:
            left = list(dice)

            def scripted(secret, die, stream, count):
                assert left, f"a die is missing for {stream}"
                return die.read(left.pop(0))

            with mock.patch.object(table, "derive_roll", scripted):
                self.match.submit(submission, record)
            assert not left, f"dice left over: {left}"
        self._close(record)

    def _close(self, record):
        assert_explained(self.state.game, record)
        self.state.close(record)
        self.records.append(json.dumps(record.stored()))

    def refolded(self):
        """The state that the stored records alone give."""
        state = State(self.state.game, self.view().box)
        for payload in self.records:
            state.fold(Record.from_stored(json.loads(payload)))
        return state


def quick_roll(procedure, dice=(), /, *, game="red-strike", box=None, **fields):
    """A procedure's result with exactly these dice."""
    title = game_named(game)
    done = resolve(title, title.procedures[procedure], fields, box or {}, typed_dice(dice))
    assert len(done.dice) == len(dice), f"only {done.dice} of {dice} were rolled"
    return done.result


def fox_found(toy, **more):
    """A game of the tiny title in which Blue has a target."""
    play = Play(*toy, **more)
    play.do("blue", "seek", hex="0505")
    return play


def on_map(start, text):
    """A shipped scenario or an empty game, with this map."""
    scenario = starting_points()[start]
    return replace(scenario, extras={**scenario.extras, "map": text})
