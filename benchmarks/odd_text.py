"""Sends odd and overlong text to every field, query argument and parser, and prints what fails or is slow."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.map import map_text
from tests.support.served import Served

SLOW_SECONDS = 1
SCRAPS = ("9", "٣", " ", "-", "0101 ", "0101 3030 ", "A1 0101 ", "1/", "(", "\\", "\0")
TEXTS = ["²", *((scrap * size)[: size - 1] + "1" for scrap in SCRAPS for size in (200, 10_000))]
QUERIES = ("after", "wait", "before", "start", "find", "of", "group", "at", "hex", "path", "sheet", "turn")
MAPS = (
    "sea: " + "0101 " * 79_000,
    "sea: 0000-9999\n" * 25_000,
    "sea: 0101\n" * 39_000,
    "area: 0000-9999\n" * 24_000,
    "sea: 0000-9999\n" + "area: 0000-9999\n" * 24_000,
    "".join(f"name {n}: 0101\n" for n in range(22_000)),
    "sea: " + "9" * 390_000,
)


def nested(depth: int) -> Any:
    return {"a": nested(depth - 1)} if depth else []


def requests(game: Served) -> Iterator[tuple[str, Callable[[], Any]]]:
    side = game.view("umpire").sides[0]
    tried = set()
    for seat in (side, "umpire"):
        for action in game.request(seat, "/api/actions").json:
            given = {field["name"]: (field.get("choices") or [None])[0] for field in action["fields"]}
            for field in action["fields"]:
                name = field["name"]
                kind = (action["id"], name) if field["type"] in ("text", "lines") else field["type"]
                for value in () if kind in tried else (*TEXTS, "\ud83d", 10**4000, nested(600), [[]] * 100_000):
                    send = partial(game.post, seat, action["id"], given | {name: value}, anyway=True)
                    yield f"{action['id']} {name}={str(value)[:12]!a}", send
                tried.add(kind)
    for rule in game.app.url_map.iter_rules():
        if rule.rule.startswith(("/play", "/api")) and not rule.arguments and "stream" not in rule.rule:
            for value in ("9" * 4000, "-" + "9" * 300, "9" * 5000, "²", "\0", "(" * 10_000):
                query = dict.fromkeys(QUERIES, value)
                yield f"{rule.rule}?{value[:5]!a}", partial(game.request, side, rule.rule, query_string=query)


def attempt(name: str, run: Callable[[], Any]) -> float:
    began = time.process_time()
    try:
        with suppress(Refusal):
            run()
    except Exception as error:
        print(f"FAILS  {name}: {error!r:.80}")
    if (took := time.process_time() - began) > SLOW_SECONDS:
        print(f"{took:.1f} s  {name}")
    return took


def main() -> None:
    times = [attempt(f"map {text[:40]!a}", partial(map_text.read, f"area: 0000-9999\n{text}", ())) for text in MAPS]
    for scenario in ("red-strike-practice", "gulf-strike-practice", "baltic-practice"):
        with tempfile.TemporaryDirectory() as folder:
            game = Served(Path(folder), scenario, mode="table" if "baltic" in scenario else "blind")
            times += [attempt(f"{scenario}: {name}", run) for name, run in requests(game)]
    print(f"{len(times):,} inputs; the slowest took {max(times):.2f} s.")


if __name__ == "__main__":
    main()
