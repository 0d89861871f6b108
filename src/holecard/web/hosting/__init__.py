"""Running the server: its port, its host key, who can reach it, and its limits."""
