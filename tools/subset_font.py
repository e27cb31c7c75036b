"""Remake the bundled font: python tools/subset_font.py NotoSansCJK-Regular.ttc"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection, TTFont

from course_lib.plots.style import FONT_FAMILY, FONT_FILE


def wanted_characters() -> str:
    pairs = (bytes([high, low]) for high in range(0xA1, 0xF8) for low in range(0xA1, 0xFF))
    gb2312 = "".join(pair.decode("gb2312", errors="ignore") for pair in pairs)
    latin1 = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)]))
    # Left to DejaVu Sans: this font draws them a full Chinese character wide.
    too_wide = "‘’·×"
    return "".join(set(gb2312 + latin1 + "−–—") - set(too_wide))


def rename(font: TTFont) -> None:
    """matplotlib finds fonts by name, so ours must not be mistaken for an installed Noto."""
    postscript_name = FONT_FAMILY.replace(" ", "")
    for record in font["name"].names:
        if record.nameID in (1, 3, 4):
            record.string = FONT_FAMILY
        elif record.nameID == 6:
            record.string = postscript_name
    font["CFF "].cff.fontNames = [postscript_name]


def main(collection: Path) -> None:
    fonts = TTCollection(collection).fonts
    font = next(font for font in fonts if font["name"].getDebugName(1) == "Noto Sans CJK SC")
    options = Options(layout_features=["kern"], hinting=False, name_IDs=["*"], notdef_outline=True)
    subsetter = Subsetter(options)
    subsetter.populate(text=wanted_characters())
    subsetter.subset(font)
    rename(font)
    font.save(FONT_FILE)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
