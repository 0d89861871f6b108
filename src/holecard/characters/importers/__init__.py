"""The foreign formats that characters are read from, and what those share."""
