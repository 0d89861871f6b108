"""Loaded by a test's server, so that the computer does not pause before it moves."""

from holecard.service import computers

computers.PAUSE_SECONDS = 0
