"""The widget that shows a demo's frames."""

import base64

from ipywidgets import Image
from ipywidgets.widgets.trait_types import CByteMemoryView
from traitlets import Unicode


def as_data_url(jpeg: memoryview, widget: Image) -> bytes:
    return b"data:image/jpeg;base64," + base64.b64encode(jpeg)


class Picture(Image):
    """An Image whose `value` is a JPEG, and whose `tooltip` serves as alt text."""

    # Sent as a data URL, which a page loads itself; raw bytes go by way of another process.
    value = CByteMemoryView().tag(sync=True, to_json=as_data_url)
    format = Unicode("jpeg").tag(sync=True, to_json=lambda *_: "url")
    # ipywidgets sets a tooltip only beside an empty description, which Image lacks.
    description = Unicode("").tag(sync=True)
