"""A drawn hex map: sea in the west, a wood, a river, a table, and a road, numbers and a name over them."""

from math import cos, pi, sin, sqrt

from PIL import Image, ImageDraw

from referee.engine import hexes
from referee.engine.map import painting

GRID = hexes.DEFAULT_GRID
RADIUS = 24
SEA, CLEAR, WOODS, WATER = "#7db7dd", "#f2ecd0", "#7fae62", "#3f86c6"


class DrawnMap:
    """Ten columns of eight. Column 3 is land with sea in its western half, and the river runs between 6 and 7."""

    def __init__(self, lettered=False):
        def block(a, b, c, d):
            return list(painting.block(*(hexes.from_numbers(*each, lettered=lettered) for each in ((a, b), (c, d)))))

        self.hexes = block(1, 1, 10, 8)
        self.sea, self.coast = block(1, 1, 2, 8), block(3, 1, 3, 8)
        self.woods, self.table = block(5, 2, 8, 4), block(9, 7, 10, 8)
        self.terrain = dict.fromkeys(self.hexes, "clear") | dict.fromkeys(self.table, "left-out")
        self.terrain |= dict.fromkeys(self.sea, "sea") | dict.fromkeys(self.woods, "woods")
        east = block(7, 1, 7, 8)
        self.river = [f"{a}/{b}" for a in block(6, 1, 6, 8) for b in sorted(hexes.neighbours(a, GRID)) if b in east]
        self.area = f"area: {self.hexes[0]}-{self.hexes[-1]}"
        self.points = [(hex, *self.centre(hex)) for hex in (self.hexes[0], self.hexes[7], self.hexes[-1])]
        self.examples = {"sea": self.sea[:3], "clear": block(4, 5, 4, 7), "woods": self.woods[:3]}
        self.examples["river"] = self.river[:1]

    def strokes(self):
        return "\n".join([self.area, *(f"{word}: {' '.join(places)}" for word, places in self.examples.items())])

    def centre(self, hex):
        q, r = hexes.axial(hex, GRID)
        return 1.5 * RADIUS * q, sqrt(3) * RADIUS * (r + q / 2 + 0.5)

    def _corners(self, hex):
        x, y = self.centre(hex)
        return [(round(x + RADIUS * cos(n * pi / 3)), round(y + RADIUS * sin(n * pi / 3))) for n in range(6)]

    def image(self):
        image = Image.new("RGB", (400, 400), "white")
        pen = ImageDraw.Draw(image)
        for hex, word in self.terrain.items():
            corners, (x, y) = self._corners(hex), self.centre(hex)
            pen.polygon(corners, {"sea": SEA, "clear": CLEAR, "woods": WOODS, "left-out": "#d9534f"}[word], "#999")
            if hex in self.coast:
                pen.polygon([(x, corners[1][1]), *corners[2:5], (x, corners[5][1])], SEA)
            pen.text((x, y - 12), hex, "black", anchor="mm", font_size=9)
        for side in self.river:
            a, b = map(self._corners, side.split("/"))
            pen.line([p for p in a if any(abs(p[0] - q[0]) + abs(p[1] - q[1]) < 3 for q in b)], WATER, 5)
        pen.line([(130, 60), (380, 240)], "black", 3)
        pen.text((130, 330), "DAMSON", "black", font_size=18)
        return image
