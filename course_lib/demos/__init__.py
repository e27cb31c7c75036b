"""The live demos. Each needs no arguments and returns a widget; __init__.pyi lists them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
