"""Compiles a kernel once, and keeps it on disk where that is possible.

Numba raises when it has nowhere to write, and can crash the process on a damaged file. So each
kernel's folder is sealed with a digest, and is emptied when that does not match.
"""

import hashlib
import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from holecard.core.errors import HolecardError
from holecard.folders import cache_folder

try:
    import numba.extending
except ModuleNotFoundError as error:
    raise HolecardError(
        "this needs the simulator, and so Numba, which is not installed. Numba has no build for "
        "Python 3.14 or later on an Intel Mac; there, install Holecard with Python 3.13"
    ) from error

Kernel = Callable[..., None]
_numba: Any = numba
register_jitable = _numba.extending.register_jitable
_OPTIONS = {"nogil": True, "_nrt": False}
_ready: dict[Kernel, Kernel] = {}
_compiling = threading.Lock()


def call(kernel: Kernel, *arguments: object) -> None:
    """Run a kernel, compiled on first use. Its arguments must keep the same types."""
    with _compiling:
        if kernel not in _ready:
            signature = tuple(map(_numba.typeof, arguments))
            try:
                _ready[kernel] = _kept(kernel, signature)
            except Exception:
                # Whatever went wrong with the cache, a fault in the kernel itself is raised again.
                _ready[kernel] = _numba.njit(signature, **_OPTIONS)(kernel)
    _ready[kernel](*arguments)


def _kept(kernel: Kernel, signature: tuple[object, ...]) -> Kernel:
    folder = cache_folder() / "kernels" / kernel.__name__
    seal, found = folder / "seal", b""
    with suppress(OSError):
        found = seal.read_bytes()
    if folder.exists() and found != _digest(folder):
        shutil.rmtree(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # Numba would turn from a folder that it cannot write to one beside the source.
    tempfile.TemporaryFile(dir=folder).close()
    usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
    try:
        compiled = _numba.njit(cache=True, **_OPTIONS)(kernel)
    finally:
        _numba.config.CACHE_DIR = usual
    compiled.compile(signature)
    with suppress(OSError):
        if found != (digest := _digest(folder)):
            seal.write_bytes(digest)
    return compiled  # type: ignore[no-any-return]


def _digest(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*.nb[ic]"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
