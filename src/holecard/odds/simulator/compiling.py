"""Compiles a kernel on first use, and has Numba keep it in Holecard's cache folder."""

import threading
from collections.abc import Callable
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
            usual, _numba.config.CACHE_DIR = (
                _numba.config.CACHE_DIR,
                str(cache_folder() / "kernels"),
            )
            try:
                _ready[kernel] = _numba.njit(signature, cache=True, **_OPTIONS)(kernel)
            except Exception:
                # Numba raises if its cache is damaged or cannot be written.
                _ready[kernel] = _numba.njit(signature, **_OPTIONS)(kernel)
            finally:
                _numba.config.CACHE_DIR = usual
    _ready[kernel](*arguments)
