"""Where tables are kept: in memory, in SQLite or PostgreSQL, or in an exported file."""
