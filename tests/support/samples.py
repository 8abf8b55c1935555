"""The games that releases stored with a question open."""

import json
import lzma
from functools import cache

from referee.engine import migrations
from referee.engine.running.match import Match
from referee.engine.state.facts import Record
from referee.rules import games
from tests.support.stored_names import FORMATS


@cache
def waiting_games():
    """Each one's heading, with the whole of it unread under "line"."""
    return [
        {"format": int(path.parent.name), "line": line, **json.loads(line.partition(b',"question":')[0] + b"}")}
        for path in sorted(FORMATS.glob("*/waiting-games.jsonl.xz"))
        for line in lzma.decompress(path.read_bytes()).splitlines()
    ]


def opened(sample):
    game, stored = games()[sample["rules"]], json.loads(sample["line"])
    box = migrations.upgraded_cells(game, sample["format"], {tuple(cell[:3]): cell[3] for cell in stored["box"]})
    match = Match(game, b"test", box)
    for record in migrations.upgraded_records(game, sample["format"], stored["records"]):
        match.state.fold(Record.from_stored(record))
    return match
