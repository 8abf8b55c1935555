"""Supply and control, traced by the app [1.4.1.1, 8.1-8.4, 15.1.3, 29]."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine import hexes
from referee.engine.map import map_layers, painting
from referee.rules.red_strike.battlefield import command, hexmarks
from referee.rules.red_strike.naval.mines import Minefield
from referee.rules.red_strike.politics.escalation import Cloud, Ruin
from referee.rules.red_strike.theatre import supply_lines
from tests.support.ground import FIELD, mapped, order, reach_of
from tests.support.play import Play, named, on_map
from tests.support.served import Served
from tests.support.twins import assert_twins

NECK = "sea: 0501-0509 0511-0520\n"
"""Every line of NATO's from the east passes 0510."""


def troops(side, name, hex, size="division", role="armor", formation=""):
    return f"{side},{name},ground,{role},{hex},9,6,{size},{formation},,,,6\n"


BLUE = troops("nato", "Blue", "0810")


def state(lines, units=BLUE, arrange=lambda t: None, name="Blue", **options):
    play = mapped(lines, units, "assignment", **options)
    play.run(arrange)
    return play.go_to("supply")[name].supply


def holder(play, hex, viewer="umpire"):
    return map_layers.control(play.view(viewer)).get(hex)


def line_of(play, name):
    view = play.view(play[name].side)
    return map_layers.supply_line(view, named(view, name))


@pytest.mark.parametrize(
    ("lines", "more", "supply"),
    [
        ("", "", "in"),
        ("mountain: 0510\nmajor-river: 0510/0610 0510/0609", "", "in"),
        ("impassable: 0510", "", "warned"),
        ("blocked: 0510/0610 0510/0609", "", "warned"),
        ("neutral: 0510", "", "warned"),
        ("control wp: 0510", "", "warned"),
        ("", troops("wp", "Red", "0510", "battalion"), "warned"),
        ("", troops("wp", "Red", "0409"), "warned"),
        ("", troops("wp", "Red", "0409", "regiment"), "in"),
        (
            "",
            troops("wp", "Red", "0409") + troops("nato", "A", "0510", "battalion") + troops("nato", "B", "0410"),
            "in",
        ),
        ("major-river: 0409/0510 0409/0410", troops("wp", "Red", "0409"), "in"),
        ("control wp: 0510\nclear: 0510\nport: 0815", "", "in"),
        ("control wp: 0510 0815\nport: 0815", "", "warned"),
    ],
)
def test_what_obstructs_a_line(lines, more, supply):
    assert state(NECK + lines, BLUE + more) == supply


@pytest.mark.parametrize(
    "arrange",
    [
        lambda t: hexmarks.interdict(t, "wp", "0510", 1),
        lambda t: hexmarks.interdict(t, "wp", "0810", 1),
        lambda t: t.add(Cloud(hex="0510")),
        lambda t: t.add(Ruin(side="nato", hex="0510")),
        lambda t: t.add(hexmarks.HexMark(name=hexmarks.UNREST, hex="0510")),
    ],
)
def test_so_does_each_marker_even_in_the_units_own_hex(arrange):
    assert state(NECK, arrange=arrange) == "warned"


def test_a_unit_is_cut_off_then_out_of_supply_and_back_in_at_once():
    play = mapped(f"{NECK}control wp: 0510", BLUE, "supply")
    states = [play["Blue"].supply, play.go_to("supply", 2)["Blue"].supply]
    assert "Out of supply: Blue" in play.log("nato")
    play.do("umpire", "set-control", hex="0510", holder="nato")
    assert [*states, play["Blue"].supply, play.go_to("supply", 3)["Blue"].supply] == ["warned", "out", "out", "in"]


def test_an_airdrop_blocks_a_map_edge_for_two_turns():
    play = mapped("", BLUE + troops("wp", "Paras", "0110", "regiment"), "assignment")
    assert [play.go_to("supply", turn)["Blue"].supply for turn in (1, 2, 3)] == ["warned", "out", "in"]


def test_west_berlin_is_first_checked_in_the_fourth_turn():
    play = mapped("west-berlin: 1810\ncontrol nato: 1810", troops("nato", "Berlin", "1810"), "assignment")
    assert [play.go_to("supply", turn)["Berlin"].supply for turn in (3, 4)] == ["in", "warned"]


