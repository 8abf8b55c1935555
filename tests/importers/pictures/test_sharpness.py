import pytest
from PIL import Image, ImageFilter

from referee.engine.errors import Refusal
from referee.importers.pictures.sharpness import blur_of, require_sharp


@pytest.mark.parametrize("radius", [1.5, 3])
def test_the_blur_of_an_edge_is_found_to_within_a_third(radius):
    image = Image.new("RGB", (120, 120), "white")
    image.paste("black", (0, 0, 60, 120))
    assert blur_of(image.filter(ImageFilter.GaussianBlur(radius))) == pytest.approx(radius, rel=1 / 3)


@pytest.mark.parametrize("size", [(1, 1), (50, 50)])
def test_a_picture_of_nothing_is_refused(size):
    with pytest.raises(Refusal, match="too blurred"):
        require_sharp(Image.new("RGB", size, "grey"), 3)
