"""Hide and Seek: a tiny title that touches no core file. The engine's tests play it."""

import sys
from dataclasses import dataclass

from referee.engine.charts import Chart
from referee.engine.declare import action, procedure, step
from referee.engine.dice import D6
from referee.engine.fields import choice, hex_field, number, text
from referee.engine.game import Game
from referee.engine.odds import walk
from referee.engine.picks import pick
from referee.engine.questions import Ask
from referee.engine.things import Card, Contact, Thing
from referee.engine.turns import Phase, during, in_phase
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
    t.require(in_phase(t, "day"), "Scouts rest at night.", "1")
    t.say(f"{t.change(t.get(Scout, unit), hex=hex, found=False).name} sneaks to {hex}.")


@action("seek", "Seek", group="Play", form=lambda view, _: [hex_field()], now=during("day"))
def seek(t, hex):
    t.announce(f"{t.side_name(t.side)} searches {hex}.")
    for scout in t.all(Scout, t.enemy(t.side)):
        if scout.hex == hex:
            t.announce(f"{t.change(scout, found=True).name} is found.")


@procedure("shot", "A shot", ["2"], number("drm", "Modifier", 0, 3, default=0))
def shot(t, drm):
    roll = t.roll(D6, "shot") + drm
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
        hits, scout = shot.run(t, drm)["hits"], t.get(Scout, target)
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


def add_units(t, rows):
    for row in rows:
        t.add(Scout(side=row["side"], name=row["name"], hex=row["hex"]))


GAME = Game(
    id="hide-and-seek",
    title="Hide and Seek",
    sides={"blue": "Blue", "red": "Red"},
    modules=[*modules_of(), sys.modules[__name__]],
    charts={"damage": Chart.from_data("damage", DAMAGE)},
    phases=[Phase("day", "Day", "1"), Phase("night", "Night", "1")],
    unit_columns=[text("name", "Name"), hex_field()],
    add_units=add_units,
    modes=("table", "blind"),
)
SCOUTS = "side,name,hex\nblue,Robin,0101\nblue,Wren,0102\nred,Fox,0505\nred,Stoat,0506"
