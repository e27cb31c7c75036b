"""`dimcourse doctor`: finding the faults of an installation, and saying how to fix each."""
