"""The exceptions that the library raises."""

from typing import Any


class UsageError(ValueError):
    """A request that makes no sense, whatever the files hold."""


class FileError(OSError):
    """A file that cannot be read, written or used."""


class InputsFailed(FileError):
    """Some inputs failed. The others were done, and `result` is what they gave."""

    def __init__(self, errors: list[str], result: Any) -> None:
        super().__init__("\n".join(errors))
        self.errors = errors
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        return InputsFailed, (self.errors, self.result)
