"""Mock papers: what goes on one, how it is marked, and how it is printed."""
