"""The host key: given in the environment, or made on the first start and kept in a file."""

import os
from pathlib import Path
from typing import NamedTuple

from holecard.folders import read_private, write_private
from holecard.storage.sql.opening import writing_in
from holecard.storage.store import Store
from holecard.table.model.people import hashed, new_token

_FILE_NAME = "host-key"


class HostKey(NamedTuple):
    hash: str
    key: str
    """Empty if another server made it."""
    whereabouts: str
    """Tells the host where to find the key. Empty if they gave it in the environment."""


def known_key(folder: Path) -> HostKey:
    """The key that is given or kept. It is empty before the first start."""
    if given := os.environ.get("HOLECARD_HOST_KEY", "").strip():
        return HostKey(hashed(given), given, "")
    path = folder / _FILE_NAME
    kept = read_private(path)
    return HostKey(hashed(kept), kept, f"The host key is in {path}")


def find_host_key(folder: Path, store: Store) -> HostKey:
    """The key that a server is to use. On the first start, one is made and kept."""
    with writing_in(folder):
        if not (known := known_key(folder)).whereabouts:
            return known
        key = known.key or new_token()
        # Any player can reach any server, so all that share a database take one key.
        first = store.keep_setting("host_key", hashed(key), replace=False) if store.shared else None
        if first not in (None, hashed(key)):
            where = "The host key is the one from this database's first start"
            return HostKey(first, "", f"{where}. To use another, set HOLECARD_HOST_KEY.")
        if not known.key:
            write_private(folder / _FILE_NAME, key)
    return HostKey(hashed(key), key, known.whereabouts)
