"""All that a page can ask for, besides the commands of a table. `routes.py` says how they work."""
