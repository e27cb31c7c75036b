import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from course_lib import images, load_images
from course_lib.errors import CourseError

HALVES = np.repeat([[40] * 20 + [200] * 20], 40, axis=0).astype(np.uint8)  # dark on the left


@pytest.fixture
def folder():
    """Holds two good pictures, whose names sort before those that a test adds."""
    path = Path("我的 照片")
    path.mkdir()
    for name in ("0.png", "1.png"):
        Image.fromarray(HALVES).save(path / name)
    return path


def sides_of_last(folder):
    image = load_images(folder, 40, 40)[0][2]
    return pytest.approx([image[:, :15].mean(), image[:, 25:].mean()], abs=3)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("IMG_1.JPG", "RGB"),
        ("print.jpeg", "CMYK"),
        ("毕业照.PNG", "RGBA"),
        ("a.gif", "P"),
        ("a.bmp", "RGB"),
        ("a.TIF", "LA"),
        ("a.webp", "RGB"),
        ("a.pgm", "L"),
    ],
)
def test_every_format_gives_the_same_greys(folder, name, mode):
    Image.fromarray(HALVES).convert(mode).save(folder / name)
    assert sides_of_last(folder) == [40, 200]
    assert load_images(folder)[1] == ["0.png", "1.png", name]


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.pgm"])
def test_sixteen_bits_are_scaled_and_not_clipped(folder, name):
    Image.fromarray(HALVES.astype(np.int32 if "pgm" in name else np.uint16) * 257).save(
        folder / name
    )
    assert sides_of_last(folder) == [40, 200]


def test_floats_run_from_zero_to_one(folder):
    Image.fromarray(HALVES / np.float32(255)).save(folder / "a.tif")
    assert sides_of_last(folder) == [40, 200]


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif"])
def test_a_photo_is_rotated_by_its_exif_orientation(folder, name):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown a quarter turn clockwise
    Image.fromarray(np.rot90(HALVES)).save(folder / name, exif=exif)
    assert sides_of_last(folder) == [40, 200]


@pytest.mark.parametrize("orientation", range(9))
def test_every_orientation_is_read_as_pillow_shows_it(folder, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(np.arange(16, dtype=np.uint8).reshape(4, 4)).save(folder / "a.png", exif=exif)
    with Image.open(folder / "a.png") as image:
        assert np.array_equal(load_images(folder, 4, 4)[0][2], ImageOps.exif_transpose(image))


def test_transparent_parts_are_white(folder):
    opacity = np.where(HALVES < 100, 0, 255).astype(np.uint8)
    Image.fromarray(np.dstack([HALVES, opacity])).save(folder / "a.png")
    assert sides_of_last(folder) == [255, 200]
    Image.fromarray(HALVES).convert("P").save(folder / "a.png", transparency=40)
    assert sides_of_last(folder) == [255, 200]


def test_mixed_sizes_are_cropped_and_not_squeezed(folder):
    Image.fromarray(np.pad(HALVES, [(0, 0), (60, 60)])).resize((3200, 800)).save(folder / "a.jpg")
    Image.new("L", (1, 3), 90).save(folder / "b.png")
    assert sides_of_last(folder) == [40, 200]
    loaded, _ = load_images(str(folder), height=30, width=20)
    assert loaded.shape == (4, 30, 20) and loaded.dtype == np.uint8
    assert (loaded[3] == 90).all()


def test_stray_files_are_ignored_and_unreadable_pictures_named(folder, capsys, monkeypatch):
    for name in ("Thumbs.db", "notes.txt", "._0.png", "empty.jpg", "phone.HEIC"):
        (folder / name).touch()
    (folder / "album.jpg").mkdir()
    (folder / "cut.png").write_bytes((folder / "0.png").read_bytes()[:50])
    Image.new("L", (600, 600)).save(folder / "huge.png")
    Image.new("L", (600, 600)).save(folder / "huge.jpg")
    monkeypatch.setattr(images, "MAX_PIXELS", 100_000)
    assert load_images(folder)[1] == ["0.png", "1.png", "huge.jpg"]
    assert re.findall(r"Skipped (.*): (\w+)", capsys.readouterr().out) == [
        ("cut.png", "damaged"),
        ("empty.jpg", "damaged"),
        ("huge.png", "too"),
        ("phone.HEIC", "damaged"),
    ]


def test_a_long_list_of_skipped_files_is_cut_short(folder, capsys):
    for number in range(13):
        (folder / f"{number}.heic").touch()
    load_images(folder)
    assert capsys.readouterr().out.splitlines()[10:] == ["Skipped 3 more."]


def test_errors_say_what_to_do(folder, lang):
    def fails(en, zh, *arguments):
        with pytest.raises(CourseError, match=zh if lang == "zh" else en):
            load_images(*arguments)

    for path in ("missing", folder / "0.png"):
        fails("Check the path", "请检查路径", path)
    for side in (0, 129, 6.5, (64, 64)):
        fails("from 1 to 128", "1 到 128", folder, side)
    fails("sub-folders are not searched", "子文件夹", folder.parent)
    (folder / "1.png").unlink()
    fails("holds 1", "只有 1 张", folder)
    for number in range(1000):
        (folder / f"{number}.jpg").touch()
    fails("limit is 1000", "1000 张的上限", folder)
