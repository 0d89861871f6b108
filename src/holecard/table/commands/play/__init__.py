"""Beginning a game, playing it, and putting it right."""
