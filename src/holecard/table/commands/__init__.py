"""Everything that can be done at a table. Each command is a plain value, given to `execute`."""
