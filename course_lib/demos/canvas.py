"""Fast frames: draw the still parts of a figure once, then only what moves."""

import io
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

PAGE_DPI = 100  # one inch of figure is this many CSS pixels
PIXEL_RATIO = 2  # image pixels per CSS pixel, for HiDPI screens
MAX_DPI = 400  # enough for a 4K screen; beyond it, frames only get slower


class Canvas:
    def __init__(self, figure: Figure, dpi: float = PAGE_DPI * PIXEL_RATIO):
        figure.set_dpi(dpi)
        self._figure = figure
        self._agg = FigureCanvasAgg(figure)
        moving = figure.findobj(lambda artist: artist.get_animated())
        self._moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self._agg.draw()  # leaves out animated artists
        self._background = self._agg.copy_from_bbox(figure.bbox)

    def redraw(self) -> None:
        self._agg.restore_region(self._background)
        for artist in self._moving:
            self._figure.draw_artist(artist)

    def jpeg(self) -> bytes:
        # JPEG is ten times faster to encode than PNG. subsampling=0 keeps thin lines sharp.
        return encode(self._pixels("RGBX"), format="jpeg", quality=90, subsampling=0)

    def png(self) -> bytes:
        return encode(self._pixels("RGBA").convert("RGB"), format="png", compress_level=3)

    def _pixels(self, mode: str) -> Image.Image:
        buffer = self._agg.buffer_rgba()
        height, width, _ = buffer.shape
        return Image.frombuffer(mode, (width, height), buffer, "raw", mode, 0, 1)


def encode(image: Image.Image, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, **options)
    return file.getvalue()
