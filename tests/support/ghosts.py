"""Random blind games played as twins. One twin has extra units, the ghosts, which act and are never detected."""

import json
import random
from dataclasses import replace
from unittest import mock

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import read_all
from referee.engine.game import Scenario
from referee.engine.map import terrain
from referee.engine.play import table
from referee.engine.running import offers
from referee.engine.running.match import Match, Submission
from referee.engine.running.start import Setup
from referee.engine.state.facts import Changed, Line, Record
from referee.engine.state.questions import Hold, Question
from referee.engine.things import TABLE
from referee.rules import game_named
from referee.rules.strike.counters.units import AIR_TYPES, Marker, Unit, under, where
from referee.rules.strike.orders import standing_orders
from tests.support import bot
from tests.support.play import Play, scenario_of

GHOST = "Ghost"
ENDS_THE_FOG = ("set-options", "remove-unit", "propose-debrief", "concede", "propose-end")
"""These end the fog or the ghosts' secrecy by design."""
NOT_PLAYED = (*ENDS_THE_FOG, "undo", "amend")
"""The ghosts' side would take back a ghost's action in one twin only."""
NOT_FOR_GHOSTS = (*NOT_PLAYED, "set-order", "missile-strike", "agree-to-placement")
"""They hold their fire: an attack is noticed even when the attacker is not. So is a request."""
FELT_LATER = ("mines", "assign-reserves")
"""A ghost's action that must pass unnoticed, but is then taken back.

The enemy would rightly run into its mines, and a Reserve of ghosts alone puts real units in Frontline mode.
"""


class Twin(Play):
    def __init__(self, scenario: Scenario, secret):
        self.match = Match(game_named(scenario.game), secret, {})
        self.state, self.records = self.match.state, []
        self.run(Setup(scenario, "blind"))

    def submit(self, submission):
        """The record of a submission, or the text of its refusal."""
        record = Record("", submission.viewer)
        try:
            self.match.submit(submission, record)
        except Refusal as refusal:
            return str(refusal)
        self._close(record)
        return record

    def wind_back(self, length):
        del self.records[length:]
        self.state = self.match.state = self.refolded()


def with_room(scenario):
    """Bases large enough that the ghosts crowd nobody out."""
    is_base = [row["type"] == "base" and row.get("capacity") for row in scenario.units]
    rows = [{**row, "capacity": 30} if grows else row for row, grows in zip(scenario.units, is_base, strict=True)]
    return replace(scenario, units=rows)


def ghost_rows(plain, scenario, side):
    """A copy of each hidden ground unit and aircraft ashore, and of each ship at sea in a free hex beside it."""
    truth = plain.view()
    taken = {where(truth, unit) for unit in truth.all(Unit)}
    for n, row in enumerate(scenario.units):
        unit = next((each for each in truth.all(Unit, side) if each.name == row["name"]), None)
        base = unit and truth.find(Unit, unit.base)
        # Ghosts sort first, where they would disturb any order or count.
        ghost = {**row, "name": f"A {GHOST} {n}"}
        if row["side"] != side or not unit or not unit.is_hidden(truth) or row.get("arrives"):
            continue
        if unit.type == "ground" or (unit.is_air and not (base and base.is_naval)):
            yield ghost
        elif unit.is_naval and where(truth, unit):
            around = hexes.neighbours(where(truth, unit), truth.grid(where(truth, unit)))
            free = [hex for hex in around if hex not in taken and "land" not in (terrain.features(truth, hex) or ())]
            yield from ({**ghost, "hex": hex} for hex in free[:1])


def picture(view):
    """All that a viewer holds, in its order."""
    log = [(entry.seq, entry.text, [line.style for line in entry.lines]) for entry in view.log]
    return {"seq": view.seq, "log": log, "things": list(view.things.by_id.values())}


