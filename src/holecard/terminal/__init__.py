"""Playing at a terminal that the whole table shares."""
