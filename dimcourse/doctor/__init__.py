"""`dimcourse doctor`: what is wrong with an installation, and the cure.

Whatever may be broken is imported in probes.py alone, which runs in other processes.
"""
