"""The `referee` command."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import platformdirs

from referee.engine.actions.common import result_text
from referee.engine.errors import Refusal, quoted
from referee.engine.game import Game
from referee.engine.play import odds
from referee.engine.running.offers import schema
from referee.engine.running.start import Setup
from referee.importers.charts.dice import dice_from
from referee.importers.check import check
from referee.importers.scenarios import find_scenario, read_joining, shipped
from referee.importers.spreadsheets.sheets import read_file, read_sheets
from referee.importers.vassal.report import check_module, is_module
from referee.rules import game_named
from referee.rules.named_forces import with_order_of_battle
from referee.store import backup, commanders, transfer
from referee.store.archive import Damaged
from referee.store.database import FILE_NAME, StoreError
from referee.store.files import write_whole
from referee.store.game_store import GameStore, NewGame

Arguments = argparse.Namespace


@dataclass(frozen=True)
class Output:
    data: Any
    text: str
    status: int = 0


@contextmanager
def _store(args: Arguments) -> Iterator[GameStore]:
    store = GameStore(args.data)
    with closing(store.database):
        yield store


def _serve(args: Arguments) -> None:
    from referee.web.server import serve  # Flask is slow to import, and no other command needs it.

    if not 0 <= args.port <= 65535:
        raise Refusal(f"{args.port} is not a port. Ports run to 65535.")
    with _store(args) as store:
        serve(store, args.host, args.port, args.allow_host, browser=not args.no_browser)


def _scenarios(args: Arguments) -> Output:
    found = [{"id": s.id, "game": s.game, "title": s.title, "units": len(s.units)} for s in shipped().values()]
    return Output(found, "\n".join("{id}: {title} ({units} units)".format(**each) for each in found))


def _made(game: NewGame) -> Output:
    lines = [f"Game {game.id}. Its API tokens:", *(f"  {role}: {token}" for role, token in game.tokens.items())]
    return Output({"game": game.id, "seats": game.tokens}, "\n".join(lines))


def _new(args: Arguments) -> Output:
    scenario, notes = find_scenario(args.scenario, partial(_box, args))
    if args.units:
        box = _box(args, game_named(scenario.game))
        book = read_sheets(read_file(args.units))
        reading, warnings = read_joining(scenario, book, box)
        notes = [*notes, *book.unread, *reading.left_out, *warnings]
        scenario = with_order_of_battle(scenario, reading.units)
    for note in notes:
        print(f"referee: {note}", file=sys.stderr)
    with _store(args) as store:
        return _made(store.create(Setup(scenario, args.mode, computer=args.computer), args.seed))


def _seat(args: Arguments) -> Output:
    with _store(args) as store:
        if store.open(args.game).is_deleted:
            raise Refusal("That game is deleted. Bring it back from the first page.")
        token = commanders.token_for(store, args.game, args.side.strip().casefold(), args.name)
    return Output({"token": token}, f"Every seat is told. The API token of {args.name.strip()}: {token}")


def _procedures(args: Arguments) -> Output:
    game = game_named(args.game)
    found = [
        {
            "id": each.id,
            "title": each.title,
            "rules": each.rules,
            "fields": list(map(schema, each.fields)),
            "resolves": True,
        }
        for each in game.procedures.values()
    ]
    # What only a game in progress can do has no fields here: they depend on that game.
    found += [
        {"id": each.id, "title": getattr(each, "title", each.id), "rules": each.rules, "fields": [], "resolves": False}
        for each in game.steps.values()
        if each.rules and each.id not in game.procedures
    ]
    lines = (
        f"{p.id}: {p.title}. Fields: {', '.join(f.name for f in p.fields) or 'none'}" for p in game.procedures.values()
    )
    return Output(found, "\n".join(lines))


def _box(args: Arguments, game: Game) -> Any:
    if not (args.data / FILE_NAME).exists():
        return {}
    with _store(args) as store:
        return store.box(game.id)


def _resolve(args: Arguments) -> Output:
    game = game_named(args.game)
    if args.procedure not in game.procedures:
        raise Refusal(
            f"{quoted(args.procedure)} is not a roll of {game.title}. Its rolls are: {', '.join(game.procedures)}."
        )
    procedure = game.procedures[args.procedure]
    raw = {}
    for pair in args.values:
        name, equals, value = pair.partition("=")
        if not equals or name in raw:
            raise Refusal(f"{quoted(pair)}: give each field once, as name=value.")
        raw[name] = value
    if args.odds:
        found = odds.procedure_odds(game, procedure, raw, _box(args, game))
        data = [{"result": result, "p": f"{p.numerator}/{p.denominator}"} for result, p in found.outcomes]
        lines = [f"{float(p):7.2%}  {result_text(result)}" for result, p in found.outcomes]
        if found.practice:
            lines.append("These odds use practice values, not the game's.")
        return Output({"odds": data, "practice": found.practice}, "\n".join(lines))
    done = odds.resolve(game, procedure, raw, _box(args, game), dice_from(args.dice))
    steps = [{"text": line.text, "rule": line.rule or procedure.rules[0]} for line in done.lines]
    text = "\n".join([*("{text} [{rule}]".format(**each) for each in steps), result_text(done.result)])
    return Output({"result": done.result, "steps": steps, "dice": done.dice, "practice": done.practice}, text)


def _check(args: Arguments) -> Output:
    if is_module(args.file):
        return Output(*check_module(args.file))
    joining = find_scenario(args.scenario, partial(_box, args)).scenario if args.scenario else None
    title = joining.game if joining else args.game
    return Output(*check(read_file(args.file), game_named(title) if title else None, partial(_box, args), joining))


def _write_copy(args: Arguments, copy: Callable[[GameStore], Iterable[bytes]]) -> Output:
    if args.file.is_dir() or not args.file.parent.is_dir():
        raise Refusal(f"Cannot write {args.file}: name a file in a folder that exists.")
    if not (args.data / FILE_NAME).is_file():
        raise Refusal(f"There are no games in {args.data}.")
    if args.file.resolve() == (args.data / FILE_NAME).resolve():
        raise Refusal(f"{args.file} is where the games are kept. Name another file.")
    try:
        with backup.rescued(args.data, args.file.parent) as store:
            write_whole(args.file, copy(store))
    except OSError as error:
        raise Refusal(f"Cannot write {args.file}: {error.strerror}.") from None
    return Output({"file": str(args.file)}, f"Wrote {args.file}. It holds every secret, so all seats are told.")


def _export(args: Arguments) -> Output:
    return _write_copy(args, lambda store: transfer.export_game(store, args.game))


def _backup(args: Arguments) -> Output:
    return _write_copy(args, lambda store: [backup.whole(store)])


def _restore(args: Arguments) -> Output:
    try:
        with args.file.open("rb") as file, _store(args) as store:
            # A running server would not see the box change under it.
            store.database.claim()
            done = backup.restore(store, file, replacing=args.replace)
    except OSError as error:
        raise Refusal(f"Cannot read {args.file}: {error.strerror}.") from None
    return Output(asdict(done), str(done))


def _import(args: Arguments) -> Output:
    found = transfer.read_archive(args.file)
    with _store(args) as store:
        return _made(transfer.import_game(store, found))


def _verify(args: Arguments) -> Output:
    try:
        entries = len(transfer.read_archive(args.file).records)
    except Damaged as damage:
        print(f"referee: {damage}", file=sys.stderr)
        return Output({"whole": False, "error": str(damage)}, f"{args.file} is not whole.", status=1)
    return Output({"whole": True, "entries": entries}, f"{args.file} is whole: {entries} entries.")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See `{self.prog} --help`.")


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = _Parser(
        prog="referee", description="A referee's assistant for paper wargames. With no command, it serves."
    )
    commands = parser.add_subparsers()

    def command(name: str, run: Callable[[Arguments], Output | None], help: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help)
        sub.add_argument(
            "--data",
            type=Path,
            default=platformdirs.user_data_path("referee"),
            metavar="DIR",
            help="where games are kept",
        )
        sub.add_argument("--json", action="store_true", help="print one JSON value")
        sub.set_defaults(run=run)
        return sub

    sub = command("serve", _serve, "serve the pages to the laptop and phones")
    sub.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: all)")
    sub.add_argument("--port", type=int, default=8585)
    sub.add_argument("--no-browser", action="store_true")
    sub.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="also answer to this name or https:// address"
    )
    command("scenarios", _scenarios, "list the shipped scenarios")
    sub = command("new", _new, "make a game and print its API tokens")
    sub.add_argument("scenario", help="a shipped scenario, a scenario file, or a title's id for an empty game")
    sub.add_argument("--mode", choices=("table", "blind"), default="table")
    sub.add_argument("--units", type=Path, metavar="FILE", help="an order of battle to add")
    sub.add_argument("--computer", default="", metavar="SIDE", help="the side that the computer plays")
    sub.add_argument("--seed", type=int, help="make the dice repeatable; every seat is told")
    sub = command("seat", _seat, "add a named commander to a side, and print its API token")
    sub.add_argument("game", help="the game's id")
    sub.add_argument("side")
    sub.add_argument("--name", required=True)
    command("procedures", _procedures, "list what a title resolves or tracks").add_argument("game")
    sub = command("resolve", _resolve, "make one roll, with no game")
    sub.add_argument("game")
    sub.add_argument("procedure")
    sub.add_argument("values", nargs="*", metavar="name=value")
    sub.add_argument("--dice", default="", help="real dice, in the order they are needed: 3,4")
    sub.add_argument("--odds", action="store_true", help="print the exact odds instead")
    sub = command("check", _check, "show how a file is read, storing nothing")
    sub.add_argument("file", type=Path)
    either = sub.add_mutually_exclusive_group()
    either.add_argument("--game")
    either.add_argument("--scenario", help="the scenario that an order of battle is to join (default: an empty game)")
    sub = command("export", _export, "write a whole game to a file")
    sub.add_argument("game", help="the game's id")
    sub.add_argument("file", type=Path)
    command("import", _import, "make a new game from an export").add_argument("file", type=Path)
    command("verify", _verify, "check that an export is whole").add_argument("file", type=Path)
    command("backup", _backup, "write every game, box and scenario to one file").add_argument("file", type=Path)
    sub = command("restore", _restore, "add what a backup has and this data folder lacks")
    sub.add_argument("file", type=Path)
    sub.add_argument("--replace", action="store_true", help="take the file's box values and scans where yours differ")
    return parser, dict(commands.choices)


def _parse(words: list[str]) -> Arguments:
    parser, commands = _parsers()
    if words and words[0] in commands:
        return commands[words[0]].parse_intermixed_args(words[1:])
    if words and (words[0] in ("-h", "--help") or not words[0].startswith("-")):
        return parser.parse_args(words)
    return commands["serve"].parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    # Redirected output on Windows is in a code page that lacks the rulebooks' signs and many names' letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        output: Output | None = args.run(args)
    except (Refusal, StoreError) as error:
        print(f"referee: {error}", file=sys.stderr)
        return 2
    if output:
        print(json.dumps(output.data) if args.json else output.text)
    return output.status if output else 0
