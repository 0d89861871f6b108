"""HMAC-SHA256 for many short messages under one seed.

`hmac.digest` sets its key up afresh for every message, which slows a round by about a tenth.
"""

from functools import lru_cache
from hashlib import sha256

_BLOCK = 64
_INNER, _OUTER = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def sign(seed: str, message: bytes) -> int:
    """Return `hmac.digest(seed.encode(), message, "sha256")` as a big-endian number."""
    inner, outer = _padded_keys(seed)
    return int.from_bytes(sha256(outer + sha256(inner + message).digest()).digest())


@lru_cache(maxsize=1024)
def _padded_keys(seed: str) -> tuple[bytes, bytes]:
    key = seed.encode()
    block = (key if len(key) <= _BLOCK else sha256(key).digest()).ljust(_BLOCK, b"\0")
    return block.translate(_INNER), block.translate(_OUTER)
