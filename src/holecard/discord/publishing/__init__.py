"""Keeping a channel's messages up to date with its table."""
