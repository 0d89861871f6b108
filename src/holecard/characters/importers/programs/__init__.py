"""Other programs' exports, in JSON or XML."""
