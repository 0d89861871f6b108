"""The commands of `holecard`, one module for each group."""