class Haunting:
    """Both twins get the same random play. Between moves, `side` uses its ghosts in the haunted twin."""

    def __init__(self, start, side, seed, *, pausing=False, **options):
        """With `pausing`, both sides roll real dice and have every reaction put to them."""
        self.rng, self.side, secret = random.Random(seed), side, f"ghosts {seed}".encode()
        scenario = with_room(scenario_of(start, **options))
        self.plain = Twin(scenario, secret)
        self.observer = self.plain.view().enemy(side)
        ghosts = list(ghost_rows(self.plain, scenario, side))
        # First in the order of battle is the harder test, unless they then take places that real units would have had.
        # Where a base has a fixed number of places, ghost aircraft take some wherever they stand.
        grounded = [ghost for ghost in ghosts if ghost["type"] not in AIR_TYPES]
        for units in ([*ghosts, *scenario.units], [*scenario.units, *ghosts], [*grounded, *scenario.units]):
            self.haunted = Twin(replace(scenario, units=units), secret)
            self.ghosts = {unit.id for unit in self.haunted.view().all(Unit) if GHOST in unit.name}
            if self._are_in_step():
                break
        assert self._are_in_step()
        self.haunted.run(self._hold_fire)
        for twin in (self.plain, self.haunted) if pausing else ():
            twin.run(_pause_for_everything)
        self.pauses = 0
        self.played, self.dropped, self.ghost_actions = [], [], []

    def _hold_fire(self, t):
        for id in sorted(self.ghosts):
            for reaction in standing_orders.reactions(t.game):
                t.add(standing_orders.Order(side=self.side, name=reaction, unit=id, answer="no"))

    def play(self, moves):
        """Compare the twins after every action. One that the rules themselves make differ is dropped from both."""
        roll = table.derive_roll

        def unlucky(secret, die, stream, count):
            is_ghostly = "detection" in stream and any(id in stream for id in self.ghosts)
            return die.sides if is_ghostly else roll(secret, die, stream, count)

        with mock.patch.object(table, "derive_roll", unlucky):
            self._compare("the set-up")
            for _ in range(moves):
                if self.rng.random() < 0.4:
                    self._haunt()
                elif not self._move_in_both():
                    break
        return self

    def _compare(self, after):
        for viewer in (self.observer, TABLE):
            plain, haunted = (picture(twin.view(viewer)) for twin in (self.plain, self.haunted))
            for part in ("log", "things", "seq"):
                assert plain[part] == haunted[part], f"{viewer} can tell the twins apart after {after}"

    def _must_first_see_to_its_ghosts(self, submission):
        """A base is given up once its aircraft have been sent elsewhere. The enemy does not know when it was begun."""
        asked = [len(twin.view(self.side).all(Question)) for twin in (self.plain, self.haunted)]
        return (submission.viewer, submission.action) == (self.side, "overrun") and asked[0] < asked[1]

    def _aimed(self, view, submission):
        """The bot knows no geography: send a path towards some unit, or a little way from where it starts."""
        form = view.game.actions[submission.action].form if submission.action in view.game.actions else None
        if not form or not any(field.name == "path" for field in form(view, submission.fields)):
            return submission
        known = (
            view.lookup(id) for value in submission.fields.values() for id in _several(value) if isinstance(id, str)
        )
        spots = [
            each.hex if isinstance(each, Marker) else where(view, each)
            for each in known
            if isinstance(each, Marker | Unit)
        ]
        truth = self.plain.view()
        goal = where(truth, self.rng.choice(truth.all(Unit)))
        if spots and spots[0] and self.rng.random() < 0.5:
            goal = self.rng.choice(hexes.neighbours(spots[0], view.grid(spots[0])))
        return replace(submission, fields={**submission.fields, "path": goal})

    def _move_in_both(self):
        view = self.plain.view(self.rng.choice((self.side, self.observer)))
        if not (submission := bot.choose(view, self.rng, NOT_PLAYED if view.viewer == self.side else ENDS_THE_FOG)):
            return True
        submission = self._aimed(view, submission)
        # The ghosts draw on their side's supply and capacity, so it overrules those limits in both twins.
        submission = replace(submission, anyway=submission.anyway or view.viewer == self.side)
        if not (again := submission if view.viewer == self.observer else self._for_haunted(view, submission)):
            return True
        lengths = len(self.plain.records), len(self.haunted.records)
        first, second = self.plain.submit(submission), self.haunted.submit(again)
        is_refused = isinstance(first, str), isinstance(second, str)
        if view.viewer == self.observer and any(is_refused):
            assert first == second, f"{submission.action} is refused differently"
        if all(is_refused):
            return True
        if not (
            any(is_refused)
            or self._exposes(second)
            or self._shares_a_stack()
            or self._silences_guns(second)
            or _bars_an_undo(second)
            or self._overrules_more()
            or self._changes_a_line()
            or self._must_first_see_to_its_ghosts(submission)
        ):
            self._compare(f"{view.viewer}'s {submission.action}")
            if self._are_in_step():
                self.played.append(submission.action)
                self.pauses += bool(self.plain.view(self.observer).all(Hold))
                return True
        self.dropped.append(submission.action)
        self.plain.wind_back(lengths[0])
        self.haunted.wind_back(lengths[1])
        return not offers.questions(view)

    def _are_in_step(self):
        """Not so once the ghosts have had an effect behind the fog, such as taking a share of a base's hits."""
        plain, haunted = ((self._asked(twin), self._real_units(twin)) for twin in (self.plain, self.haunted))
        return plain == haunted

    def _overrules_more(self):
        """The ghosts have used up a limit, so a real unit goes against a rule in one twin only, and detects nothing."""
        plain, haunted = (
            {id for id, u in self._real_units(twin).items() if u.overruled} for twin in (self.plain, self.haunted)
        )
        return plain != haunted

    def _changes_a_line(self):
        """A hidden unit may cut a line of supply, or carry one, and the outcome is shown on the counter."""
        plain, haunted = (
            {u.id: getattr(u, "supply", None) for u in twin.view().all(Unit) if u.id not in self.ghosts}
            for twin in (self.plain, self.haunted)
        )
        return plain != haunted

    def _asked(self, twin):
        return len(offers.questions(twin.view(self.side)))

    def _real_units(self, twin):
        return {unit.id: unit for unit in twin.view().all(Unit) if unit.id not in self.ghosts}

    def _for_haunted(self, view, submission):
        """The same choice in the other twin, with no default left to take in a ghost."""
        question = view.find(Question, submission.action)
        form = question.fields if question else view.game.actions[submission.action].form(view, submission.fields)
        try:
            values = read_all(form, submission.fields)
        except Refusal:
            return None

        def alias(id):
            return self.haunted.state.alias(self.side, self.plain.state.true_id(self.side, id)) or id

        for field in form:
            if field.picks_things and (value := values[field.name]):
                values[field.name] = [alias(id) for id in value] if field.many else alias(value)
        return replace(
            submission, action=self.haunted.question(self.side).id if question else submission.action, fields=values
        )

    def _exposes(self, record):
        """Whether the rules gave a ghost away: it was detected or reconnoitred, or it came into the open."""
        truth = self.haunted.view()
        changes = [fact for fact in record.facts if isinstance(fact, Changed) and fact.id in self.ghosts]
        if any(isinstance(fact, Changed) and fact.kind == "recon-report" for fact in record.facts):
            return True
        ghosts = filter(None, (truth.find(Unit, fact.id) for fact in changes))
        return any((fact.values or {}).get("detected") for fact in changes) or any(g.is_public(truth) for g in ghosts)

    def _shares_a_stack(self):
        """A stack is sought with one die, which would be a ghost's unlucky one, and is found whole."""
        truth = self.haunted.view()
        stacks = {True: set(), False: set()}
        for unit in truth.all(Unit, self.side):
            if unit.marker:
                stacks[unit.id in self.ghosts].add((unit.is_air, where(truth, unit)))
        return bool(stacks[True] & stacks[False])

    def _silences_guns(self, record):
        """Guns may not fire into a hex that holds their own aircraft, a ghost or not."""
        truth = self.haunted.view()
        overhead = {
            where(truth, u) for u in truth.all(Unit, self.side) if u.id in self.ghosts and u.is_air and u.marker
        }
        entered = {(fact.values or {}).get("hex") for fact in record.facts if isinstance(fact, Changed)}
        return bool(overhead & {*entered, *(m.hex for m in truth.all(Marker, self.observer) if m.domain == "air")})

    def _ghostly_form(self, view, action):
        """An action's form with nothing to pick but ghosts."""
        ours = self.ghosts | {m.id for m in view.mine(Marker) if all(u.id in self.ghosts for u in under(view, m))}

        def form(chosen):
            fields = action.form(view, chosen)
            cut = (replace(f, choices=tuple(c for c in f.choices if c[0] in ours), default=None) for f in fields)
            # An optional list may name real units another way, such as by formation.
            return [
                only if field.picks_things or (field.many and field.optional) else field
                for field, only in zip(fields, cut, strict=True)
            ]

        return form, ours

    def _ghost_submission(self, view):
        actions = [a for a in view.game.actions.values() if a.id not in NOT_FOR_GHOSTS and offers.open_to(view, a)]
        self.rng.shuffle(actions)
        for action in actions:
            form, ours = self._ghostly_form(view, action)
            if not any(field.picks_things and field.choices for field in form({})):
                continue
            submission = self._aimed(view, Submission(self.side, action.id, bot.fill(form, self.rng), anyway=True))
            try:
                values = read_all(fields := action.form(view, submission.fields), submission.fields)
            except Refusal:
                continue
            picked = {id for field in fields if field.picks_things for id in _several(values[field.name]) if id}
            if picked and picked <= ours:
                return submission
        return None

    def _is_an_attack(self, view, action):
        """Whether a ghost's action has paused on the way to an enemy unit or a hex, so the enemy is rightly told."""
        held = (id for hold in view.all(Hold) for id in hold.things)
        is_aimed = action == "strike" or any(view.lookup(id).side == self.observer for id in held)
        return self._asked(self.haunted) and is_aimed

    def _haunt(self):
        twin, view = self.haunted, self.haunted.view(self.side)
        if self._asked(twin) or not (submission := self._ghost_submission(view)):
            return
        length, before = len(twin.records), self._real_units(twin)
        if isinstance(record := twin.submit(submission), str):
            return
        is_felt = self._exposes(record) or self._shares_a_stack() or self._is_an_attack(view, submission.action)
        if is_felt or self._real_units(twin) != before:
            twin.wind_back(length)
            return
        self.ghost_actions.append(submission.action)
        self._compare(f"a ghost's {submission.action} {json.dumps(submission.fields)}")
        if submission.action in FELT_LATER or self._asked(twin):
            twin.wind_back(length)


def _pause_for_everything(t):
    for side in t.sides:
        t.change(t.one(table.Habits, side), real_dice=True)
        for reaction in standing_orders.reactions(t.game).values():
            t.change(standing_orders.side_order(t, side, reaction), answer="ask")


def _bars_an_undo(record):
    """An agreed undo that a ghost's later action stands in the way of. To its asker that is a plain no."""
    return any(isinstance(fact, Line) and fact.text.startswith("It cannot be taken back") for fact in record.facts)


def _several(value):
    return value if isinstance(value, list | tuple) else (value,)
