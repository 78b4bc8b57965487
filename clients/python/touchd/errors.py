"""What the client raises."""


class TouchdError(Exception):
    """The base of this package's exceptions."""


class Refused(TouchdError):
    """The daemon has refused a request, and nothing has changed. `code` is a word such as `unknown_region`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"


class Unavailable(TouchdError, ConnectionError):
    """The daemon has not answered: it is away, the client's `timeout` has passed, or the client is closed."""
