"""A first guess at each piece's side, type and nation, from the words round it. Its owner has the last word."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from referee.engine.catalogue import roster_of
from referee.engine.game import Game
from referee.engine.state.world import World
from referee.engine.words import bare
from referee.importers.vassal.pieces import Piece
from referee.rules.strike.counters.nationality import NationField

CARRIER = "carrier"
"""Offered beside the title's types, since aircraft can be based on one."""
_MARKERS = "marker mkr mrk marqueur status info turn gameturn vp card deck dice die chit track control hit misc admin"
_BLOCS = (
    "nato us usa usn usaf usmc american allied blue uk british raf frg brd westgerman westgermany france french "
    "netherlands dutch belgium belgian denmark danish norway norwegian canada canadian",
    "wp pact warsawpact ussr soviet russian sov red gdr ddr eastgerman eastgermany poland polish czech czechoslovakia",
)
_TYPES = {
    "base": "base airbase airfield airport aerodrome",
    "supply-head": "supplyhead",
    "depot": "depot",
    "adn": "adn airdefense airdefence sam radar",
    "ewda": "ewda awacs aew e2 e3 a50 mainstay",
    "mpa": "mpa maritimepatrol p3 nimrod orion il38 tu142",
    "helicopter": "helicopter helo heli",
    "submarine": "submarine sub ssn ssbn ssgn ssk",
    CARRIER: "carrier cv cvn cvh",
    "battery": "battery coastal",
    "ground": "ground land army infantry inf armor armour armored tank mech mec cavalry cav artillery hq division div "
    "brigade bde regiment rgt corps airborne marine",
    "surface": "surface naval navy ship fleet cruiser destroyer frigate cg cgn ddg dd ffg ff bb sag convoy",
    "air": "air aircraft airforce plane fighter bomber squadron flight wing mig su tu tornado harrier mirage",
    "port": "port",
    "installation": "installation target",
}
"""The more particular come first."""
_WITHIN = {
    "air": ("base", "ewda", "mpa", "helicopter", "adn"),
    "surface": ("submarine", CARRIER, "battery", "mpa", "helicopter"),
    "ground": ("base", "adn", "depot", "supply-head"),
}
"""What a piece's own name may make of the type of its folder."""
_AIRCRAFT = re.compile(r"(?<![a-z0-9])(?:f-?|fb-?|ef-?|a-|b-)[0-9]{1,3}[a-z]?(?![a-z0-9])", re.IGNORECASE)


class Guess(NamedTuple):
    side: str
    """Empty to leave it out."""
    type: str
    nation: str = ""


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    """Each pair of words run together, then each word, with and without a plural's ending."""
    single = [
        word.casefold() for word in re.findall(r"[^\W\d_]+|[0-9]+", re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", text))
    ]
    words = [*map("".join, pairwise(single)), *single]
    return (*words, *(word[:-1] for word in words if word.endswith("s") and len(word) > 3))


def _first(texts: Iterable[str], meanings: Mapping[str, str]) -> str:
    return next((meanings[word] for text in texts for word in _words(text) if word in meanings), "")


def nation_field(game: Game) -> NationField | None:
    return next((column for column in game.unit_columns if isinstance(column, NationField)), None)


def carrier_role(game: Game) -> str:
    roles = [role for column in game.unit_columns if column.name == "role" for role, _ in column.choices]
    return next((role for role in roles if role in _TYPES[CARRIER].split()), "")


def types_of(game: Game) -> dict[str, str]:
    """A dummy stands for other counters, and needs more than a module tells."""
    column = next(column for column in game.unit_columns if column.name == "type")
    types = {type: label for type, label in column.choices if type != "dummy"}
    return types | ({CARRIER: "Aircraft carrier"} if carrier_role(game) else {})


class Guesser:
    def __init__(self, known: World, sides: Mapping[str, str], players: Sequence[str]) -> None:
        self._types = types_of(known.game)
        self._type_words = {type: words.split() for type, words in _TYPES.items() if type in self._types}
        # A title may have a type for each class of ship.
        classes = [type for type in self._types if type not in _TYPES]
        self._type_words = {type: [type] for type in classes} | self._type_words
        self._within = _WITHIN | {"surface": (*classes, *_WITHIN["surface"])}
        field = nation_field(known.game)
        self._nations = dict(field.spellings) if field else {}
        self._sides = self._side_words(known, sides)
        self._add_players(sides, [name for name in players if not re.search("(?i)solo|solit|ref|ump|obs", name)])

    def _side_words(self, known: World, sides: Mapping[str, str]) -> dict[str, str]:
        own = {side: {bare(part) for part in (*name.split("/"), name)} for side, name in sides.items()}
        words: dict[str, str] = {}
        for bloc in (each.split() for each in _BLOCS):
            for side in (side for side in sides if own[side].intersection(bloc)):
                words |= dict.fromkeys(bloc, side)
        narrowed = {side: roster_of(known.game).narrowed(known, side, "ground") for side in sides}
        for word, nation in self._nations.items():
            takers = [side for side, fields in narrowed.items() if any(field.takes(nation) for field in fields)]
            if owner := takers[0] if len(takers) == 1 else words.get(bare(nation)):
                words[word] = owner
        return words | {word: side for side in sides for word in own[side]}

    def _add_players(self, sides: Mapping[str, str], players: Sequence[str]) -> None:
        """The module's two players are the two sides: in their order, unless the name of either says otherwise."""
        if len(players) == 2:
            order = list(sides)
            if _first(players[:1], self._sides) == order[1] or _first(players[1:], self._sides) == order[0]:
                order.reverse()
            self._sides = dict(zip(map(bare, players), order, strict=True)) | self._sides

    def _types_in(self, texts: Iterable[str]) -> Iterator[str]:
        for text in texts:
            words = set(_words(text))
            yield from (type for type, own in self._type_words.items() if words.intersection(own))
            if _AIRCRAFT.search(text):
                yield "air"

    def _type(self, piece: Piece) -> str:
        own = list(self._types_in((*piece.hints, piece.name)))
        given = next(self._types_in(piece.folders[::-1]), "")
        if not given:
            return next(iter(own), "")
        return next((type for type in own if type in self._within.get(given, ())), given)

    def guess(self, piece: Piece) -> Guess:
        texts = (*piece.folders[::-1], *piece.hints, piece.name)
        type = self._type(piece)
        markers = dict.fromkeys(_MARKERS.split(), "yes")
        is_marker = _first(piece.folders[-1:], markers) or (not type and _first(texts, markers))
        usual = "ground" if "ground" in self._types else "surface"
        side = "" if is_marker else _first(texts, self._sides)
        nation = _first(texts, {word: each for word, each in self._nations.items() if each != "NATO"}) if side else ""
        return Guess(side, type if type and not is_marker else usual, nation)
