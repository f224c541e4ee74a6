"""What a Dexterity score is worth."""

from bisect import bisect_left


def basic_modifier(score: int) -> int:
    """The B/X ability modifier, from -3 at 3 to +3 at 18."""
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3


def reaction_adjustment(score: int) -> int:
    """AD&D's adjustment to surprise and missile fire."""
    return bisect_left((3, 4, 5, 15, 16, 17), score) - 3
