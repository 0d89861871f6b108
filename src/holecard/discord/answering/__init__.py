"""What each slash command and button does."""
