"""Prepare a user's table and compare the methods on it. `dimcourse explore` runs the same code."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
