"""A seeded bot plays a whole campaign, knowing only what the JSON API tells it."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate

import pytest

from referee.engine.forms.fields import Field
from referee.engine.state.questions import Question
from referee.rules import game_named
from referee.rules.strike.ledger import LedgerLine
from tests.support.bot import value_for
from tests.support.play import scenario_of
from tests.support.served import Served

GAME = game_named("red-strike")
ADDED = """
side,name,type,role,hex,strength,reduced,size,missile,mines,capacity,arrives
nato,Blue Reserve,ground,armor,1316,20,15,brigade,,,,GT5
nato,Home Guard,ground,infantry,1520,20,15,brigade,,,,GT3-T
nato,Lance,ground,missile,1716,1,,battalion,Practice SSM,,,
nato,Boomer,submarine,ssbn,0804,,,,,,2,
wp,Second Echelon,ground,armor,2216,20,15,division,,,,GT8-L1
wp,Scud,ground,missile,2216,1,,brigade,Practice SSM,,,
wp,Layer,submarine,,1605,,,,,lay,2,
"""
"""What the practice forces lack."""
OPTIONS = {name: True for name, option in GAME.options.items() if option.type == "flag"} | {
    "secret_supply": False,
    "hidden_damage": False,
    "movement_only": False,
}
ANY = GAME.actions.keys() - {"next-phase", "set-options", "propose-debrief", "undo", "amend", "concede", "propose-end"}
ANY -= {"agree-to-placement", "pass"}
"""All but those that end a phase, change the rules, wait for the umpire, or strike out lines of the ledgers."""
FIXED = {"play-card": {"defcon": 0}, "correct-tracks": {"level": 4}, "take-objective": {"what": "city"}}
"""So that no automatic victory cuts the campaign short."""
FIXED["missile-strike"] = {"hex": "1916"}  # It needs a target or a hex, and each alone is optional.
KEENNESS = {"ground-attack": 8, "launch": 8}
MISSION = (
    (True, {"move-marker"}),
    (True, {"reveal"}),
    (False, {"intercept", "anti-air"}),
    (True, {"strike", "strike-feba", "air-attack", "naval-attack"}),
)
"""What follows a launch, and whether the mission's own side does it."""
ENEMY = {"wp": "nato", "nato": "wp"}
GROUND_WAR = {
    *("bring-on", "assign-reserves", "set-income", "set-supply", "move-ground", "ground-attack", "repulse"),
    *("take-objective", "play-card", "request-release", "nuclear-attack", "place-wallmeister", "record-feba-hits"),
}


def field_of(schema):
    choices = tuple((value, "") for value in schema.get("choices", ()))
    limits = {"low": schema.get("min", 0), "high": schema.get("max", 999)}
    default, optional = schema.get("default"), not schema["required"]
    return Field(schema["name"], "", schema["type"], choices, default=default, optional=optional, **limits)


class Bot:
    def __init__(self, game, seed):
        self.game, self.rng = game, random.Random(seed)
        self.tried, self.accepted = Counter(), Counter()

    def get(self, seat, path, /, **query):
        response = self.game.request(seat, path, query_string=query)
        assert response.status_code == 200
        return response.json

    def fill(self, seat, offer):
        """Where later fields depend on a value, the form is fetched again with it."""
        fields, seen, form = {}, set(), offer["fields"]
        while schema := next((each for each in form if each["name"] not in seen), None):
            field = field_of(schema)
            seen.add(field.name)
            is_keen = not field.many and not (field.type == "text" and offer["question"]) and self.rng.random() < 0.4
            if field.name == "verdict":
                fields["verdict"] = "open"
            elif field.name in FIXED.get(offer["id"], ()):
                fields[field.name] = FIXED[offer["id"]][field.name]
            elif field.required or is_keen or (field.many and not field.default):
                fields[field.name] = value_for(replace(field, optional=False, default=None), self.rng)
            if schema.get("refresh") and fields.get(field.name) not in (None, field.default):
                chosen = {name: ",".join(v) if isinstance(v, list) else v for name, v in fields.items()}
                again = (each for each in self.get(seat, "/api/actions", **chosen) if each["id"] == offer["id"])
                form = next(again, {"fields": []})["fields"]
        return fields

    def act(self, seat, offer):
        """A question must take any answer that its schema allows."""
        response = self.game.post(seat, offer["id"], self.fill(seat, offer), anyway=True)
        assert response.status_code in ((200,) if offer["question"] else (200, 422)), (offer, response.text)
        self.accepted[offer["id"]] += response.status_code == 200

    def answer_everything(self, side):
        for _ in range(200):
            # The umpire sees every open question, and its list is the quickest to draw.
            if not self.get("umpire", "/api/actions")[0]["question"]:
                return
            if (first := self.get(side, "/api/actions")[0])["question"]:
                self.act(side, first)
            else:
                side = ENEMY[side]
        raise AssertionError(f"Stuck at {first}")

    def staleness(self, offer):
        used = self.tried[offer["id"]] + 2 * self.accepted[offer["id"]]
        return used / KEENNESS.get(offer["id"], 2) - 1 if offer["now"] else used, self.rng.random()

    def take_action(self, side, among=ANY):
        """Whatever it has had least success with, the home page's buttons by preference."""
        offers = [each for each in self.get(side, "/api/actions") if each["id"] in among]
        if not offers:
            return
        offer = min(offers, key=self.staleness)
        self.tried[offer["id"]] += 1
        self.act(side, offer)
        self.answer_everything(side)
        if offer["id"] == "launch":
            for is_own, ids in MISSION:
                self.take_action(side if is_own else ENEMY[side], ids)

    def play_phase(self):
        shown = self.get("table", "/api/view")
        if shown["readings"].get("DEFCON") == "2":
            self.game.do("wp", "correct-tracks", level=4)
        self.take_action(self.rng.choice(shown["turn"]["active"]))
        for side in self.get("table", "/api/view")["turn"]["active"]:
            self.game.do(side, "next-phase")
        self.answer_everything("wp")


@pytest.mark.soak
def test_a_campaign_is_played_to_its_result(tmp_path):
    practice = scenario_of("red-strike-practice", last_turn=15)
    by_the_book = replace(practice, extras={key: each for key, each in practice.extras.items() if key != "score"})
    game = Served(tmp_path, by_the_book, ADDED, **OPTIONS, nato_supply=500, wp_supply=500)
    bot = Bot(game, 1)
    # Any nuclear attack or correction may give both sides release before either has asked for it.
    bot.take_action("wp", {"request-release"})
    for _ in range(15 * 12):
        bot.play_phase()

    shown, truth = bot.get("table", "/api/view"), game.view("umpire")
    assert (shown["turn"]["number"], shown["turn"]["over"], shown["waiting"]) == (15, True, [])
    assert not truth.all(Question)
    played = {id for id in GAME.actions if bot.accepted[id]}
    assert bot.accepted["ground-attack"] >= 8
    assert played >= GROUND_WAR
    assert len(played) >= 65
    groups = {GAME.actions[id].group for id in played}
    assert groups >= {"Air", "Naval", "Detection", "Missiles", "Transport", "Special forces", "Corrections"}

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
