"""Hide and Seek: a tiny title that touches no core file. The engine's tests play it."""

import sys
from dataclasses import dataclass

from referee.engine import events, timetable
from referee.engine.actions import ending
from referee.engine.dice import D6
from referee.engine.forms.fields import choice, hex_field, number, text
from referee.engine.forms.unit_fields import pick
from referee.engine.game import Game
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.odds import walk
from referee.engine.play.turns import during
from referee.engine.running.start import ENGINE_HOOKS
from referee.engine.state.questions import Ask
from referee.engine.steps import Phase
from referee.engine.things import Card, Contact, Thing
from referee.rules.aids import AidChart
from referee.rules.loading import modules_of

DAMAGE = {
    **{"title": "Damage", "where": "player aid", "needed_for": "Shots", "rules": ["2"]},
    **{"row_title": "row", "column_title": "Roll", "rows": ["hits"], "columns": list(range(1, 10))},
    "cell": {"type": "number", "low": 0, "high": 9},
    "known": [{"row": "hits", "column": 1, "value": 0, "source": "printed", "rule": "2"}],
    "practice": {"hits": [0, 0, 0, 1, 1, 2, 2, 2, 3]},
}


@dataclass(frozen=True, kw_only=True)
class Scout(Thing):
    kind = "scout"

    hex: str = ""
    hits: int = 0
    found: bool = False

    def disclose(self, viewer, world):
        return self if viewer == self.side else self.showing("name", "hex", "hits", "found") if self.found else None

    def card(self, view):
        return Card(self.name, self.hex, "Scouts")

    def cannot_be_in(self, terrain):
        return "sea" if "sea" in terrain else ""

    def kept_out_by(self, world, hex):
        return next((each for each in world.all(Scout) if each.hex == hex and each.side != self.side), None)

    def contact(self, view):
        return Contact(self.name, self.hex, self.hits, self.found)


@action(
    "sneak",
    "Sneak",
    group="Play",
    form=lambda view, _: [pick("unit", "Scout", view.mine(Scout)), hex_field()],
    now=during("day"),
    undo="free",
)
def sneak(t, unit, hex):
    t.say(f"{t.change(t.get(Scout, unit), hex=hex, found=False).name} sneaks to {hex}.")


@action("seek", "Seek", group="Play", form=lambda view, _: [hex_field()], now=during("day"))
def seek(t, hex):
    t.announce(f"{t.side_name(t.side)} searches {hex}.")
    for scout in t.all(Scout, t.enemy(t.side)):
        if scout.hex == hex:
            t.announce(f"{t.change(scout, found=True).name} is found.")


@procedure("shot", "A shot", ["2"], number("drm", "Modifier", 0, 3, default=0))
def shot(t, drm, at=""):
    roll = t.roll(D6, "shot", prompt=at and f"at {at}") + drm
    t.say(f"Rolled {roll}.", "2", "working")
    return {"hits": t.chart("damage", "hits", roll)}


def _shoot_form(view, chosen):
    return [pick("target", "Target", view.theirs(Scout)), number("drm", "Modifier", 0, 3, default=0, amendable=True)]


@action(
    "shoot",
    "Shoot",
    group="Play",
    form=_shoot_form,
    forecast=lambda view, v: walk(view, lambda t: f"{shot.run(t, v['drm'])['hits']} hits"),
)
def shoot(t, target, drm):
    with t.among(t.everyone):
        scout = t.get(Scout, target)
        hits = shot.run(t, drm, scout.name)["hits"]
        t.say(f"{t.change(scout, hits=scout.hits + hits).name} takes {hits}.", style="result")


@action("duel", "Duel", group="Play")
def duel(t):
    t.announce("A duel.")
    t.then(show_hands)


@step("show-hands")
def show_hands(t):
    hand = [choice("hand", "Hand", ["rock", "paper"])]
    answers = t.ask_together(*(Ask(side, "Choose", hand, waiting="Both are choosing.") for side in t.sides))
    t.announce(" against ".join(answer["hand"] for answer in answers))


def _patrol_form(view, chosen):
    quarry = pick("quarry", "Towards", view.theirs(Scout), optional=True)
    return [pick("unit", "Scout", view.mine(Scout)), hex_field(), quarry]


@action("patrol", "Patrol", group="Play", form=_patrol_form)
def patrol(t, unit, hex, quarry):
    """A scout that lies hidden in the hex may pounce, and is asked in secret."""
    placement.check(t, hex, [t.get(Scout, unit)], start=t.get(Scout, unit).hex, reach=9)
    for lurker in t.all(Scout, t.enemy(t.side)):
        if lurker.hex == hex:
            t.then_as(lurker.side, pounce, lurker=lurker.id, prey=unit)
    t.then(end_patrol, unit=unit, hex=hex)


