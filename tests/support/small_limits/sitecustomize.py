"""Loaded by one test's server, so that its largest limits can be reached."""

from holecard.web import server, sockets

sockets.MOST_PAGES, sockets.MOST_ARRIVING = 3, 2
server.MOST_CONNECTIONS = 20
