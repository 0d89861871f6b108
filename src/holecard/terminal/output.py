"""Plain output that every command shares."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence

from holecard.core.cards import SYMBOLS, Card, with_symbol
from holecard.core.text import printable

BAD_INPUT = 2
INTERRUPTED = 130


def complain(message: str) -> None:
    print(f"holecard: {printable(message)}", file=sys.stderr)


def only_last_counts(names: Iterable[str]) -> None:
    """Warn of each name that is repeated. It is no error, since a script may override a flag."""
    for name, times in Counter(names).items():
        if times > 1:
            complain(f"{name} is given {times} times, and only the last counts")


def print_json(value: object) -> None:
    # Escaped to ASCII, so that it is the same JSON whatever the console's encoding.
    print(json.dumps(value))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column to the left, and the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        print("  ".join([label.ljust(widths[0]), *figures]).rstrip())


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except (UnicodeEncodeError, LookupError):
        return False
    return True


def write_card(card: Card) -> str:
    return with_symbol(card) if can_print("".join(SYMBOLS.values())) else str(card)
