"""What can be done at a table."""
