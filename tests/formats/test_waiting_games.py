"""Games that a release stored with a question open, one for each step that asks, open and play on."""

import json
import lzma
import random
from pathlib import Path

import pytest

from referee.engine import migrations, offers
from referee.engine.errors import Refusal
from referee.engine.facts import Record
from referee.engine.match import Match, Submission
from referee.engine.questions import Question
from referee.rules import games
from referee.web.api import view_data
from tests.support.bot import fill

SAMPLES = [
    {"format": int(path.parent.name), "line": line, **json.loads(line.partition(b',"question":')[0] + b"}")}
    for path in sorted(Path(__file__).parent.glob("*/waiting-games.jsonl.xz"))
    for line in lzma.decompress(path.read_bytes()).splitlines()
]


def opened(sample):
    game = games()[sample["rules"]]
    box = migrations.upgraded_cells(game, sample["format"], {tuple(cell[:3]): cell[3] for cell in sample["box"]})
    match = Match(game, b"test", box)
    for record in migrations.upgraded_records(game, sample["format"], sample["records"]):
        match.state.fold(Record.from_stored(record))
    return match


def test_every_title_and_mode_is_sampled():
    assert {(each["rules"], each["mode"]) for each in SAMPLES} == {
        (id, mode) for id, game in games().items() for mode in game.modes
    }


@pytest.mark.parametrize("sample", SAMPLES, ids="{0[rules]}-{0[mode]}-{0[step]}-{0[purpose]}".format)
def test_it_opens_as_it_was_seen_and_its_questions_can_be_answered(sample):
    sample = sample | json.loads(sample["line"])
    match, rng = opened(sample), random.Random(1)
    truth = match.state.truth
    for side, seen in sample["seen"].items():
        view = match.state.view(side)
        units = [[unit[key] for key in ("id", "name", "hex", "hits")] for unit in view_data(view)["units"]]
        assert (sorted(units), len(view.log)) == (seen["units"], seen["entries"])
    deed = truth.get(Question, sample["question"]).deed
    match.state.close(match.run(lambda t: None, Record("", "host")))
    assert truth.lookup(deed).calls or not truth.lookup(deed).undone

    for _ in range(100):
        if not (question := next(iter(offers.questions(truth)), None)):
            break
        answer = Submission(question.side, question.id, fill(lambda _, q=question: q.fields, rng), anyway=True)
        try:
            match.state.close(match.submit(answer, Record("", question.side)))
        except Refusal:
            assert not match.state.is_mid_record
    assert not offers.questions(truth)
