"""The calculator is all that an embed needs: the form, the answer, the dice and the turn."""

from . import amending, field_moves, rolling, turn_moves

__all__ = ["amending", "field_moves", "rolling", "turn_moves"]
