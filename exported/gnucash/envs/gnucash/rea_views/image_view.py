"""Images, as a grid of mean colours. This is the one view that needs a library beyond the standard one."""

import io
import itertools
from typing import Any

from .base import Budget, Json, Malformed, NoView, Unreadable, opaque

#: Cells along each side, or fewer in an image with fewer pixels.
CELLS = 16


def page_view(image: Any, with_extremes: bool) -> Json:
    from PIL import ImageStat

    def edges(size: int) -> list[tuple[int, int]]:
        cells = min(CELLS, size)
        return list(itertools.pairwise(at * size // cells for at in range(cells + 1)))

    def mean(cell: Any) -> str:
        count = cell.width * cell.height
        return "".join(f"{(int(total) + count // 2) // count:02x}" for total in ImageStat.Stat(cell).sum)

    def extremes(cell: Any) -> str:
        return " ".join(bytes(levels).hex() for levels in zip(*cell.getextrema(), strict=True))

    def grid(of_cell: Any) -> list[str]:
        return [
            " ".join(of_cell(image.crop((left, top, right, bottom))) for left, right in edges(image.width))
            for top, bottom in edges(image.height)
        ]

    view = {"width": image.width, "height": image.height, "grid": grid(mean)}
    return view | {"extremes": grid(extremes)} if with_extremes else view


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


def pillow_view(budget: Budget, data: bytes) -> Json:
    try:
        from PIL import Image, ImageOps, ImageSequence
    except ImportError:
        raise Unreadable("Pillow, which checks on images need, is missing; install the package python3-pil") from None

    def read(image: Any) -> Json:
        budget.spend(image.width * image.height * 4)
        if budget.version > 1 and not is_tiff:  # Pillow turns a TIFF by itself.
            image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
            image = image.convert("I").point(lambda level: level * (1 / 257) + 0.5)
        # Colours are weighted by alpha, so that what cannot be seen does not count.
        return page_view(image.convert("RGBA").convert("RGBa"), budget.version > 1)

    Image.MAX_IMAGE_PIXELS = None  # The budget is the limit.
    try:
        opened = Image.open(io.BytesIO(data))
        is_tiff = opened.format == "TIFF"
        first, *more = map(read, ImageSequence.Iterator(opened) if is_tiff and budget.version > 1 else [opened])
    except NoView:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Malformed("image", error) from None
    return first | {"more_pages": more} if more else first
