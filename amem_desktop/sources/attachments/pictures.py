"""Opening a picture within the limits, and scaling it."""

import io
import warnings
from pathlib import Path
from typing import IO, TYPE_CHECKING

from amem_desktop.sources.attachments.records import MAX_PIXELS
from amem_desktop.sources.files.problems import BadFileError

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = "PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF", "TIFF"
TOO_MANY_PIXELS = f"it has over {MAX_PIXELS // 10**6} million pixels"


def opened(file: IO[bytes] | Path) -> "Image":
    """Only its header has been read. Raises OSError for what is no picture."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise BadFileError(TOO_MANY_PIXELS) from error
    if picture.width * picture.height > MAX_PIXELS:
        picture.close()
        raise BadFileError(TOO_MANY_PIXELS)
    return picture


def upright(path: Path, longest_side: int) -> "Image":
    """On white, where it was transparent."""
    from PIL import Image, ImageOps

    with opened(path) as picture:
        picture.draft("RGB", (longest_side, longest_side))
        turned = ImageOps.exif_transpose(picture).convert("RGBA")
    turned.thumbnail((longest_side, longest_side))
    return Image.alpha_composite(Image.new("RGBA", turned.size, "white"), turned).convert("RGB")


def as_jpeg(path: Path, longest_side: int) -> bytes:
    """Empty if it is missing or damaged."""
    try:
        upright(path, longest_side).save(scaled := io.BytesIO(), "JPEG", quality=88)
    except (OSError, ValueError, SyntaxError, BadFileError):
        return b""
    return scaled.getvalue()
