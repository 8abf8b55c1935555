"""Every parser of ours, on damaged copies of good input: it reads or refuses, and does nothing else."""

import contextlib
import random
from pathlib import Path

import pytest

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.hexes import parse_hex
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.importers.boxfile import read_box
from referee.importers.charts.dice import dice_from
from referee.importers.check import check
from referee.importers.scenarios import read_scenario
from referee.rules import game_named
from referee.rules.strike import paths
from referee.rules.strike.counters.units import Marker
from referee.store import archive
from tests.support.play import Play

SAMPLES = Path(__file__).parent / "formats" / "1"
SCRAPS = [b"", b"\0", b'"', b"\n", b",", b"-", b"=", b"[", b"{}", b"9" * 30, b"1e999", b"\xff", "٣²".encode(), b"true"]
ORDER = b"side,name,type,hex,aa,quantity,arrives\nnato,Jet,air,0412,5,2,\nwp,Brigade,ground,04.13,1,1,GT3\n"
CHART = b"row,0,1,2,3\nair-naval,1,1,1,2\nground,1,1,2,2\n"


def damaged(good, rng):
    data = bytearray(good)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 4])] = rng.choice([*SCRAPS, good[at // 2 : at // 2 + 8]])
    return bytes(data)


def as_text(parse):
    return lambda data: parse(data.decode(errors="replace"))


def start(data):
    scenario = read_scenario("fuzzed", data)
    Match(game_named(scenario.game), b"", {}).run(Setup(scenario), Record("", "host"))


def path_parser():
    view = Play("red-strike", "side,name,type,hex\nwp,Boat,submarine,0505", mode="blind").view("wp")
    return as_text(lambda text: paths.plot(view, view.all(Marker)[0], text))


PARSERS = {
    "hexes": lambda: (b"04.12", as_text(parse_hex)),
    "dice": lambda: (b"3, 4 0", as_text(lambda text: dice_from(text)(D10, "attack"))),
    "paths": lambda: (b"0507 0809, 1010", path_parser()),
    "orders": lambda: (ORDER, lambda data: check(data, game_named("red-strike"))),
    "charts": lambda: (CHART, lambda data: check(data, game_named("red-strike"))),
    "scenarios": lambda: ((SAMPLES / "scenario.toml").read_bytes(), start),
    "box files": lambda: ((SAMPLES / "box.json").read_bytes(), read_box),
    "exports": lambda: ((SAMPLES / "game.jsonl").read_bytes(), lambda data: archive.read(data.splitlines())),
}


@pytest.mark.parametrize("name", PARSERS)
def test_damaged_input_is_read_or_refused(name):
    (good, parse), rng = PARSERS[name](), random.Random(name)
    parse(good)
    for _ in range(150):
        with contextlib.suppress(Refusal):
            parse(damaged(good, rng))
