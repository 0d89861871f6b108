"""The database: its schema, its migrations, and tables as rows."""
