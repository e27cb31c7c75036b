"""The widget that shows a demo's frames."""

import base64

from ipywidgets import Image
from ipywidgets.widgets.trait_types import CByteMemoryView
from traitlets import Unicode


def jpeg_data_url(jpeg: memoryview, widget: Image) -> bytes:
    return b"data:image/jpeg;base64," + base64.b64encode(jpeg)


class Picture(Image):
    """An Image whose `value` is a JPEG, and whose `tooltip` serves as alt text."""

    # The frame is sent as a data URL, which the page loads directly. Raw bytes would pass through
    # another browser process.
    value = CByteMemoryView().tag(sync=True, to_json=jpeg_data_url)
    format = Unicode("jpeg").tag(sync=True, to_json=lambda *_: "url")
    # ipywidgets shows a tooltip only if the widget has an empty description, and Image has no
    # description at all.
    description = Unicode("").tag(sync=True)
