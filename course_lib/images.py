"""Load a folder of the user's pictures as small greyscale images of one size."""

import struct
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from course_lib.errors import CourseError
from course_lib.language import Text, tr

FORMATS = ("JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
SUFFIXES = {
    *(".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pgm", ".ppm"),
    # These phone formats cannot be read. They are listed so that the user is told about them.
    *(".heic", ".heif", ".avif"),
}
MAX_IMAGES = 1000
MAX_SIDE = 128  # of a loaded image; MAX_IMAGES of this size take 131 MB as float64
MAX_PIXELS = 50_000_000  # the most that are decoded; a JPEG is shrunk while it is read
MAX_NOTES = 10
# The rotation or reflection for each EXIF orientation. ImageOps.exif_transpose is not used, because
# it also rewrites the metadata, and can fail on unusual tags.
EXIF_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

TOO_LARGE = Text("too many pixels; save a smaller copy", "像素太多，请另存一份较小的")
UNREADABLE = Text(
    "damaged, locked or in another format; save it as JPEG or PNG",
    "文件损坏、无权读取或格式不受支持，请另存为 JPEG 或 PNG",
)


def load_images(folder: str | Path, height: int = 64, width: int = 64) -> tuple[NDArray, list[str]]:
    """The pictures in `folder`, (n, height, width) uint8, and their file names, sorted.

    Each is rotated upright, put on a white background, made grey, and cropped about its centre.
    Other files, hidden files and sub-folders are ignored. A picture that cannot be read, or has
    over 50 megapixels (a JPEG: about 175), is skipped with a printed note. The folder must hold
    2 to 1,000 pictures, and `height` and `width` may be at most 128.
    """
    require_valid_size(height, width)
    folder = Path(folder).expanduser()
    images, names, skipped = [], [], []
    for path in picture_files(folder):
        try:
            images.append(read_grey(path, height, width))
            names.append(path.name)
        except Image.DecompressionBombError:
            skipped.append((path.name, TOO_LARGE))
        except (OSError, ValueError, SyntaxError, struct.error):  # Pillow can raise any of these
            skipped.append((path.name, UNREADABLE))
    print_skipped(skipped)
    if len(images) < 2:
        raise CourseError(
            tr(
                f"At least 2 readable pictures are needed, and {folder} holds {len(images)}. "
                "Put JPEG or PNG files directly in it; sub-folders are not searched.",
                f"至少需要 2 张能读取的图片，而 {folder} 里只有 {len(images)} 张。"
                "请把 JPEG 或 PNG 文件直接放在这个文件夹里；子文件夹不会被读取。",
            )
        )
    return np.stack(images), names


def require_valid_size(*sides: int) -> None:
    if not all(isinstance(side, int | np.integer) and 1 <= side <= MAX_SIDE for side in sides):
        raise CourseError(
            tr(
                f"height and width must be whole numbers from 1 to {MAX_SIDE}, not {sides}.",
                f"height 和 width 必须是 1 到 {MAX_SIDE} 的整数，不能是 {sides}。",
            )
        )


def picture_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if is_picture(path)]
    except (OSError, ValueError):
        raise CourseError(
            tr(
                f"{folder.absolute()} is not a folder that can be opened. Check the path: "
                "it must name the folder, and not one of the pictures. "
                r'On Windows, put an r before the quotes: r"C:\Users\me\Pictures".',
                f"{folder.absolute()} 不是一个能打开的文件夹，请检查路径："
                "要填的是文件夹，而不是其中的某张图片。"
                r'在 Windows 上，请在引号前加一个 r：r"C:\Users\me\Pictures"。',
            )
        ) from None
    if len(paths) > MAX_IMAGES:
        raise CourseError(
            tr(
                f"{folder} holds {len(paths)} pictures, and the limit is {MAX_IMAGES}. "
                "Copy some of them to a new folder.",
                f"{folder} 里有 {len(paths)} 张图片，超过了 {MAX_IMAGES} 张的上限。"
                "请挑一部分复制到新的文件夹里。",
            )
        )
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def is_picture(path: Path) -> bool:
    # macOS leaves a hidden "._name.jpg" beside each photo on a memory stick.
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and path.is_file()


def read_grey(path: Path, height: int, width: int) -> NDArray:
    # Pillow's warnings are about unusual metadata, or about sizes that we check ourselves.
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
        image.draft("L", (2 * MAX_SIDE, 2 * MAX_SIDE))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        grey = as_grey(image)
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation in EXIF_TRANSPOSES:
        grey = grey.transpose(EXIF_TRANSPOSES[orientation])
    return np.asarray(ImageOps.fit(grey, (width, height), Image.Resampling.LANCZOS))


def as_grey(image: Image.Image) -> Image.Image:
    if image.mode[0] in "IF":
        # Pillow's own conversion would turn every level above 255 white.
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0)
        white = max(1 if image.mode == "F" else 65535, levels.max())
        return Image.fromarray((levels.clip(0) / white * 255).round().astype(np.uint8))
    if image.has_transparency_data:
        background = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(background, image.convert("RGBA"))
    return image.convert("L")


def print_skipped(skipped: list[tuple[str, Text]]) -> None:
    for name, reason in skipped[:MAX_NOTES]:
        print(tr(f"Skipped {name}: {reason}.", f"已跳过 {name}：{reason}。"))
    if (more := len(skipped) - MAX_NOTES) > 0:
        print(tr(f"Skipped {more} more.", f"另外还跳过了 {more} 个文件。"))
