"""Hints and steps that the exercises of several chapters use."""
