"""The ways a request can be turned down. Each message is a sentence a GM can act on."""


class TurnwrightError(Exception):
    code = "error"


class InvalidError(TurnwrightError):
    """A value is wrong in itself, whatever the state of the round."""

    code = "invalid"

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field

    def under(self, path: str) -> "InvalidError":
        return InvalidError(f"{path}.{self.field}", str(self))


class RuleError(TurnwrightError):
    """The system forbids this now."""

    code = "rule"


class TooLargeError(TurnwrightError):
    code = "too-large"
