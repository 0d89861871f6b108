"""One module for each foreign format that characters are read from."""
