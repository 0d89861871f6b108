"""Where the `holecard` command starts."""

import sys


def main() -> None:
    try:
        # Loaded here, so that a Ctrl-C while the program is still starting is caught too.
        from holecard.cli.app import run

        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(130)
