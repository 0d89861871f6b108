"""A referee for blackjack checks and Reeve's Folly.

The names in `__all__` are the whole public API. Every module beneath this one is private.
"""

# The names load on first use, since the command cannot catch a Ctrl-C until this file has run.
# For the same reason, `typing` is not imported.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from holecard.api.public import *  # noqa: F403
else:

    def __getattr__(name):
        import holecard.api.public as public

        if name not in ("__all__", *public.__all__):
            raise AttributeError(f"module 'holecard' has no attribute {name!r}")
        return globals().setdefault(name, getattr(public, name))

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
