"""A table drawn as messages, for a channel or for one person."""
