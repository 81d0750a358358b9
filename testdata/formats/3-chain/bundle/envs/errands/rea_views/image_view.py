"""Images, as a grid of mean colours. This is the one view that needs a library beyond the standard one."""

import base64
import contextlib
import io
import itertools
import zlib
from collections.abc import Iterator
from typing import Any

from .base import Budget, Json, Malformed, NoView, Unreadable, opaque

#: Cells along each side, or fewer in an image with fewer pixels.
CELLS = 16
#: Goals see an image scaled down to fit a square of this many pixels.
SIDE = 256


def page_view(budget: Budget, image: Any, with_pixels: bool = False) -> Json:
    from PIL import Image, ImageStat

    budget.spend(image.width * image.height * 4)
    if image.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
        image = image.convert("I").point(lambda level: level * (1 / 257) + 0.5)
    # Colours are weighted by alpha, so that what cannot be seen does not count.
    image = image.convert("RGBA").convert("RGBa")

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

    view = {"width": image.width, "height": image.height, "grid": grid(mean), "extremes": grid(extremes)}
    if with_pixels:
        small = image.resize((min(image.width, SIDE), min(image.height, SIDE)), Image.Resampling.BOX)
        view["pixels"] = f"{small.width}x{small.height}:{base64.b64encode(zlib.compress(small.tobytes())).decode()}"
    return view


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


@contextlib.contextmanager
def decoded(data: bytes) -> Iterator[Any]:
    """Open an image. Pillow decodes it only as it is used, so damage that shows inside the block is reported too."""
    try:
        from PIL import Image
    except ImportError:
        raise Unreadable("Pillow, which checks on images need, is missing; install the package python3-pil") from None
    Image.MAX_IMAGE_PIXELS = None  # The budget is the limit.
    try:
        yield Image.open(io.BytesIO(data))
    except NoView:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Malformed("image", error) from None


def pillow_view(budget: Budget, data: bytes, with_pixels: bool = False) -> Json:
    with decoded(data) as image:
        from PIL import ImageOps, ImageSequence

        if image.format != "TIFF":
            # Rotating an image decodes it, so its size is checked first.
            budget.check("view_bytes", budget.spent + image.width * image.height * 4)
            return page_view(budget, ImageOps.exif_transpose(image), with_pixels)
        # Pillow applies a TIFF's orientation itself.
        first, *more = (page_view(budget, page, with_pixels) for page in ImageSequence.Iterator(image))
    return first | {"more_pages": more} if more else first
