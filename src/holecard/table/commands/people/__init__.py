"""Who is at a table: seats, devices and character sheets."""
