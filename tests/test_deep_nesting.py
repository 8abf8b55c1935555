"""JSON and TOML nested about as deep as Python's stack, where reading succeeds and a later step may not."""

import inspect
import json
import sys

import pytest

from referee.engine.errors import Refusal
from referee.importers.boxfile import read_box
from referee.importers.check import check
from referee.store import archive, transfer
from tests.support.served import Served

BOX = (
    '{"file": "referee box", "format": 2, "games": {"red-strike": {"charts": {"combat-track": {"ground": {"1": @}}}}}}'
)


def checked(data):
    return check(data, None)


READERS = {
    "a box file": (BOX, read_box),
    "an export": (
        next(archive.write("red-strike", "@", [])).decode().replace('"@"', ' {"a": @}'),
        lambda data: archive.read([data]),
    ),
    "an order of battle": ('[{"name": @}]', checked),
    "a position": ("""game = "red-strike"\nposition = '{"id": "@@1", "kind": "unit", "name": @}'""", checked),
}


def nested(depth):
    return "[" * depth + "]" * depth


@pytest.mark.parametrize("name", READERS)
def test_every_depth_near_the_stacks_end_is_refused(name):
    text, read = READERS[name]
    room = sys.getrecursionlimit() - len(inspect.stack(0))
    for depth in (*range(room - 30, room), 1200, 100_000):
        with pytest.raises(Refusal):
            read(text.replace(" @}", f" {nested(depth)}}}").encode())


def test_a_deep_value_in_a_whole_export_or_an_action_is_refused(tmp_path):
    game = Served(tmp_path, "red-strike")
    record = game.open_game.payloads()[0].replace('"options":{', f'"options":{{"x":{nested(600)},')
    with pytest.raises(Refusal, match="Entry 1"):
        transfer.folded(game.store, archive.Archive("red-strike", 2, [json.loads(record)]))
    for depth in (600, 1200):
        body = f'{{"action": "add-unit", "fields": {{"name": {nested(depth)}}}}}'
        assert game.request("wp", "/api/actions", "POST", data=body).status_code == 400
