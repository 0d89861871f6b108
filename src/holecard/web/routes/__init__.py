"""Routes. Each parses its request, calls the table service once, and answers."""
