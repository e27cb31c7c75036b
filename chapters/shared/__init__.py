"""Hints, problem steps and helpers that several chapters use."""
