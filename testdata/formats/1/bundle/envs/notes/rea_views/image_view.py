"""Images, as a grid of mean colours. This is the one view that needs more than the standard library."""

import io
import itertools

from .base import Budget, Json, Malformed, NoView

#: Cells along each side, or fewer in an image with fewer pixels.
CELLS = 16


def pillow_view(budget: Budget, data: bytes) -> Json:
    from PIL import Image, ImageStat

    def edges(size: int) -> list[tuple[int, int]]:
        cells = min(CELLS, size)
        return list(itertools.pairwise(at * size // cells for at in range(cells + 1)))

    def mean(cell: Image.Image) -> str:
        count = cell.width * cell.height
        return "".join(f"{(int(total) + count // 2) // count:02x}" for total in ImageStat.Stat(cell).sum)

    Image.MAX_IMAGE_PIXELS = None  # The budget is the limit.
    try:
        image: Image.Image = Image.open(io.BytesIO(data))
        budget.spend(image.width * image.height * 4)
        if image.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
            image = image.convert("I").point(lambda level: level * (1 / 257) + 0.5)
        # Colours are weighted by alpha, so that what cannot be seen does not count.
        image = image.convert("RGBA").convert("RGBa")
    except NoView:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Malformed("image", error) from None
    grid = [
        " ".join(mean(image.crop((left, top, right, bottom))) for left, right in edges(image.width))
        for top, bottom in edges(image.height)
    ]
    return {"width": image.width, "height": image.height, "grid": grid}