@pytest.mark.parametrize(("hexes_of_sea", "supply"), [(40, "in"), (41, "warned")])
def test_a_coast_traces_forty_hexes_of_sea_to_a_port(hexes_of_sea, supply):
    island = f"01{hexes_of_sea + 2}"
    text = f"area: 0101-0150\nsea: 0101-0150\nport: 0101\ncoast: {island}\nriver:\nsupply nato:\ncontrol nato: 0101"
    play = Play(on_map("red-strike", text), order(troops("nato", "Blue", island)))
    assert play.go_to("supply")["Blue"].supply == supply


def test_mines_and_enemy_ships_close_the_sea():
    lines = "sea: 0601-1020\ncoast: 0810\nport: 0510\nzone Baltic: 0601-1020\n"
    assert state(lines) == "in"
    assert state(lines, arrange=lambda t: t.add(Minefield(side="wp", name="Baltic", level=1))) == "warned"
    ships = "".join(f"wp,Ship {hex},surface,,{hex}\n" for hex in hexes.neighbours("0810", hexes.DEFAULT_GRID))
    assert state(lines, BLUE + ships) == "warned"


@pytest.mark.parametrize(
    ("unit", "front", "is_advanced", "supply"),
    [
        ("1501", "1513", True, "in"),
        ("1510", "1513", True, "warned"),
        ("1501", "1514", True, "warned"),
        ("1510", "1514", False, "in"),
    ],
)
def test_the_wp_traces_four_hexes_to_its_hq_and_eight_on_to_a_front(unit, front, is_advanced, supply):
    units = troops("wp", "Red", unit, formation="3 Army") + troops("wp", "Army", "1505", "army", "hq", "3 Army")
    assert state("", units + troops("wp", "Front", front, "front", "hq"), name="Red", advanced=is_advanced) == supply


def test_where_an_unpainted_hex_might_carry_the_line_its_owner_is_asked():
    play = mapped(f"{NECK}erase: 0510", BLUE, "supply")
    assert (play["Blue"].supply, "does not tell whether these have a line of supply: Blue" in play.log("nato")) == (
        "in",
        True,
    )
    play.do("nato", "set-supply", units=["Blue"], state="warned")
    assert play.go_to("supply", 2)["Blue"].supply == "out"


def test_a_unit_shows_its_line_or_its_pocket_and_where_it_would_be_cut_off():
    play = mapped("", BLUE + troops("wp", "Red", "1110"))
    assert (line_of(play, "Blue").hexes[0], line_of(play, "Blue").hexes[-1]) == ("0810", "0110")
    play.run(lambda t: hexmarks.interdict(t, "nato", "1210", 1))
    cut_off = reach_of(play, "Red").cut_off()
    assert ("1210" in cut_off, "0914" in cut_off, "1310" in cut_off) == (True, False, False)
    play.do("umpire", "set-control", hex="0701", others="0701-0720 0901-0920 0809 0811", holder="wp")
    assert line_of(play, "Blue").pocket == ["0810"]


def test_troops_take_each_hex_that_they_enter_with_a_line_and_score_its_city():
    play = mapped("city: 0910", troops("wp", "Red", "1110") + troops("wp", "Paras", "0505", "regiment"))
    play.do("wp", "march", units=["Red"], path="1010 0910")
    play.do("wp", "move-ground", units=["Paras"], hex="0506")
    assert [holder(play, hex, "nato") for hex in ("1010", "0910", "0810", "0506")] == ["wp", "wp", "nato", "nato"]
    assert "City 0910" in play.log("table")


def test_command_range_keeps_to_controlled_hexes():
    def is_in_range(lines):
        play = mapped(lines, troops("wp", "Red", "1510", formation="A") + troops("wp", "HQ", "1514", "army", "hq", "A"))
        return command.reaches(play.view(), play["HQ"], play["Red"])

    assert (is_in_range("control nato: 1612"), is_in_range("control nato: 1512")) == (True, False)


