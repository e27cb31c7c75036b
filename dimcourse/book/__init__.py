"""The course as static pages, for a reader without Python. Begin with build.py."""
