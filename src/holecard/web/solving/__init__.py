"""The server's `Solver`: a pool of processes that are killed when nobody waits for them."""
