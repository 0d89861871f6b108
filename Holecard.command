#!/bin/sh
# Double-click to start Holecard on macOS. If macOS blocks it, see docs/gm/start.md.
# A Mac without Python still has a `python3`, which only offers the developer tools.
if ! python3 -c pass 2>/dev/null; then
  echo "Python was not found. Install version 3.11 or later from https://www.python.org/downloads/" >&2
  exit 1
fi
exec python3 "$(dirname "$0")/scripts/run" "$@"
