"""The scenario that a module makes, by its owner's answers. An answer that is not given is guessed."""

import re
from collections import Counter as Count
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from referee.engine import hexes
from referee.engine.catalogue import COUNTER_ART, roster_of
from referee.engine.charts import Box
from referee.engine.errors import Refusal
from referee.engine.game import Scenario
from referee.engine.map import terrain
from referee.engine.map.painting import Sheet
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.engine.words import count
from referee.importers.forces import misplaced, vetting
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import blank_unit
from referee.importers.pictures.decoding import Picture
from referee.importers.scenarios import TITLE, read_scenario, scenario_text
from referee.importers.vassal.boards import Spot
from referee.importers.vassal.guesses import CARRIER, Guess, carrier_role, nation_field, types_of
from referee.importers.vassal.map_choice import Answers, MapChoice, likeliest
from referee.importers.vassal.offer import NO_SETUP, Counter, Group, Offer, distinct
from referee.importers.vassal.sequences import plain
from referee.importers.vassal.surfaces import is_lettered
from referee.rules.named_forces import with_order_of_battle

LEFT_OUT = "out"
_DEAD = re.compile(r"dead|elimin|destroy|grave|casualt|kill|sunk|loss", re.IGNORECASE)
_UNUSED = "The rest of the palette"
_NOWHERE = "No map"


@dataclass(frozen=True)
class Made:
    """All that is to be stored."""

    scenario: Scenario
    scans: dict[str, Picture]
    faces: dict[str, Picture]
    aids: dict[str, Picture]
    box_map: str
    """The painting for a box that has none, if its owner wants it there too."""


@dataclass(frozen=True)
class Pile:
    """The pieces that lie in one place off the hexes, which come in with no hex or not at all."""

    field: str
    title: str
    counters: list[Counter]
    is_taken: bool


