"""Stat blocks as text, copied from a web page or a PDF."""
