"""From an assignment's source to hand-outs, and from submissions to a gradebook.

docs/grading.md describes the commands, and docs/writing-an-assignment.md the source.
"""
