"""Loaded by a test's server, whose router is then whichever the file at `$ROUTER` names."""

import os
from contextlib import suppress
from pathlib import Path

with suppress(ImportError):
    from holecard.web import server
    from holecard.web.hosting import networks

    networks.lan_addresses = lambda: ["192.168.1.20"]
    networks._routers_hardware = lambda: [Path(os.environ["ROUTER"]).read_text()]
    server.NETWORK_SECONDS = 0.1
