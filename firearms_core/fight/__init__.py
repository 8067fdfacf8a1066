"""A gunfight as immutable state, and the functions that each return its next state.

A move that is not allowed raises `InputError`, so a refused move can spend nothing.
"""