@step("pounce")
def pounce(t, lurker, prey):
    go = choice("go", "Go", ("yes", "no"))
    if (
        t.get(Scout, lurker).hits < 9
        and t.ask(t.side, "Pounce?", go, help=f"With {t.get(Scout, lurker).name}.")["go"] == "yes"
    ):
        t.change(t.get(Scout, prey), hits=t.get(Scout, prey).hits + 1)


@step("end-patrol")
def end_patrol(t, unit, hex):
    t.say(f"{t.change(t.get(Scout, unit), hex=hex).name} ends its patrol in {hex}.")


@action("rest", "Rest", group="Play", form=lambda view, _: [pick("unit", "Scout", view.mine(Scout))])
def rest(t, unit):
    """A question that is nobody else's business."""
    if t.one(Camp, t.side).struck:
        return
    healed = t.ask(t.side, "How long?", number("hours", "Hours"))["hours"]
    t.change(t.get(Scout, unit), hits=max(0, t.get(Scout, unit).hits - healed))


@dataclass(frozen=True, kw_only=True)
class Camp(Thing):
    kind = "camp"

    struck: bool = False


@action("strike-camp", "Strike camp", group="Play")
def strike_camp(t):
    """It names no scout, yet leaves none a place to rest."""
    t.change(t.one(Camp, t.side), struck=True)


@action("scorch", "Scorch a hex", group="Play", form=lambda view, _: [hex_field()])
def scorch(t, hex):
    t.announce(f"{hex} is scorched.")
    for scout in t.all(Scout, t.enemy(t.side)):
        if scout.hex == hex:
            t.privately(scout.side, dig_in, unit=scout.id)


@step("dig-in")
def dig_in(t, unit):
    hits = t.ask(t.side, "How badly?", number("hits", "Hits"))["hits"]
    t.change(t.get(Scout, unit), hits=t.get(Scout, unit).hits + hits)


@action("storm", "Storm", group="Play", form=_shoot_form, either_amends=True)
def storm(t, target, drm):
    """The defender says what cover it has; the attacker may shoot first; a defender that is hit runs."""
    t.announce(f"{t.get(Scout, target).name} is stormed.")
    t.then(charge, target=target, drm=drm)


@step("charge")
def charge(t, target, drm):
    scout = t.get(Scout, target)
    cover = t.ask(scout.side, "Cover?", number("cover", "Cover", default=0, amendable=True), waiting="Cover is sought.")
    t.ask(t.side, "Ready?", waiting="The attacker gets ready.", allows=("shoot",))
    with t.among(t.everyone):
        hits = max(0, t.roll(D6, "charge") + drm - cover["cover"] - 3)
        t.say(f"{t.change(scout, hits=scout.hits + hits).name} takes {hits}.", style="result")
    if hits > 2:
        t.then(run_away, unit=target)


@step("run-away")
def run_away(t, unit):
    scout = t.get(Scout, unit)
    hex = t.ask(scout.side, "Run where?", hex_field(), waiting="The defender runs.")["hex"]
    placement.check(t, hex, [scout], start=scout.hex, reach=2)
    t.announce(f"{t.change(scout, hex=hex).name} runs to {hex}.")


@action(
    "set-hits",
    "Set hits",
    group="Corrections",
    form=lambda v, _: [pick("unit", "", v.mine(Scout)), number("hits", "")],
    undo="free",
)
def set_hits(t, unit, hits):
    t.change(t.get(Scout, unit), hits=hits)


@action("claim", "Claim victory", group="Play")
def claim(t):
    ending.declare(t, f"{t.side_name(t.side)} wins.", by=t.side)


@action("nightfall", "Nightfall", group="Play")
def nightfall(t):
    ending.declare(t, "A draw.")


def add_units(t, rows):
    for row in rows:
        t.add(Scout(side=row["side"], name=row["name"], hex=row["hex"]))


GAME = Game(
    id="hide-and-seek",
    title="Hide and Seek",
    sides={"blue": "Blue", "red": "Red"},
    modules=[*modules_of(), sys.modules[__name__]],
    hooks=(*ENGINE_HOOKS, shot),
    timetable=(
        timetable.Row([sneak], [timetable.during("day")], "Scouts rest at night.", "1", is_secret=True),
        timetable.at_any_time(seek, shoot, duel, patrol, rest, strike_camp, scorch, storm, claim, nightfall),
    ),
    order_of_play=(
        events.start.runs(terrain.lay_out_map),
        events.taken_back.runs_nothing(),
        events.forces_imported.runs_nothing(),
        events.end_accepted.runs_nothing(),
        events.end_disputed.runs_nothing(),
    ),
    charts={"damage": AidChart.from_data("damage", DAMAGE)},
    phases=[Phase("day", "Day", "1"), Phase("night", "Night", "1")],
    unit_columns=[text("name", "Name"), hex_field()],
    add_units=add_units,
    modes=("table", "blind"),
)
SCOUTS = "side,name,hex\nblue,Robin,0101\nblue,Wren,0102\nred,Fox,0505\nred,Stoat,0506"
