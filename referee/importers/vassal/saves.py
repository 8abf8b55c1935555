"""A saved game: its pieces, and how its boards are laid out. All else is dropped, the players' passwords among it."""

import binascii
import io
from collections.abc import Mapping
from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.importers.vassal import limits
from referee.importers.vassal.archive import Archive
from referee.importers.vassal.boards import PICKER, Laid, Map, Spot
from referee.importers.vassal.limits import MB
from referee.importers.vassal.pieces import Definition, Piece, PieceReader
from referee.importers.vassal.sequences import at, commands, whole

_HEADER = b"!VCSK"
_WHAT = "a VASSAL saved game"


@dataclass(frozen=True)
class Setup:
    name: str
    layouts: Mapping[str, tuple[Laid, ...]]
    """By the name of each map."""
    placed: list[tuple[Piece, Spot]]
    is_secret: bool = False
    """It is somebody's game, and not one that the module's author published."""


def _text(data: bytes, unpacked: limits.Tally) -> str:
    # The oldest saves are not zipped.
    if not data.startswith((_HEADER, b"begin_save")):
        archive = Archive(io.BytesIO(data), _WHAT)
        if not (member := archive.find("savedGame")):
            raise Refusal(f"That is not {_WHAT}: it has no savedGame in it.")
        data = archive.read(member, limits.SAVE)
    unpacked.add(len(data) / MB)
    if data.startswith(_HEADER):
        try:
            key = int(data[5:7], 16)
            data = binascii.unhexlify(data[7:].rstrip()).translate(bytes(byte ^ key for byte in range(256)))
        except (ValueError, binascii.Error):
            raise Refusal("The saved game is damaged.") from None
    return data.decode(errors="replace")


def _position(definition: Definition) -> tuple[str, int, int]:
    state = definition.state
    return state[0], whole(at(state, 1)), whole(at(state, 2))


def read_save(name: str, data: bytes, maps: Mapping[str, Map], reader: PieceReader, unpacked: limits.Tally) -> Setup:
    every = commands(_text(data, unpacked))
    # A log file goes on with the moves that were made from there.
    every = every[: every.index("begin_log")] if "begin_log" in every else every
    added = [command for command in every if command.startswith("+/")]
    limits.PIECES.check(sum("/stack/" not in command[:40] for command in added))
    pickers = {command.partition("\t")[0]: command for command in every if PICKER in command[:300]}
    layouts = {each.name: each.layout(pickers.get(each.name + PICKER, "")) for each in maps.values()}
    pieces: list[Definition] = []
    stacked: dict[str, tuple[str, int, int]] = {}
    for definition in map(Definition.of, added):
        if definition.base[0] == "stack":
            stacked |= dict.fromkeys(definition.state[3:], _position(definition))
        elif definition.base[0] == "piece":
            pieces.append(definition)
    if not pieces and "begin_save" not in every:
        raise Refusal(f"That is not {_WHAT}, or is from a version that Referee cannot read.")
    placed = []
    for definition, piece in zip(pieces, reader.pieces(pieces), strict=True):
        map_name, x, y = stacked.get(definition.id) or _position(definition)
        found = maps.get(map_name)
        placed.append((piece, found.spot(layouts[map_name], x, y) if found else Spot("")))
    return Setup(name, layouts, placed)
