"""Pictures that the tests draw themselves."""

import io

from PIL import Image, ImageDraw

from referee.importers.pictures.decoding import written
from referee.store.owned import scans


def labelled(text, colour="wheat", size=(60, 60)):
    image = Image.new("RGB", size, colour)
    ImageDraw.Draw(image).text((size[0] / 2, size[1] / 2), text, "black", anchor="mm", font_size=size[1] // 3)
    return image


def as_file(image, format="PNG"):
    file = io.BytesIO()
    image.save(file, format)
    return file.getvalue()


def keep_faces(store, rules, *texts):
    """Put a counter's face in the box for each text, and give their names."""
    faces = [written(labelled(text)) for text in texts]
    with store.database.writing() as session:
        scans.put(session, scans.counter_shelf(rules), {face.version: face for face in faces})
    return [face.version for face in faces]
