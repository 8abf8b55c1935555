"""Counter sheets that the tests draw themselves. Their ratings are invented."""

from PIL import Image, ImageDraw

WHOLE = [(0, 0), (1, 0), (1, 1), (0, 1)]
INKS = [("wheat", "black"), ("navy", "white"), ("olivedrab", "black"), ("white", "firebrick")]
PLACES = {"model": (0.08, 0.06, 0.92, 0.3), "left": (0.06, 0.62, 0.46, 0.94), "right": (0.54, 0.62, 0.94, 0.94)}


def counter(model="", left="", right="", inks=INKS[0], side=64):
    large = 4 * side
    image = Image.new("RGB", (large, large), inks[0])
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, large - 1, large - 1), outline="dimgrey", width=4)
    if model or left or right:
        draw.ellipse((0.3 * large, 0.36 * large, 0.7 * large, 0.56 * large), outline=inks[1], width=6)
    for text, (x0, y0, x1, y1) in zip((model, left, right), PLACES.values(), strict=True):
        middle = ((x0 + x1) / 2 * large, (y0 + y1) / 2 * large)
        draw.text(middle, str(text), inks[1], anchor="mm", font_size=0.85 * (y1 - y0) * large, stroke_width=1)
    return image.reduce(4)


def block(counters, columns):
    side = counters[0].width
    image = Image.new("RGB", (side * columns, side * (len(counters) // columns)))
    for n, each in enumerate(counters):
        image.paste(each, (n % columns * side, n // columns * side))
    return image


def askew(image, degrees=4):
    """Lying turned on a table, and its corners there."""
    table = Image.new("RGB", (image.width + 120, image.height + 120), "tan")
    table.paste(image, (60, 60))
    middle = complex(*table.size) / 2
    corners = [complex(60 + x * image.width, 60 + y * image.height) for x, y in WHOLE]
    turned = [middle + (each - middle) * 1j ** (-degrees / 90) for each in corners]
    shares = [(each.real / table.width, each.imag / table.height) for each in turned]
    return table.rotate(degrees, Image.Resampling.BICUBIC, fillcolor="tan"), shares
