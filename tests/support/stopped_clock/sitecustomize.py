"""Loaded by one test's server, so that no allowance refills however slowly the test runs."""

from types import SimpleNamespace

from holecard.page import throttle

throttle.time = SimpleNamespace(monotonic=lambda: 1000.0)
