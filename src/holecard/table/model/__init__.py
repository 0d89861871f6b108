"""What a table holds: its people, its settings and its games."""
