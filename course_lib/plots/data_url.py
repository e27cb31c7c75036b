"""A figure as a data URL, so that an HTML page needs no separate image file."""

import base64
import io

from matplotlib.figure import Figure


def as_data_url(figure: Figure) -> str:
    figure.savefig(file := io.BytesIO(), format="png", dpi=200)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
