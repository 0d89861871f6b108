"""The public API. docs/designer/python.md is its manual."""
