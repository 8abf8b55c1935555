"""Small Gulf Strike positions for tests. Charts hold practice values unless a test gives its own cells."""

from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.rules import game_named
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.units import Activations
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from tests.support.play import Play, quick_roll

US_BASE, SOVIET_BASE = "a|Home|base|nation=US hex=2010", "b|Field|base|nation=USSR aa=2 hex=2020"
EAGLE = "a|Eagle|air|model=F-15 nation=US aa=8 b=5 ecm=3 capacity=3 ma=6 base=Home"
PIG = "a|Pig|air|model=F-111 nation=US b=8 as=6 ecm=0 capacity=3 ma=9 base=Home"
MIGS = [f"b|MiG {n}|air|nation=USSR aa=6 ecm=0 capacity=3 ma=4 base=Field" for n in (1, 2)]
CARRIER = "a|CV-63|surface|nation=US aa=5 as=4 ecm=0 capacity=7 ma=4 hex=N11"
CRUISER = "b|Cruiser|surface|role=cg nation=USSR aa=6 as=7 b=3 ecm=0 capacity=4 ma=4 hex=2030"
DESTROYER = "a|Destroyer|surface|role=dd nation=US as=5 b=3 ss=6 ecm=0 capacity=3 ma=2 hex=2031"
TANKS = "a|Tanks|ground|role=armor nation=USSR size=division strength=12 reduced=6 ma=8 hex=2014"
RIFLES = "b|Rifles|ground|role=infantry nation=Iran size=division strength=4 reduced=2 ma=4 hex=2015"
ONE_HIT_A_BOX = {("combat-track", "air-naval", str(box)): 1 for box in range(13)}


def order(*units):
    """An order of battle from lines such as "a|Eagle|air|aa=8 nation=US". An underscore in a value is a space."""
    rows = []
    for line in units:
        side, name, kind, *rest = line.split("|")
        values = dict(pair.split("=") for pair in " ".join(rest).split())
        rows.append({"side": side, "name": name, "type": kind, **{k: v.replace("_", " ") for k, v in values.items()}})
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return "\n".join([",".join(columns), *(",".join(row.get(name, "") for name in columns) for row in rows)])


def always(attacker, defender):
    """A Combat Resolution Table with one result."""
    chart = game_named("gulf-strike").charts["assault-results"]
    cells = ((die, column) for die in chart.rows for column in chart.columns)
    return {("assault-results", *cell): f"{attacker}/{defender}" for cell in cells}


COLUMNS = ["1-3", "1-2", "-2", "0", "+1", "+2", "+3", "+4", *(f"{n}-1" for n in range(2, 16))]


def only(results):
    """A Combat Resolution Table of narrow COLUMNS, with no effect but for the attacker's Hits by (die, column)."""
    cells = ((die, column) for die in range(1, 11) for column in COLUMNS)
    table = {("assault-results", str(die), column): f"{results.get((die, column), 0)}/0" for die, column in cells}
    return table | {("assault-columns", "top", "headings"): " ".join(COLUMNS)}


class Gulf(Play):
    def __init__(self, *units, start="gulf-strike", box=None, **options):
        options.setdefault("political_events", False)
        super().__init__(start, order(*units) if units else "", box={**ONE_HIT_A_BOX, **(box or {})}, **options)

    def at(self, phase, turn=None):
        """Go to a phase, with naval moves to spare."""
        self.go_to(phase, turn)
        self.moves(5)
        return self

    def moves(self, left):
        self.run(lambda t: [t.change(t.one(Activations, side), left=left) for side in t.sides])

    def points(self, pool):
        return next(each.points for each in self.view().all(ledger.Pool) if each.name == pool)

    def stock(self, pool, points):
        self.run(lambda t: [t.change(each, points=points) for each in t.all(ledger.Pool) if each.name == pool])

    def nation(self, name):
        return nations.nation(self.view(), name)

    def site(self, hex):
        return geography.site(self.view(), hex)

    def marker(self, name):
        return self.view().lookup(self[name].marker)

    def fly(self, side, *names, to="", **fields):
        """Launch a mission and move it. Its marker's name."""
        self.do(side, "launch", mission=fields.pop("mission", "strike"), units=names, **fields)
        marker = self.marker(names[0]).name
        if to:
            self.do(side, "move-path", marker=marker, path=to)
        return marker

    def questions(self, side):
        return offers.questions(self.view(side))

    def answer_to(self, question, /, dice=None, **fields):
        """For a side that has several open."""
        self._submit(Submission(question.side, question.id, fields), dice)

    def let_pass(self, side, dice=None):
        """The side is being asked to react to a mission or a ship, and does not."""
        assert self.question(side).title.startswith("React to")
        self.answer(side, dice=dice)

    def spot(self, *names):
        """Arrange that these are detected."""
        units = [self[name] for name in names]
        self.run(lambda t: markers.reveal(t, units, ""))


def rolled(procedure, *dice, **fields):
    return quick_roll(procedure, dice, game="gulf-strike", **fields)
