"""What a GM prepares, and what outlasts a game."""
