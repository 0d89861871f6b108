"""Compiles a kernel on first use, and has Numba keep it in Holecard's cache folder."""

import shutil
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from holecard.core.errors import HolecardError
from holecard.folders import cache_folder
from holecard.odds import cache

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
            _ready[kernel] = _compiled(kernel, tuple(map(_numba.typeof, arguments)))
    _ready[kernel](*arguments)


def _compiled(kernel: Kernel, signature: object) -> Kernel:
    folder, usual = cache_folder() / "kernels" / kernel.__name__, _numba.config.CACHE_DIR
    # Numba would run the machine code in a damaged file, so its files must be as it left them.
    if cache.read(str(folder)) != _digests(folder):
        shutil.rmtree(folder, ignore_errors=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _numba.config.CACHE_DIR = str(folder)
        compiled: Kernel = _numba.njit(signature, cache=True, **_OPTIONS)(kernel)
        cache.write(str(folder), _digests(folder))
    except OSError:
        compiled = _numba.njit(signature, **_OPTIONS)(kernel)
    finally:
        _numba.config.CACHE_DIR = usual
    return compiled


def _digests(folder: Path) -> list[int]:
    return sorted(zlib.crc32(file.read_bytes()) for file in folder.rglob("*.nb?"))
