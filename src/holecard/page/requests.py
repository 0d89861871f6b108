"""What a page asks of a `TableApi`, and what it is given back."""

from collections.abc import Awaitable, Callable, Mapping

from msgspec.json import encode

from holecard.core.text import printable
from holecard.core.values import Value
from holecard.table import errors
from holecard.table.model.people import Login

JSON, HTML = "application/json", "text/html"
_DEVICES = {"Tizen": "Samsung TV", "Web0S": "LG TV", "iPhone": "iPhone", "iPad": "iPad"}
_DEVICES |= {"Android": "Android", "CrOS": "Chromebook", "Windows": "Windows"}
_DEVICES |= {"Macintosh": "Mac or iPad", "Linux": "Linux"}
_STATUS: dict[type[Exception], int] = {
    errors.UnknownTokenError: 401,
    errors.NotAllowedError: 403,
    errors.NotFoundError: 404,
    errors.StalledError: 408,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.LimitError: 429,
    errors.UnavailableError: 503,
}


class Request(Value):
    method: str
    path: str
    token: str = ""
    body: bytes = b""
    query: Mapping[str, str] = {}
    seat: str | None = None
    """The seat that the GM's screen has been passed to."""
    brief: bool = False
    """Its sender follows the table, and so wants no view in answer to a command."""
    client: str = ""
    """Who is asking, as far as limits go."""
    agent: str = ""
    is_gone: Callable[[], Awaitable[bool]] | None = None
    """Says whether the sender has stopped waiting."""

    @property
    def login(self) -> Login:
        return Login(self.token, self.seat)

    @property
    def device(self) -> str:
        """The kind of device that the request says it comes from, if it is a common one."""
        return next((name for sign, name in _DEVICES.items() if sign in self.agent), "")


class Reply(Value):
    body: bytes
    kind: str = JSON
    status: int = 200

    @classmethod
    def refusing(cls, error: Exception) -> "Reply":
        status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 422)
        return cls(encode({"detail": printable(str(error))}), status=status)
