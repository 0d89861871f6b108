"""Loaded by one test's server, so that its largest limits can be reached."""

from holecard.web.hosting import server
from holecard.web.live import hub

hub.MOST_PAGES, hub.MOST_ARRIVING = 3, 2
server.MOST_CONNECTIONS = 20
