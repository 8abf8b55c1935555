"""A player aid that the tests draw, and photograph askew."""

import numpy as np
from PIL import Image, ImageDraw

from referee.importers.pictures.decoding import written
from referee.store.owned import scans

SIZE = (640, 480)
COLUMNS = (120, 170, 220, 270, 360, 470, 540)
ROWS = (140, 180, 220, 290, 330)
"""The edges of its cells, which are uneven."""
CORNERS = [(x, y) for x in (COLUMNS[0], COLUMNS[-1]) for y in (ROWS[0], ROWS[-1])]


def tint(row, column):
    """Each cell has its own, by which a cutting of it is known."""
    return 250 - 14 * row, 250 - 10 * column, 200


def card():
    image = Image.new("RGB", SIZE, "white")
    pen = ImageDraw.Draw(image)
    for r in range(len(ROWS) - 1):
        pen.text((90, (ROWS[r] + ROWS[r + 1]) / 2), "ABCD"[r], "black", anchor="mm", font_size=20)
        for c in range(len(COLUMNS) - 1):
            x, y = (COLUMNS[c] + COLUMNS[c + 1]) / 2, (ROWS[r] + ROWS[r + 1]) / 2
            pen.rectangle((COLUMNS[c], ROWS[r], COLUMNS[c + 1], ROWS[r + 1]), tint(r, c), "black")
            pen.text((x, y), str(3 * r + c), "black", anchor="mm", font_size=20)
            pen.text((x, 120), f"{c}+", "black", anchor="mm", font_size=20)
    return image


def askew(image, corners, way=(1.25, 0.12, -70, -0.06, 1.3, -20, 0.0002, 0.0004)):
    """The picture in perspective, and where those corners then are, as fractions."""
    back = np.linalg.inv(np.reshape([*way, 1], (3, 3)))
    places = [back @ (x, y, 1) for x, y in corners]
    taken = image.transform(image.size, Image.Transform.PERSPECTIVE, way, Image.Resampling.BICUBIC, fillcolor="tan")
    return taken, [(float(x / w / image.width), float(y / w / image.height)) for x, y, w in places]


def pictured(game, chart):
    """Give a chart of a served game's title a picture."""
    picture = written(card())
    with game.store.database.writing() as session:
        scans.put(session, scans.chart_shelf(game.open_game.game.id), {chart: picture})
    return picture
