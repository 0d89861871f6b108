"""The status and the words that a client is given for each of our errors."""

import logging

from holecard.core.text import printable
from holecard.table import errors

_STATUS: dict[type[Exception], int] = {
    errors.UnknownTokenError: 401,
    errors.NotAllowedError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.LimitError: 429,
    errors.UnavailableError: 503,
}


def refusal(error: Exception, *, shared: bool) -> tuple[int, str]:
    """The HTTP status and the reason. `shared` says whether the store is PostgreSQL."""
    if isinstance(error, errors.StorageError) and shared:
        # PostgreSQL's reasons can name its address and user, which are for the host alone.
        logging.getLogger("uvicorn.error").warning(printable(str(error)))
        return 503, "the database cannot be used just now; try again in a moment"
    status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 422)
    return status, printable(str(error))
