"""Basic and Expert D&D (Moldvay and Cook, 1981). Moldvay's Basic alone has no interruption."""

from turnwright.systems.shapes.basic import INTERRUPTION, Basic


class BasicExpert(Basic):
    id = "bx"
    name = "B/X and Old-School Essentials"
    summary = "Each side rolls d6. The winner moves, shoots, casts and fights; then the loser does."
    options = (*Basic.options, INTERRUPTION)


SYSTEM = BasicExpert()
