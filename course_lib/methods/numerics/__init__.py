"""The numerics that the methods share. Speed and care for rounding belong here."""
