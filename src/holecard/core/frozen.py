"""Quicker ways to make the immutable values that are made at every step.

Each skips a constructor that is written in Python. A frozen dataclass's is the slowest, since it
sets its fields one call at a time.
"""

from typing import TYPE_CHECKING

__all__ = ["assemble", "evolve", "pack"]

pack = tuple.__new__
"""`pack(Kind, fields)` makes a named tuple from all of its fields, in order."""

if TYPE_CHECKING:
    # mypy checks the field names and types of calls to these two.
    from dataclasses import replace as evolve
    from operator import call as assemble
else:
    _new, _set = object.__new__, object.__setattr__

    def assemble(kind, /, **every_field):
        made = _new(kind)
        _set(made, "__dict__", every_field)
        return made

    def evolve(state, /, **changes):
        changed = _new(type(state))
        _set(changed, "__dict__", state.__dict__ | changes)
        return changed
