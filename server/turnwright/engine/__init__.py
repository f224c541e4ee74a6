"""The rules engine. Pure: no Flask, SQL, clock or global randomness, and it names no system.

What is exported here is what a system is written with.
"""

from turnwright.engine.errors import InvalidError, RuleError
from turnwright.engine.fighter import Fighter, Side
from turnwright.engine.params import Json, Param
from turnwright.engine.reasons import listing, say
from turnwright.engine.round import TIE, Act, Round, Step
from turnwright.engine.state import Clause, Heading, Prompt
from turnwright.engine.system import System, Weapon

__all__ = [
    "TIE",
    "Act",
    "Clause",
    "Fighter",
    "Heading",
    "InvalidError",
    "Json",
    "Param",
    "Prompt",
    "Round",
    "RuleError",
    "Side",
    "Step",
    "System",
    "Weapon",
    "listing",
    "say",
]
