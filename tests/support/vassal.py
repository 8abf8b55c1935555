"""VASSAL modules and saved games that the tests build themselves, by the rules with which VASSAL writes them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from PIL import Image, ImageDraw

from tests.support.pictures import as_file, labelled

DX, DY, X0, Y0 = 52, 60, 40, 40
SIZE = (480, 400)


def joined(separator, *fields):
    def written(field):
        is_quoted = field.startswith("\\") or (len(field) > 1 and field[0] == field[-1] == "'")
        escaped = field.replace(separator, f"\\{separator}")
        return f"'{escaped}'" if is_quoted else escaped

    return separator.join(written(str(field)) for field in fields)


def pairs(*fields):
    return joined("\t", fields[0], pairs(*fields[1:])) if fields[1:] else fields[0]


def piece(name, image="", *traits, id="null", at=("null", 0, 0), slot=""):
    """Each trait is its type and its state, the outermost first."""
    types, states = zip(*traits, (joined(";", "piece", "", "", image, name), joined(";", *at, slot, 0)), strict=True)
    return joined("/", "+", id, pairs(*types), pairs(*states))


def layer(*images, level=1, names=(), title="", always=True):
    fields = [""] * 27
    fields[0], fields[16], fields[17], fields[19] = "emb2", joined(",", *images), joined(",", *names), title
    fields[26] = str(always).lower()
    return joined(";", *fields), str(level)


def prototype(name):
    return f"prototype;{name}", ""


def tag(kind, /, *children, text="", **attributes):
    given = "".join(
        f" {key}={quoteattr(str(value).lower() if type(value) is bool else str(value))}"
        for key, value in attributes.items()
    )
    name = kind if kind in ("setup", "entry") else f"VASSAL.build.{kind}"
    return f"<{name}{given}>{escape(text)}{''.join(children)}</{name}>"


def slot(definition, **attributes):
    return tag("PieceSlot", text=definition, **attributes)


def palette(**groups):
    panels = (tag("PanelWidget", *map(slot, pieces), entryName=name) for name, pieces in groups.items())
    return tag("PieceWindow", *panels, name="Pieces")


def grid(numbered=True, sideways=False, **numbering):
    """As it stands, 0101 is at (X0, Y0) and the even columns are half a hex lower."""
    inner = [tag("HexGridNumbering", **{"stagger": False, **numbering})] if numbered else []
    return tag("HexGrid", *inner, dx=DX, dy=DY, x0=X0, y0=Y0, sideways=sideways)


def centre(hex):
    column, row = int(hex[:2]) - 1, int(hex[2:]) - 1
    return X0 + column * DX, Y0 + row * DY + column % 2 * DY // 2


def board(*grids, name="Front", image="map.png"):
    return tag("Board", *grids, name=name, image=image)


def game_map(*boards, stacks=(), name="Main", **attributes):
    return tag("Map", tag("BoardPicker", *boards), *stacks, mapName=name, **attributes)


def stack(hex, *pieces):
    x, y = centre(hex)
    return tag("SetupStack", *map(slot, pieces), x=x, y=y)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def save(*commands):
    text = joined("\x1b", "begin_save", joined("\x1b", "", *commands), "PLAYER\thunter2\tAnn\tNATO", "end_save")
    return zipped({"savedGame": "!VCSKa7" + bytes(byte ^ 0xA7 for byte in text.encode()).hex()})


def map_picture():
    image = Image.new("RGB", SIZE, "darkseagreen")
    for hex in (f"{column:02}{row:02}" for column in range(1, 10) for row in range(1, 7)):
        x, y = centre(hex)
        ImageDraw.Draw(image).regular_polygon((x, y, DY * 0.577), 6, outline="darkgreen")
        ImageDraw.Draw(image).text((x, y - 20), hex, "black", anchor="mm")
    return as_file(image)


def module(*parts, files=None, build="buildFile.xml"):
    """`files` are by their names in the zip."""
    xml = tag("GameModule", *parts, name="Little War")
    return zipped({build: xml, "images/map.png": as_file(Image.new("RGB", SIZE, "tan")), **(files or {})})


def little_war(*more, numbering=None, files=None):
    """Two sides with ground, air and naval units in at-start stacks, a marker and a chart."""
    colours = {"guards": "salmon", "akula": "tomato", "cav": "skyblue", "cav-r": "white", "eagle": "lightblue"}
    colours |= {"field": "lavender", "turn": "gold"}
    pictures = {f"images/{name}": as_file(labelled(name, colour)) for name, colour in colours.items()}
    pictures |= {"images/map.png": map_picture(), "images/crt.png": as_file(labelled("CRT", size=(300, 220)))}
    cavalry = piece("2/7 Cav", "cav", layer("cav-r", level=-1, title="Flip", always=False))
    eagle, field = piece("F-15", "eagle"), piece("Westfield Airbase", "field")
    guards, akula, turn = piece("Guards", "guards"), piece("Akula SSN", "akula"), piece("Turn", "turn")
    groups = {"NATO Ground": [cavalry], "NATO Air": [eagle, field], "Soviet Army": [guards], "Soviet Navy": [akula]}
    stacks = [stack("0203", cavalry), stack("0102", field, eagle, eagle), stack("0704", guards), stack("0906", akula)]
    return module(
        palette(**groups, Markers=[turn]),
        game_map(board(numbering or grid()), stacks=[*stacks, stack("0101", turn)]),
        tag("ChartWindow", tag("Chart", chartName="CRT", fileName="crt.png")),
        *more,
        files=pictures | (files or {}),
    )
