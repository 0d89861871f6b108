"""Builds the Windows download and tries it under Wine, for `scripts/package`."""
