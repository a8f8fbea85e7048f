"""Errors that users can act on. The CLI prints them without a traceback."""


class MedsenseError(Exception):
    """Bad data, or a database that cannot be used as it is."""


class UsageError(MedsenseError):
    """A wrong option or argument."""


def bad_input(path: object, line: int | None, cause: str) -> MedsenseError:
    """The error for a fault in an input file."""
    return MedsenseError(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")
