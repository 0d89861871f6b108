"""Why a table refuses something, besides the rules of a game."""

from holecard.core.errors import HolecardError

NOT_LET_IN = "the GM has not let you in yet"
MOVED_ON = "the table has moved on since then"


class UnknownTokenError(HolecardError):
    """A token that is missing, or means nothing here."""


class NotAllowedError(HolecardError):
    """A known viewer asked for something that is not theirs to do."""


class WrongCodeError(NotAllowedError):
    def __init__(self) -> None:
        super().__init__("no table has that code")


class NotFoundError(HolecardError):
    pass


class ConflictError(HolecardError):
    """The table has moved on, or is busy with something that must end first."""


class LimitError(HolecardError):
    """Too many of something, or too fast."""


class TooLargeError(LimitError):
    def __init__(self, most: int) -> None:
        super().__init__(f"the request is larger than the limit of {most // 1000:,} kB")


class StalledError(LimitError):
    """A request that was begun and never finished."""


class UnavailableError(HolecardError):
    """Something on the server failed, so the same request may yet succeed."""


class StorageError(UnavailableError):
    """The database could not be read or written, so nothing was changed."""


class InUseError(StorageError):
    """Another Holecard has the database to itself."""


class DamagedError(StorageError):
    """A file that is not a whole database of ours."""