def test_hidden_units_cut_a_line_without_showing_where(tmp_path):
    """In the twins the raider closes the neck from two places. Its victim learns the same in both."""
    games = []
    for lair in ("0409", "0410"):
        units = order(BLUE + troops("wp", "Raider", "0305"))
        game = Served(tmp_path / lair, on_map("red-strike", FIELD + NECK), units, mode="blind", hidden_ground=True)
        game.go_to("initiative-1").do("wp", "move-ground", units=["Raider"], hex=lair)
        games.append(game.go_to("end").go_to("supply"))
    assert_twins(*games, "nato", "table")
    view = games[0].view("nato")
    assert [unit["supply"] for unit in games[0].request("nato", "/api/view").json["units"]] == ["cut-off"]
    shown = map_layers.supply_line(view, named(view, "Blue"))
    assert not (shown.hexes or shown.pocket)


def test_ground_taken_in_secret_is_the_movers_secret_and_a_hidden_unit_stops_the_move():
    units = troops("wp", "Red", "1110") + troops("nato", "Blue", "0710")
    play = mapped("", units, mode="blind", hidden_ground=True)
    assert "0610" in reach_of(play, "Red").ways.costs
    play.do("wp", "march", units=["Red"], path="1010 0910 0810 0710", stop=False)
    assert play["Red"].hex == "0810"
    assert [holder(play, "1010", viewer) for viewer in ("umpire", "wp", "nato", "table")] == [
        "wp",
        "wp",
        "nato",
        "nato",
    ]
    play.go_to("supply", 2)
    assert (holder(play, "0810", "nato"), holder(play, "1010", "nato")) == ("wp", "nato")


SMALL = list(painting.block("0101", "0707"))
AROUND = {hex: [each for each in hexes.neighbours(hex, hexes.DEFAULT_GRID) if each in SMALL] for hex in SMALL}
SIDES = sorted({painting.hexside(a, b) for a in SMALL for b in AROUND[a]})
COSTS = {"clear": 1, "woods": 2, "mountain": 4, "river": 1, "major-river": 3}


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_reach_and_supply_agree_with_a_plain_search_on_random_maps(seed):
    rng = Random(seed)
    ground = {hex: rng.choice(["clear"] * 5 + ["woods", "woods", "mountain", "sea"]) for hex in SMALL}
    along = {side: rng.choice(["river", "major-river", "blocked"]) for side in rng.sample(SIDES, 25)}
    roads = set(rng.sample(SIDES, 20))
    land = [hex for hex in SMALL if ground[hex] != "sea"]
    source, *places = rng.sample(land, 9)
    friends, enemies, theirs = places[:4], places[4:6], set(rng.sample(land, 8))
    text = ["area: 0101-0707", *(f"{word}: {hex}" for hex, word in ground.items()), f"supply wp: {source}"]
    text += [f"{word}: {a}/{b}" for (a, b), word in (*along.items(), *((side, "road") for side in roads))]
    units = [troops("wp", f"W{hex}", hex) for hex in friends] + [troops("nato", f"N{hex}", hex) for hex in enemies]
    scenario = on_map("red-strike", "\n".join([*text, f"control nato: {' '.join(theirs)}"]))
    play = Play(scenario, order(*units), track_sequence=False)

    def cost(a, b):
        side = painting.hexside(a, b)
        if ground[b] == "sea" or b in enemies or (along.get(side) == "blocked" and side not in roads):
            return None
        return 0.5 if side in roads else COSTS[ground[b]] + COSTS.get(along.get(side), 0)

    zones = {b for a in enemies for b in AROUND[a] if along.get(painting.hexside(a, b)) in (None, "river")}
    least = {friends[0]: 0}
    for _ in range(12):
        for a in [hex for hex in least if hex == friends[0] or hex not in zones]:
            for b in (b for b in AROUND[a] if cost(a, b)):
                least[b] = min(least.get(b, 99), least[a] + cost(a, b) + (2 if a in zones else 0))
    assert reach_of(play, f"W{friends[0]}").ways.costs == {hex: mp for hex, mp in least.items() if mp <= 6}

    linked = {source} - (zones - set(friends))
    for _ in SMALL:
        linked |= {b for a in linked for b in AROUND[a] if cost(a, b) and (b in friends or b not in zones | theirs)}
    assert {unit.hex for unit in supply_lines.judged(play.view(), "wp").cut_off} == set(friends) - linked
