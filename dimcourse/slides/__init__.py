"""A chapter's demos as slides for a projector, served by Voilà."""
