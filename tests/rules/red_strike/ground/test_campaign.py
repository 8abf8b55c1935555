"""A seeded bot plays a whole campaign, knowing only what the JSON API tells it."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate

from referee.engine.fields import Field
from referee.engine.questions import Question
from referee.rules.strike.ledger import LedgerLine
from tests.support.bot import value_for
from tests.support.ground import order
from tests.support.served import Served

FORCES = """
nato,Blue HQ,ground,hq,1716,1,,corps,Blue,,artillery,US
nato,Blue 1,ground,armor,1916,30,25,brigade,Blue,,,US
nato,Blue 2,ground,infantry,1917,25,20,brigade,Blue,,,US
nato,Blue 3,ground,armor,1916,20,15,brigade,Blue,,,US,,GT5
nato,Home Guard,ground,infantry,1505,20,15,brigade,,,,,,GT3-T
wp,Red HQ,ground,hq,2216,1,,army,Red,,artillery,USSR
wp,Red 1,ground,armor,2016,30,25,division,Red,,,USSR
wp,Red 2,ground,armor,2017,30,25,division,Red,,,USSR
wp,Red 3,ground,armor,2216,20,15,division,Red,,,USSR,,GT8-L1
"""
WANTED = {
    *("bring-on", "assign-reserves", "set-income", "set-supply", "move-ground", "ground-attack", "take-objective"),
    *("repair-hq", "rebuild-hq"),
}
KEENNESS = {"assignment": 1, "supply": 1, "end": 0.6, "combat": 0.5}
"""Its chance to act in a phase."""
OPTIONAL = {("units", "set-supply"), ("ports", "set-income"), ("line1", "set-income")}
"""Fields that it fills in though it need not."""


def field_of(schema):
    choices = tuple((value, "") for value in schema.get("choices", ()))
    limits = {"low": schema.get("min", 0), "high": schema.get("max", 999)}
    return Field(schema["name"], "", schema["type"], choices, schema.get("default"), not schema["required"], **limits)


class Bot:
    def __init__(self, game, seed):
        self.game, self.rng, self.accepted = game, random.Random(seed), Counter()

    def get(self, seat, path):
        response = self.game.request(seat, path)
        assert response.status_code == 200
        return response.json

    def act(self, seat, offer):
        fields = {}
        for field in map(field_of, offer["fields"]):
            if field.required or field.type == "choice" or (field.name, offer["id"]) in OPTIONAL:
                value = value_for(replace(field, optional=False, default=None), self.rng)
                # The Channel would cut the campaign short.
                fields[field.name] = "city" if value == "channel" else value
        response = self.game.post(seat, offer["id"], fields, anyway=offer["id"] == "ground-attack")
        assert response.status_code in (200, 422), response.text
        assert response.status_code == 200 or not offer["question"], response.json
        self.accepted[offer["id"]] += response.status_code == 200

    def answer_everything(self):
        """Until neither side has a question."""
        quiet = 0
        for side in ("wp", "nato") * 20:
            first = self.get(side, "/api/actions")[0]
            quiet = 0 if first["question"] else quiet + 1
            if quiet == 2:
                return
            if first["question"]:
                self.act(side, first)
        raise AssertionError(f"Stuck at {first}")

    def play_phase(self, turn):
        if self.rng.random() < KEENNESS.get(turn["phase"].partition("-")[0], 0.15):
            side = self.rng.choice(turn["active"])
            if timely := [each for each in self.get(side, "/api/actions") if each["now"] and each["id"] in WANTED]:
                self.act(side, offer := self.rng.choice(timely))
                if offer["id"] == "ground-attack":
                    self.answer_everything()
        for side in turn["active"]:
            assert self.game.post(side, "next-phase").status_code == 200


def test_a_campaign_is_played_to_its_result(tmp_path):
    game = Served(tmp_path, "red-strike-99-red-balloons", order(FORCES))
    bot = Bot(game, 1)
    for _ in range(15 * 12):
        bot.play_phase(bot.get("table", "/api/view")["turn"])

    shown, truth = bot.get("table", "/api/view"), game.view("umpire")
    assert (shown["turn"]["number"], shown["turn"]["over"], shown["waiting"]) == (15, True, [])
    assert not truth.all(Question)
    assert bot.accepted["ground-attack"] >= 15
    assert all(bot.accepted[each] for each in WANTED - {"repair-hq", "rebuild-hq"})

    # The ledgers, against the log that each side was given as it played.
    scores = {}
    for side, name in truth.settings.sides.items():
        log = "\n".join(entry["text"] for entry in bot.get(side, "/api/log")["entries"]).replace("−", "-")
        changes = [(int(n), int(left)) for n, left in re.findall(r"^([+-]\d+) SP, .+: (\d+) left", log, re.M)]
        assert len(changes) > 15
        assert list(accumulate(n for n, _ in changes)) == [left for _, left in changes]
        assert changes == [(line.points, line.level) for line in truth.all(LedgerLine, side)]
        assert shown["readings"][f"{name} SP"] == str(changes[-1][1])
        scores[name] = sum(map(int, re.findall(rf"^{name} ([+-]\d+) VP", log, re.M)))
    winner, loser = sorted(scores, key=scores.get, reverse=True)
    high, low = scores[winner], scores[loser]
    assert high > 0
    result = f"A victory for {winner}, {high} VP to {low}." if high > low else f"A draw, at {high} VP each."
    assert shown["readings"]["Result"] == result
