import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from referee.cli import main
from referee.engine.errors import Refusal
from referee.importers.vassal import limits
from referee.importers.vassal.boards import Spot
from referee.importers.vassal.faces import Faces
from referee.importers.vassal.module import read_module
from tests.support import vassal as v
from tests.support.pictures import as_file

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"


def read(*parts, save=b"", **more):
    return read_module(io.BytesIO(v.module(*parts, **more)), save)


def hexes_of(setup):
    return {piece.name: spot.number for piece, spot in setup.placed}


def definition(name, *traits):
    return v.tag("PrototypeDefinition", text=v.piece("", "", *traits), name=name)


def test_check_stores_nothing_and_follows_the_contract(tmp_path, capsys):
    (file := tmp_path / "war.zip").write_bytes(v.little_war())
    assert main(["check", str(file), "--json", "--data", str(tmp_path / "data")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [each["name"] for each in found["pieces"]][:2] == ["2/7 Cav", "F-15"] and len(found["pieces"]) == 6
    assert [each["name"] for each in found["boards"]] == ["Front"]
    assert found["setups"][0]["pieces"][0].items() >= {"name": "2/7 Cav", "hex": "0203"}.items()
    assert main(["check", str(file)]) == 0 and "Guards · 0704" in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == [file]


def test_a_real_module_gives_vassals_own_numbers():
    if not (path := SAMPLES / "ragnarok.vmod").exists():
        pytest.skip("needs ../shared/samples/ragnarok.vmod")
    (laid,) = read_module(io.BytesIO(path.read_bytes())).layouts["Main Map"]
    assert [Spot("", laid, pixel).number for pixel in ((586, 412), (642, 510))] == ["1405", "1306"]


def test_names_come_from_layers_entries_and_pictures_through_looping_prototypes():
    loop = [definition("A", v.prototype("B")), definition("B", v.prototype("A"), v.layer("", names=["+ (r)"]))]
    slots = [
        v.slot(v.piece("Cav", "", v.prototype("A"), v.prototype("gone"))),
        v.slot(v.piece("Cav", "", v.layer("", "", level=2, names=["", "Old +"]))),
        v.slot(v.piece("", "a.png"), entryName="Entry"),
        v.slot(v.piece("", "", v.layer("hq 3.png"))),
    ]
    assert [each.name for each in read(*loop, *slots, build="buildFile").pieces] == [
        "Cav (r)",
        "Old Cav",
        "Entry",
        "hq 3",
    ]


def test_a_save_is_laid_out_by_padding_boards_zones_and_stacks():
    box = v.tag("Zone", name="Box", path="0,0;70,0;70,70;0,70", useParentGrid=True, locationFormat="$name$")
    boards = v.board(v.tag("ZonedGrid", v.grid(), box), name="West"), v.board(v.grid(hOff=11), name="East")
    x, y = v.centre("0203")
    places = {"West": (75 + x, 20 + y), "East": (75 + 960 - x, 20 + 400 - y), "Boxed": (115, 60), "Edge": (9, 9)}
    pieces = [v.piece(name, id=name, at=("Main", *at)) for name, at in places.items()]
    stacked = v.piece("Stacked", id=7), f"+/8/stack/Main;{75 + x};{80 + y};7;@@1"
    save = v.save(*pieces, *stacked, "MainBoardPicker\tWest\t0\t0\t" + v.joined("/", "East", "rev") + "\t1\t0")
    listed = [v.tag("PredefinedSetup", name=name, file=f"{name}.vsav") for name in ("Start", "Stale")]
    module = read(v.game_map(*boards, edgeWidth=75, edgeHeight=20), *listed, files={"Start.vsav": save}, save=save)
    own, embedded = module.setups
    expected = {"West": "0203", "East": "1203", "Boxed": None, "Edge": None, "Stacked": "0204"}
    assert hexes_of(own) == hexes_of(embedded) == expected
    assert (own.is_secret, embedded.is_secret) == (True, False)
    assert "“Stale” is left out" in module.notes[0] and "hunter2" not in repr(module)


def test_a_stack_may_name_its_board_and_its_hex():
    boards = v.board(v.grid(), name="West"), v.board(v.grid(sideways=True, hType="A", sep="-"), name="East")
    stacks = [
        v.tag("SetupStack", v.slot(v.piece(at)), owningBoard="East", useGridLocation=True, location=at, x=40, y=40)
        for at in ("C-04", "Nowhere")
    ]
    assert hexes_of(read(v.game_map(*boards, stacks=stacks)).setups[0]) == {"C-04": "C-04", "Nowhere": None}


def test_faces_are_drawn_from_layers_and_svg_is_left_out():
    tiles = {"tile": ("white", 40), "sign.gif": ("red", 10), "other": ("blue", 40), "moved": ("black", 8)}
    files = {
        f"images/{name}": as_file(Image.new("RGB", (side, side), colour)) for name, (colour, side) in tiles.items()
    }
    files["images/a.svg"] = '<svg width="9" height="9"><script/></svg>'
    moved = v.layer("moved", level=-1, always=False)
    pieces = [
        v.piece("Built", "tile", v.layer("other", level=-1, always=False), moved, v.layer("sign")),
        v.piece("Stepped", "", v.layer("tile", "other", level=2)),
        v.piece("One-sided", "tile", moved),
        v.piece("Drawn", "a.svg"),
    ]
    module = read(v.palette(All=pieces), files=files)
    faces = Faces(module.images, module.pieces)
    built, stepped, plain, drawn = map(faces.art, module.pieces)

    def middle(name):
        return tuple(round(level / 255) for level in faces.pictures[name].image().getpixel((20, 20)))

    assert [middle(name) for name in (*built[:2], *stepped[:2])] == [(1, 0, 0), (0, 0, 1), (1, 1, 1), (0, 0, 1)]
    assert (built.is_reversed, stepped.is_reversed, plain.back, drawn.column) == (False, True, "", "")
    assert "SVG" in module.images.left_out["a.svg"]


def doubling():
    levels = [definition(f"p{n}", *[v.prototype(f"p{n + 1}")] * 2) for n in range(40)]
    return v.module(*levels, v.slot(v.piece("Bomb", "", v.prototype("p0"))))


def large_pictures():
    """A header is enough to be counted."""
    bitmap = bytearray(as_file(Image.new("1", (1, 1)), "BMP"))
    bitmap[18:26] = (8000).to_bytes(4, "little") * 2
    charts = [v.tag("Chart", fileName=n) for n in range(20)]
    return v.module(*charts, files={f"images/{n}": bytes(bitmap) for n in range(20)})


def packed_tightly():
    file = io.BytesIO(v.module())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(11 * limits.MB))
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: b"side,name", "does not open as a zip"),
        (lambda: v.module()[:-40], "not the whole"),
        (lambda: v.zipped({"a.txt": ""}), "no buildFile"),
        (v.save, "saved game, which needs its module"),
        (lambda: v.zipped({"buildFile": "<a"}), "XML is damaged"),
        (lambda: v.zipped({"buildFile": '<!DOCTYPE a [<!ENTITY b "c">]><GameModule/>'}), "entities"),
        (lambda: v.module("<a>" * 200, "</a>" * 200), "100 levels"),
        (lambda: v.module(v.slot("+/null/" + "\\\t" * 2000 + "/")), "1,000 traits"),
        (lambda: v.module(v.slot("\\" * 600_000)), "characters in one piece"),
        (lambda: v.module(v.slot("x") * 10_001), "10,000 pieces"),
        (lambda: v.module(v.game_map(v.board(v.tag("HexGrid", dx=0.1, dy=0.1)))), "250,000 hexes"),
        (doubling, "1,000 traits"),
        (large_pictures, "million pixels"),
        (packed_tightly, "500 bytes unpacked"),
    ],
)
def test_a_foreign_file_or_one_past_a_limit_is_refused_by_name(file, cause):
    with pytest.raises(Refusal, match=cause):
        read_module(io.BytesIO(file()))


def test_a_save_of_another_module_is_refused():
    with pytest.raises(Refusal, match="Is it of this module"):
        read(v.game_map(v.board()), save=v.save(v.piece("Stranger", at=("Elsewhere", 1, 1))))


def test_too_many_files_are_refused_before_their_list_is_parsed(monkeypatch):
    file = io.BytesIO(v.zipped(dict.fromkeys("abcd", "")))
    monkeypatch.setattr(limits, "MEMBERS", limits.Limit(3, "files in it"))
    monkeypatch.delattr(zipfile, "ZipInfo")
    with pytest.raises(Refusal, match="3 files in it"):
        read_module(file)