class Draft:
    def __init__(self, offer: Offer, sheets: Sequence[str], box: Box, answers: Answers) -> None:
        self.offer, self.box, self.answers = offer, box, answers
        self.game = offer.game
        self.types = types_of(self.game)
        self.nation = nation_field(self.game)
        self.setup_key = answers["setup"] if answers.get("setup") in offer.setups else self._likeliest_setup()
        self.setup = offer.setups[self.setup_key]
        self.surfaces = offer.surfaces[self.setup_key]
        self.maps = dict(self._maps(sheets))

    def _likeliest_setup(self) -> str:
        """A module often starts with only its markers laid out, and leaves the units in its palette."""
        sided = {each for group in self.offer.groups if group.guess.side for each in group.counters}

        def merit(key: str) -> tuple[bool, bool, bool]:
            setup = self.offer.setups[key]
            has_units = any(self.offer.counter_of[piece] in sided or spot.grid for piece, spot in setup.placed)
            return setup.is_secret, has_units, key == NO_SETUP

        return max(self.offer.setups, key=merit)

    def board_field(self, sheet: str) -> str:
        return f"board:{sheet}:{self.setup_key}"

    def _maps(self, sheets: Sequence[str]) -> Iterator[tuple[str, MapChoice]]:
        spots = [spot for _, spot in self.setup.placed]
        for sheet in sheets:
            suited = [
                s
                for s in self.surfaces
                if s.grid and (len(sheets) == 1 or is_lettered(s.grid) == (sheet == "lettered"))
            ]
            surface = likeliest(suited, spots)
            if (given := self.answers.get(self.board_field(sheet))) is not None:
                surface = next((each for each in self.surfaces if each.key == given), None)
            if surface:
                yield sheet, MapChoice(self.offer, sheet, surface, self.answers)

    def is_ticked(self, field: str, usual: bool = False) -> bool:
        return self.answers[field] == "yes" if field in self.answers else usual

    @cached_property
    def _placed(self) -> list[tuple[Counter, Spot, str]]:
        def hex_at(spot: Spot) -> str:
            return next(filter(None, (each.hex_at(spot) for each in self.maps.values())), "")

        return [(self.offer.counter_of[piece], spot, hex_at(spot)) for piece, spot in self.setup.placed]

    @cached_property
    def _palette(self) -> list[Counter]:
        return [self.offer.counter_of[piece] for piece in self.offer.module.pieces]

    @cached_property
    def piles(self) -> list[Pile]:
        if self.setup_key == NO_SETUP:
            return []
        places = defaultdict(list)
        for counter, spot, hex in self._placed:
            if not hex:
                places[plain(spot.map) or _NOWHERE].append(counter)
        used = {counter for counter, _, _ in self._placed}
        if unused := [counter for counter in dict.fromkeys(self._palette) if counter not in used]:
            places[_UNUSED] = unused
        piles = []
        for title, counters in places.items():
            field = f"pile:{self.setup_key}:{title}"
            usual = title not in (_UNUSED, _NOWHERE) and not _DEAD.search(title)
            piles.append(Pile(field, title, counters, self.is_ticked(field, usual)))
        return piles

    @cached_property
    def _wanted(self) -> list[tuple[Counter, str]]:
        """Each piece that comes in unless its group is left out, with its hex."""
        if self.setup_key == NO_SETUP:
            return [(counter, "") for counter in dict.fromkeys(self._palette)]
        piled = [(counter, "") for pile in self.piles if pile.is_taken for counter in pile.counters]
        return [*((counter, hex) for counter, _, hex in self._placed if hex), *piled]

    @cached_property
    def copies(self) -> Count[Counter]:
        return Count(counter for counter, _ in self._wanted)

    @cached_property
    def groups(self) -> list[Group]:
        """With only the counters that are wanted, and those that are guessed to be markers last."""
        kept = (replace(each, counters=[c for c in each.counters if c in self.copies]) for each in self.offer.groups)
        return sorted((group for group in kept if group.counters), key=lambda group: not group.guess.side)

    def pieces_in(self, group: Group) -> int:
        return sum(self.copies[counter] for counter in group.counters)

    def said_of(self, group: Group) -> Guess:
        side, type, nation = (
            self.answers.get(f"{name}:{group.id}", guess)
            for name, guess in zip(Guess._fields, group.guess, strict=True)
        )
        return Guess(
            side if side in self.offer.sides else "",
            type if type in self.types else group.guess.type,
            nation if self.nation and self.nation.takes(nation) else "",
        )

    def _said_of_one(self, counter: Counter, usual: Guess) -> Guess:
        side = self.answers.get(f"own-side:{counter.id}", "")
        type = self.answers.get(f"own-type:{counter.id}", "")
        if side == LEFT_OUT:
            return usual._replace(side="")
        if side in self.offer.sides and side != usual.side:
            usual = usual._replace(side=side, nation="")
        return usual._replace(type=type) if type in self.types else usual

    @cached_property
    def verdicts(self) -> dict[Counter, Guess]:
        said = [(group, self.said_of(group)) for group in self.groups]
        return {counter: self._said_of_one(counter, usual) for group, usual in said for counter in group.counters}

    def _blank(self, said: Guess) -> dict[str, Any]:
        unit = blank_unit(ImportTarget.forces(self.game, self.offer.sides))
        unit |= {"side": said.side, "type": said.type}
        if said.type == CARRIER:
            unit |= {"type": "surface", "role": carrier_role(self.game)}
        if said.nation:
            unit["nation"] = said.nation
        for field in roster_of(self.game).narrowed(self.offer.known, said.side, unit["type"]):
            unit[field.name] = unit[field.name] or field.default or ""
        return unit

    def _house(self, units: list[dict[str, Any]]) -> None:
        """Aircraft in the hex of a base of their side are based there; at an airfield sooner than on a carrier."""
        roster = roster_of(self.game)
        if "base" not in roster.refers:
            return
        decks = [unit for unit in units if unit["type"] == "surface" and unit["role"]]
        fields = [unit for unit in units if unit["type"] == "base"]
        bases = {(base["side"], base["hex"]): base["name"] for base in (*decks, *fields) if base["hex"]}
        for unit in units:
            if roster.suits("base", unit["type"]) and (base := bases.get((unit["side"], unit["hex"]))):
                unit |= {"base": base, "hex": ""}

    @cached_property
    def units(self) -> list[dict[str, Any]]:
        blanks = {said: self._blank(said) for said in set(self.verdicts.values()) if said.side}
        units = [
            {**blanks[self.verdicts[counter]], "name": counter.name, "hex": hex, COUNTER_ART.name: counter.art}
            for counter, hex in self._wanted
            if self.verdicts[counter].side
        ]
        for side in self.offer.sides:
            own = [unit for unit in units if unit["side"] == side]
            for unit, name in zip(own, distinct([unit["name"] for unit in own]), strict=True):
                unit["name"] = name
        self._house(units)
        return units

    @cached_property
    def _sheets(self) -> dict[str, Sheet]:
        """Each wide enough for the pieces in half hexes at its edge."""
        sheets = {}
        for name, choice in self.maps.items():
            if choice.numbered:
                sheet = choice.numbered.sheet
                used = filter(None, (choice.hex_at(spot) for _, spot in self.setup.placed))
                firsts, seconds = zip(*map(hexes.numbers, (sheet.low, sheet.high, *used)), strict=True)
                low, high = (hexes.from_numbers(f(firsts), f(seconds), lettered=name == "lettered") for f in (min, max))
                sheets[name] = replace(sheet, low=low or sheet.low, high=high or sheet.high)
        return sheets

    @property
    def has_numbers(self) -> bool:
        return bool(self._sheets)

    @property
    def _areas(self) -> str:
        return "".join(f"{sheet.line()}\n" for sheet in self._sheets.values())

    def _map_text(self) -> str:
        """What is painted in the box, and what the rulebook prints, on the module's hexes."""
        start = self.offer.start
        own = terrain.read_own(self.game, str(start.extras.get("map", "")), self.offer.sides, self.offer.known.grid(""))
        boxed = terrain.read(self.game, str(self.box.get(terrain.BOX_KEY, "")))
        # Laying an area erases what is painted outside it.
        layers = [terrain.read(self.game, each.text() + self._areas, self.offer.sides).text() for each in (boxed, own)]
        text = terrain.read(self.game, "".join(layers), self.offer.sides).text()
        return text if "complete:" in text else f"{text}complete:\n"

    def _grids(self) -> dict[str, str]:
        lettered = "lettered_grid" if "lettered_grid" in self.game.options else "grid"
        options = {"lettered": lettered, "numbered": "grid"}
        return {option: self._sheets[name].grid for name, option in options.items() if name in self._sheets}

    @property
    def title(self) -> str:
        start, module = self.offer.start, self.offer.module
        name = module.name if start.id == start.game else start.title
        usual = name if self.setup_key == NO_SETUP else f"{name}: {self.setup.name}"
        return self.answers.get(f"title:{self.setup_key}", usual[:190])

    @cached_property
    def notes(self) -> list[str]:
        """What its owner should know before confirming, with no word of where any piece is."""
        notes = []
        taken = [(piece, spot) for piece, spot in self.setup.placed if self._is_taken(self.offer.counter_of[piece])]
        if turned := sum(self.offer.art[piece].is_reversed for piece, _ in taken):
            notes.append(f"Lying back up in the set-up: {count(turned, 'unit')}. They come in at full strength.")
        if lost := sum(bool(spot.grid and not hex) for counter, spot, hex in self._placed if self._is_taken(counter)):
            notes.append(f"On hexes that have no number here, and so with no hex: {count(lost, 'unit')}.")
        lettered = self._sheets.get("lettered")
        if lettered and "lettered_grid" not in self.game.options and lettered.grid != self._grids()["grid"]:
            notes.append(
                f"{self.game.title} measures both maps by one stagger, and these two differ. "
                "Distances on the lettered map may be out by a hex."
            )
        return notes + [each.reason for each in vetting.unsuited(self.offer.known, self.units)]

    def _is_taken(self, counter: Counter) -> bool:
        return counter in self.verdicts and bool(self.verdicts[counter].side)

    @property
    def hex_doubts(self) -> list[str]:
        return list(misplaced.faults(self.offer.known, self.units).values())

    def _scenario(self) -> Scenario:
        start = self.offer.start
        try:
            title = TITLE.read(self.title)
        except Refusal as refusal:
            raise Refusal(f"Title: {refusal}") from None
        extras = {**start.extras, "map": self._map_text()} if self.maps else start.extras
        bare = replace(start, title=title, units=(), options={**start.options, **self._grids()}, extras=extras)
        scenario = read_scenario("", scenario_text(with_order_of_battle(bare, self.units)).encode())
        for mode in self.game.modes:
            Match(self.game, b"trial", self.box).run(Setup(scenario, mode), Record("", "host"))
        return scenario

    def made(self) -> Made:
        """Refused while an answer is lacking, or if it would not start in every way of playing."""
        if lacks := [each.lacks for each in self.maps.values() if each.lacks]:
            raise Refusal("\n".join(lacks))
        parts = [part for each in self.maps.values() for part in each.surface.parts]
        if len(set(parts)) < len(parts):
            raise Refusal("One board is chosen for both maps. Choose None for one of them.")
        if self.copies and not self.units and not self.maps:
            raise Refusal("Every piece is left out, and there is no map. Give a group of pieces its side.")
        scans = {
            name: replace(picture, points=each.numbered.points if each.numbered else ())
            for name, each in self.maps.items()
            if (picture := each.picture)
        }
        faces = {name: self.offer.faces[name] for unit in self.units for name in unit[COUNTER_ART.name].split()}
        aids = {title: each for title, each in self.offer.aids.items() if self.is_ticked(f"aid:{title}", True)}
        return Made(self._scenario(), scans, faces, aids, self._areas if self.is_ticked("box") else "")
